//! Finds a list or a run of squares, numbers or cells, wherever on a line it starts.

use super::alphabet::Kind::{self, *};
use super::alphabet::Mark;
use super::captions::Name;
use super::forms::drawing::spelled;
use super::forms::{columns, fen, squares};
use super::reader::Reader;
use super::text::{is_one_of, number};
use super::token::{Span, Token, count, ends_with, starts_with, trim_end, written};

/// No board is nested deeper. The limit keeps a text of brackets from taking quadratic time.
const DEEPEST: usize = 8;

/// How far a call such as `array2d(1..8, 1..8, ` may be before its list.
const LONGEST_CALL: usize = 12;

/// How many tokens of a run of cells are tried again as the start of a list. The limit keeps a long
/// run from taking quadratic time.
const LAST_CELLS: usize = 32;

pub struct Run {
    pub len: usize,
    pub evidence: Evidence,
    /// How many tokens to pass over if it is no passage.
    pub skip: usize,
}

/// How like a position a run is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    None,
    /// Enough on a line of its own, as `[1]` and `(2024, 12, 27)` are.
    Weak,
    /// Enough in a sentence too.
    Strong,
}

impl Evidence {
    fn of(is_strong: bool, is_weak: bool) -> Self {
        if is_strong {
            Self::Strong
        } else if is_weak {
            Self::Weak
        } else {
            Self::None
        }
    }
}

/// The run that `rest` starts with.
pub fn at(reader: &Reader, before: Span, rest: Span) -> Option<Run> {
    matches!(rest[0].kind, Word | Number | Open).then_some(())?;
    let touched = before.last().filter(|last| last.touches(rest[0])).map_or(Space, |it| it.kind);
    let fen = (!matches!(touched, Word | Number | Slash)).then(|| fen::at(reader, rest)).flatten();
    fen.map(|(_, len)| Run { len, evidence: Evidence::Strong, skip: len })
        .or_else(|| squares_at(reader, before, rest))
        .or_else(|| match rest[0].kind {
            Open => list_at(reader, touched, rest),
            _ => hidden_square_at(reader, rest[0]).or_else(|| items_at(reader, rest)),
        })
}

/// Whether the first `len` tokens of `rest` have their lines to themselves, but for a name or a call.
pub fn stands(reader: &Reader, before: Span, rest: Span, len: usize) -> bool {
    let mut after = rest[len..].iter().filter(|&&token| !is_ornament(reader, token)).peekable();
    // The bracket is that of `[FEN "…"]`.
    after.next_if(|&&stop| {
        reader.text(stop) == "." || (stop.kind == Close && ends_with(before, Quote))
    });
    let ends_line = after.next().is_none_or(|next| next.kind == LineEnd);

    // As in `array([…], dtype=int)` or `array1d(1..4, […])`.
    let pairs = before.windows(2).rev().take(LONGEST_CALL);
    let mut pairs = pairs.take_while(|pair| !matches!(pair[1].kind, LineEnd | Close));
    let is_array =
        |name| ["array", "matrix", "tensor"].iter().any(|it| reader.text(name).contains(it));
    (ends_line && starts_freely(reader, before))
        || (rest[0].kind == Open
            && pairs.find(|it| it[1].kind == Open).is_some_and(|it| is_array(it[0])))
}

fn starts_freely(reader: &Reader, before: Span) -> bool {
    let last = before.iter().copied().rfind(|&token| !is_ornament(reader, token));
    last.is_none_or(|it| matches!(it.kind, LineEnd | Sign) || is_one_of(reader.text(it), &["fen"]))
}

fn is_ornament(reader: &Reader, token: Token) -> bool {
    (token.kind.is_separator() && token.kind != LineEnd) || matches!(reader.text(token), "*" | "**")
}

fn is_joint(reader: &Reader, token: Token) -> bool {
    token.kind.is_separator() || reader.text(token) == "and"
}

fn squares_at(reader: &Reader, before: Span, rest: Span) -> Option<Run> {
    let (first, len) = squares::at(reader, rest)?;
    let starts_line = before.is_empty() || ends_with(before, LineEnd);
    let is_free = starts_freely(reader, before);
    if rest[0].kind == Number && !starts_line {
        // `Step 1: 4`, `0:01` and the end of `10:11:12` are no squares.
        let is_spaced = !rest[0].touches(rest[1]) || !rest[1].touches(rest[2]);
        let is_time = matches!(reader.text(rest[2]).as_bytes(), [b'0', b'0'..=b'9'])
            || matches!(before, [.., hours, colon] if hours.kind == Number && hours.touches(*colon) && colon.touches(rest[0]));
        (!is_time && (is_free || !is_spaced)).then_some(())?;
    }
    // What follows an unknown name may be walls, and mustn't run into the queens on the next line.
    let is_plain = || Name::before(reader, before) == Name::Harmless;
    let (end, _, is_on_board) = squares(reader, rest, is_free && is_plain());
    let is_size = end == len && first.is_the_size(reader) && is_plain();
    let evidence = Evidence::of(is_on_board && !is_size, is_on_board || starts_line || end > 3);
    Some(Run { len: end, evidence, skip: end })
}

/// How many tokens and how many squares `span` starts with, and whether any may be on the board. If
/// they may go on over lines, they end once they are a board and another begins.
fn squares(reader: &Reader, span: Span, may_wrap: bool) -> (usize, usize, bool) {
    let (n, mut next, mut end, mut found, mut is_on_board) = (reader.n(), 0, 0, 0, false);
    while let Some((square, len)) = squares::at(reader, &span[next..]) {
        (end, found) = (next + len, found + 1);
        is_on_board |= square.may_be_on(reader);
        let goes_on = |&&it: &&Token| is_joint(reader, it) && (may_wrap || it.kind != LineEnd);
        next = end + span[end..].iter().take_while(goes_on).count();
        let begins_anew = || match count(&span[end..next], LineEnd) {
            0 => len == 1 && reader.text(span[end - 1]).ends_with('.'),
            1 => squares(reader, &span[next..], false).1 == n,
            _ => true,
        };
        if found >= n && n > 2 && begins_anew() {
            break;
        }
    }
    (end, found, is_on_board)
}

/// As in `d3-d1`.
fn hidden_square_at(reader: &Reader, word: Token) -> Option<Run> {
    let parts = reader.text(word).split(['-', '+', '.', '_']);
    let is_on_board = |part| squares::algebraic(part).is_some_and(|it| it.may_be_on(reader));
    let hides_one = word.len() > 4 && !word.is_cells && parts.into_iter().any(is_on_board);
    hides_one.then_some(Run { len: 1, evidence: Evidence::Strong, skip: 1 })
}

/// Brackets, unless they belong to a call or hold a remark. They may have been cut short.
fn list_at(reader: &Reader, touched: Kind, span: Span) -> Option<Run> {
    let is_round = reader.text(span[0]) == "(";
    (!is_round || touched != Word).then_some(())?;
    let (mut depth, mut items, mut words, mut strangers, mut len) = (0, 0, 0, 0, 0);
    let mut has_square = false;
    for (at, &token) in span.iter().enumerate() {
        let may_start_one = token.kind == Word
            || (!has_square && (token.kind == Open || starts_with(&span[at + 1..], Sign)));
        let square = may_start_one.then(|| squares::at(reader, &span[at..])).flatten();
        has_square |= square.is_some_and(|(square, _)| square.may_be_on(reader));
        match token.kind {
            Open if depth == DEEPEST => return None,
            Open => depth += 1,
            Close => depth -= 1,
            Quote if reader.source[token.start()..].starts_with("```") => break,
            Number => items += 1,
            Word if token.is_cells || square.is_some() || spelled(reader, token).is_some() => {
                items += 1
            }
            Word | Symbol => {
                let is_assigned = span.get(at + 1).is_some_and(|&sign| reader.text(sign) == "=");
                words += usize::from(is_assigned || reader.has_word(&[token]));
                (words == 0 || items > words.max(1)).then_some(())?;
                strangers += 1;
            }
            _ => {}
        }
        len = at + 1;
        if depth == 0 {
            break;
        }
    }
    (depth == 0 || (items > 0 && !is_round)).then_some(())?;
    let (list, n) = (&span[..len], reader.n());
    let is_index = matches!(touched, Word | Close) && len == 3;
    let is_telling =
        has_square || count(list, Word) >= n.max(2) || are_columns(reader, list, n.min(3));
    Some(Run {
        len,
        evidence: Evidence::of(is_telling && strangers == 0 && !is_index, true),
        skip: 1,
    })
}

/// Whether there are so many numbers, most of which could be columns.
fn are_columns(reader: &Reader, list: Span, least: usize) -> bool {
    let is_column = |&item: &Token| {
        columns::is_empty_row(reader, item)
            || number(reader.text(item)).is_some_and(|it| it <= reader.n())
    };
    let numbers = count(list, Number);
    numbers >= least && written(list).filter(is_column).nth(numbers / 2).is_some()
}

/// Bare cells or bare numbers, whichever are more like a position.
fn items_at(reader: &Reader, span: Span) -> Option<Run> {
    let (n, numbers, cells) = (reader.n(), numbers(reader, span), cells(span));
    // A list may start among the last of the cells, as in `x 1 0 3 2`.
    let before_list = trim_end(cells, |kind| kind != Word).len();
    let skip = before_list.max(cells.len().saturating_sub(LAST_CELLS)).max(numbers.len());
    (skip > 0).then_some(())?;
    let marks = reader.symbols(cells).filter_map(|one| Some((one, reader.alphabet.mark(one)?)));
    let (length, is_piece) = (marks.clone().count(), |(one, mark): (char, _)| {
        mark != Mark::Empty && !one.is_ascii_digit()
    });
    let is_whole = n > 1 && length == reader.area();
    // Neither a line of dots nor the digits of one number are a drawing in a sentence.
    let is_drawn =
        length >= n.max(3) && ((is_whole && cells.len() > 1) || marks.clone().any(is_piece));
    Some(match Evidence::of(is_drawn, is_whole) {
        evidence if evidence != Evidence::None && cells.len() >= numbers.len() => {
            Run { len: cells.len(), evidence, skip }
        }
        _ => {
            let is_strong = are_columns(reader, numbers, if n <= 4 { 3 } else { 4 });
            Run {
                len: numbers.len(),
                evidence: Evidence::of(is_strong, n > 1 && count(numbers, Number) == n),
                skip,
            }
        }
    })
}

/// The numbers that `span` starts with, up to the end of a line or a sentence.
fn numbers<'a>(reader: &Reader, span: Span<'a>) -> Span<'a> {
    let has_stop = |token: Token| token.kind == Number && reader.text(token).ends_with('.');
    let is_part = |at: usize| match span[at].kind {
        Number => at == 0 || span.get(at + 1).is_none_or(|next| next.kind != Sign),
        kind => at > 0 && kind != LineEnd && is_joint(reader, span[at]),
    };
    let goes_on =
        |&at: &usize| is_part(at) && (at == 0 || !has_stop(span[at - 1]) || has_stop(span[0]));
    let run = &span[..(0..span.len()).take_while(goes_on).count()];
    // Commas at the end of a line are empty rows.
    let ends_line = span.get(run.len()).is_none_or(|next| next.kind == LineEnd);
    trim_end(run, |kind| kind != Number && !(kind == Comma && ends_line))
}

/// The cells that `span` starts with, up to the end of a line.
pub fn cells(span: Span<'_>) -> Span<'_> {
    let is_joint = |kind: Kind| kind == Slash || (kind.is_separator() && kind != LineEnd);
    let goes_on = |(at, token): &(_, &Token)| token.is_cells || (*at > 0 && is_joint(token.kind));
    trim_end(&span[..span.iter().enumerate().take_while(goes_on).count()], is_joint)
}
