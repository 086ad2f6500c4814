//! Says what a line is, by its look alone.
//!
//! In doubt a line is data: that can end in a refusal, but never in a wrong board.

use super::punctuation::{
    OPENING, is_bar, is_bracket, is_dash, is_punctuation, is_separator, is_space, nesting,
    split_run, symbols, words,
};
use super::reader::Reader;
use super::{cells, columns, fen, labels, squares, whole_number};

/// A line with no writing on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stroke {
    Gap,
    Rule,
    /// Only separators, as an empty row of blank cells has.
    Blanks,
    /// About n of one character: a rule, or an empty row.
    Dashes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Stroke(Stroke),
    /// A title, a statistic or a fence.
    Prose,
    /// `n = 8` or `8x8`.
    Size(u128),
    /// A size, a statistic or one item of a column list.
    Number,
    /// A FEN or a list of columns, which needs no other line.
    Board,
    /// So many squares.
    Squares(usize),
    /// A row, a header, or what is too like one to skip.
    Row,
}

pub(super) fn stroke(reader: &Reader, line: &str) -> Option<Stroke> {
    let is_joint = |one| matches!(one, '+' | ':' | '\u{2500}'..='\u{257f}') && !is_bar(one);
    let (mut pen, mut length, mut has_joints) = (None, 0_usize, false);
    for character in line.chars().filter(|&one| !is_separator(one)) {
        if is_joint(character) && !reader.alphabet.has(character) {
            has_joints = true;
        } else if *pen.get_or_insert(character) == character
            && (is_dash(character) || "=*#~+".contains(character))
        {
            length += 1;
        } else {
            return None;
        }
    }
    Some(match pen {
        _ if has_joints => Stroke::Rule,
        None if line.contains(|one| matches!(one, ',' | ';' | '\t' | '"') || is_bar(one)) => {
            Stroke::Blanks
        }
        None => Stroke::Gap,
        Some('=') if !reader.alphabet.has('=') => Stroke::Rule,
        Some(pen) if reader.alphabet.has(pen) && !is_dash(pen) && length <= reader.n() + 1 => {
            return None;
        }
        Some(_) if length.abs_diff(reader.n()) <= 1 => Stroke::Dashes,
        Some(_) => Stroke::Rule,
    })
}

/// The kind of a line, and the part of it that counts, which leaves out a name before a board.
pub(super) fn classify<'a>(reader: &Reader, line: &'a str) -> (Kind, &'a str) {
    let bare = line.trim_matches(is_space);
    if bare.starts_with("```") || bare.starts_with("~~~") {
        let rest = bare.trim_matches(['`', '~', ' ']);
        if rest.is_empty() || !is_value(reader, rest) {
            return (Kind::Prose, line);
        }
        return (unnamed(reader, rest), rest);
    }
    if let Some(stroke) = stroke(reader, line) {
        return (Kind::Stroke(stroke), line);
    }
    if reader.alphabet.count(line) == Some(reader.n())
        && (reader.n() > 2 || !line.contains(OPENING))
    {
        return (Kind::Row, line);
    }
    if let Some(n) = stated_size(reader, bare) {
        return (Kind::Size(n), line);
    }
    match named_value(reader, bare) {
        Some(value) => (unnamed(reader, value), value),
        None => (unnamed(reader, line), line),
    }
}

fn unnamed(reader: &Reader, line: &str) -> Kind {
    let n = reader.n();
    let mut items = words(line);
    let Some(first) = items.next() else { return Kind::Row };
    if items.next().is_none() && columns::is_item(first) && !line.contains(is_bracket) {
        let is_short = first.len() < n.div_ceil(2).max(3) || whole_number(first) == Some(n as u128);
        if is_short || whole_number(first).is_none() {
            return if first.len() + 1 >= n && first.contains('.') {
                Kind::Row
            } else {
                Kind::Number
            };
        }
    }
    if fen::is_fen(reader, line) {
        Kind::Board
    } else if labels::is_header(n, line) || without_call(line).len() < line.len() {
        Kind::Row
    } else if is_squares(reader, line) {
        Kind::Squares(squares::likenesses(reader, line).count())
    } else if is_column_list(reader, line) {
        Kind::Board
    } else if starts_with_data(reader, line) || could_be_a_row(reader, line) {
        Kind::Row
    } else {
        Kind::Prose
    }
}

/// A row's label and first cell, as in `1: 0 1 0 0`, are not a square.
pub(super) fn is_squares(reader: &Reader, line: &str) -> bool {
    let mut items = squares::likenesses(reader, line);
    let is_labelled = || {
        let row = labels::cut_left(line).map(|(_, row)| row).unwrap_or_default();
        reader.alphabet.count(row).is_some_and(|cells| cells >= reader.n().max(2))
    };
    items.next() == Some(true) && (items.all(|is_square| is_square) || !is_labelled())
}

/// n numbers that are too varied to be a mistyped row of 0 and 1.
pub(super) fn is_column_list(reader: &Reader, line: &str) -> bool {
    let items = words(line);
    let not_cells = items.clone().filter(|item| {
        cells::spelled(reader, item).is_none() && reader.alphabet.count(item) != Some(1)
    });
    items.clone().all(columns::is_item)
        && items.count() == reader.n()
        && nesting(line) == 0
        && not_cells.take(2).count() == 2
}

/// Whether words that follow are a remark on a board rather than part of a title.
fn starts_with_data(reader: &Reader, line: &str) -> bool {
    let is_data = |word: &&str| columns::is_item(word) || cells::spelled(reader, word).is_some();
    let leading = words(line).take_while(is_data).count();
    let (name, arguments) = split_run(line.trim_start(), |one| one.is_alphabetic() || one == '_');
    let is_fact = !name.is_empty() && arguments.starts_with('(') && is_squares(reader, arguments);
    let is_unclosed = line.trim_start().starts_with(OPENING) && nesting(line) > 0;
    let is_json =
        line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    let is_all_data = leading == words(line).count()
        && (leading > 1 || reader.n() == 1 || line.contains(is_bracket));
    leading >= reader.n().max(3) || is_all_data || is_fact || is_unclosed || is_json
}

fn could_be_a_row(reader: &Reader, line: &str) -> bool {
    let is_cell = |symbol: &char| reader.alphabet.has(*symbol);
    let unlabelled = labels::cut_left(line).map(|(_, row)| row);
    [line].into_iter().chain(unlabelled).any(|row| {
        let mut leading = symbols(row).take_while(is_cell);
        if has_word(reader, row) {
            return leading.clone().count() >= reader.n().max(2) && !leading.all(is_dash);
        }
        let (length, cells) = (symbols(row).count(), symbols(row).filter(is_cell).count());
        let strangers = symbols(row).filter(|one| !is_cell(one) && !one.is_ascii_digit());
        let is_long_enough = length + 1 >= reader.n();
        let is_mostly_cells =
            3 * cells >= 2 * length && (row.len() == line.len() || cells >= reader.n());
        is_mostly_cells
            || (is_long_enough
                && length > 1
                && (2 * cells >= length || !has_three_kinds(strangers)))
    })
}

/// A drawing in letters, such as `ooWo`, has too few kinds of them to be a word.
fn has_word(reader: &Reader, line: &str) -> bool {
    let runs = line.split(|one: char| !one.is_alphabetic());
    runs.filter(|run| cells::spelled(reader, run).is_none() || reader.n() > words(line).count())
        .any(|run| has_three_kinds(run.chars().filter(|&one| !reader.alphabet.has(one))))
}

fn has_three_kinds(mut characters: impl Iterator<Item = char>) -> bool {
    let first = characters.next();
    let second = characters.find(|&one| Some(one) != first);
    characters.any(|one| Some(one) != first && Some(one) != second)
}

/// The n of `n = 8`, `size: 8`, `8x8`, `8 8` or `size: (8, 8)`.
fn stated_size(reader: &Reader, line: &str) -> Option<u128> {
    let (name, value) = line.split_once(['=', ':']).unwrap_or(("", line));
    let name = name.trim();
    if name.is_empty() && value.len() < line.len() {
        return None;
    }
    ["", "n", "size", "board size", "shape"]
        .iter()
        .find(|known| name.eq_ignore_ascii_case(known))?;
    let mut sides = value
        .split(|one| is_punctuation(one) || "x×".contains(one))
        .filter(|side| !side.is_empty());
    let (height, width) = (sides.next()?, sides.next());
    let is_plain = sides.next().is_none() && width.is_none_or(|width| width == height);
    let size = whole_number(height).filter(|_| is_plain)?;
    let is_product = value.contains(['x', '×']) && size > 1;
    let is_n_twice = size == reader.n() as u128 && size > 2 && !line.contains(is_bracket);
    (!name.is_empty() || (width.is_some() && (is_product || is_n_twice))).then_some(size)
}

/// The board in `name = …;`, `Name = ….` or `Solution 1: …`.
fn named_value<'a>(reader: &Reader, line: &'a str) -> Option<&'a str> {
    let head = &line[..line.find('"').unwrap_or(line.len())];
    let (name, value) = line.split_at(head.find('=').or_else(|| head.find(':'))?);
    let value = value[1..].trim_start_matches(|one| is_space(one) || one == '*');
    let is_a_row_label = !line[name.len()..].starts_with('=')
        && labels::cut_left(name).is_some_and(|(_, rest)| rest.is_empty())
        && (name.len() > 1 || !is_column_list(reader, value));
    let is_name = name.contains(char::is_alphabetic)
        && !is_a_row_label
        && !is_squares(reader, name)
        && nesting(name) == 0
        && (name.len() == 1 || reader.alphabet.count(name).is_none());
    let bare = value.strip_suffix(';').unwrap_or(value).trim_end();
    let bare = bare.strip_suffix('.').filter(|list| is_list(reader, list)).unwrap_or(bare);
    (is_name && is_value(reader, bare)).then_some(bare)
}

fn is_list(reader: &Reader, text: &str) -> bool {
    let numbers =
        || words(text).all(columns::is_item) && words(text).count() >= reader.n().clamp(2, 4);
    numbers() || is_squares(reader, text) || fen::is_fen(reader, text)
}

/// Whether what follows a name is a board, rather than a time or a count.
fn is_value(reader: &Reader, text: &str) -> bool {
    let text = without_call(text);
    let is_drawn = reader.alphabet.count(text).is_some_and(|cells| {
        cells >= reader.n() && (cells == reader.area().max(2) || !text.contains(char::is_numeric))
    });
    let is_bracketed = text.starts_with(OPENING)
        && (text.contains('"')
            || words(text).all(columns::is_item)
            || could_be_a_row(reader, text));
    is_drawn || is_bracketed || is_list(reader, text)
}

/// The list in `array([…], dtype=int)` or `array1d(1..4, […])`.
pub(super) fn without_call(text: &str) -> &str {
    let (name, rest) =
        split_run(text.trim_start(), |one| one.is_ascii_alphanumeric() || one == '.');
    let is_call = rest.starts_with('(')
        && ["array", "matrix", "tensor"].iter().any(|known| name.contains(known));
    let Some(start) = is_call.then(|| rest.find('[')).flatten() else { return text };
    match rest[start..].rfind(']') {
        Some(end) if nesting(rest) == 0 => &rest[start..=start + end],
        _ => &rest[start..],
    }
}
