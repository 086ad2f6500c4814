//! Tells words that can be skipped from a board that has gone wrong.

use crate::board::notation::drawing::{after_label, is_row, spelled};
use crate::board::notation::punctuation::{
    LINE_ENDS, is_dash, parts_fields, starts_with_bracket, symbols, words,
};
use crate::board::notation::reader::Reader;

use crate::board::notation::{columns, squares};

pub(super) fn is_prose(reader: &Reader, line: &str) -> bool {
    // Lines that were joined by their brackets may hold anything.
    if line.contains(LINE_ENDS) {
        return false;
    } else if is_measurement(line.trim()) {
        return true;
    }
    let is_labelled_row = |row| match has_word(reader, row) {
        true => starts_with_a_row(reader, row),
        false => is_row_sized(reader, row),
    };
    let is_data = match has_word(reader, line) {
        true => {
            starts_with_a_row(reader, line)
                || starts_with_a_list(reader, line)
                || is_spoilt_row(reader, line)
        }
        false => is_row_sized(reader, line) || is_mostly_data(reader, line),
    };
    !is_data && !after_label(reader, line).is_some_and(is_labelled_row)
}

/// As in `0.013s` or `t=0.01 s`, which have no word and are mostly cells.
fn is_measurement(line: &str) -> bool {
    let amount = line.strip_prefix("t=").unwrap_or(line);
    let amount = amount.strip_suffix("ms").or_else(|| amount.strip_suffix('s'));
    amount.is_some_and(|amount| amount.contains('.') && amount.trim_end().parse::<f64>().is_ok())
}

/// A drawing in letters, such as `ooWo`, has too few kinds of them to hold a word.
fn has_word(reader: &Reader, text: &str) -> bool {
    text.split(|one: char| !one.is_alphabetic()).any(|run| {
        let mut letters = run.chars().filter(|&one| !reader.alphabet.has(one));
        let first = letters.next();
        let second = letters.find(|&one| Some(one) != first);
        letters.any(|one| Some(one) != first && Some(one) != second)
    })
}

/// Long enough to be a row, whether mistyped or in unknown characters. A date is not.
fn is_row_sized(reader: &Reader, text: &str) -> bool {
    let length = symbols(text).count();
    let cells = symbols(text).filter(|&one| reader.alphabet.has(one)).count();
    let has_other_digits = text.contains(|one| matches!(one, '2'..='9'));
    let fields = 1 + text.matches(parts_fields).count();
    let is_long_enough = |length: usize| length > 1 && length + 1 >= reader.n();
    is_long_enough(fields) || (is_long_enough(length) && (length - cells <= 2 || !has_other_digits))
}

/// A row that lacks some cells, or numbers that belong to a list.
fn is_mostly_data(reader: &Reader, text: &str) -> bool {
    let cells = symbols(text).filter(|&one| reader.alphabet.has(one)).count();
    let (numbers, all) = (words(text).filter(|word| columns::is_item(word)), words(text).count());
    3 * cells >= 2 * symbols(text).count() || (2 * numbers.count() > all && all > 1)
}

/// As in `0,#N/A,1,0`, or in `row,d,c,b,a`, whose order would be lost if it were skipped.
fn is_spoilt_row(reader: &Reader, text: &str) -> bool {
    // The x of `Board 4 x 4` is no cell.
    let is_field = |word: &&str| (word.len() == 1 && *word != "x") || columns::is_item(word);
    let fields = words(text).filter(is_field).count();
    fields + 1 >= reader.n().max(4) && fields + 1 >= words(text).count()
}

/// As in `..Q. <- first`. Dashes before words are an ornament.
fn starts_with_a_row(reader: &Reader, text: &str) -> bool {
    let mut cells = symbols(text).take_while(|&one| reader.alphabet.has(one));
    let spelled = words(text).take_while(|word| spelled(reader, word).is_some());
    (cells.clone().count() >= reader.n().max(3) && !cells.all(is_dash))
        || spelled.count() > 1
        || is_row(reader, text)
}

/// As in `[1, 3, null, 2]` or `1 3 0 2 is wrong`.
fn starts_with_a_list(reader: &Reader, text: &str) -> bool {
    let (numbers, all) = (words(text).take_while(|word| columns::is_item(word)), words(text));
    let numbers = numbers.count();

    numbers >= reader.n().clamp(3, 8)
        || numbers == all.count()
        || (numbers > 1 && starts_with_bracket(text))
}

/// Whether skipping `prose` could lose squares, or turn blocked ones into queens.
pub(super) fn may_bear_on_squares(reader: &Reader, prose: &str) -> bool {
    const STEMS: [&str; 5] = ["block", "forbid", "exclu", "obstacle", "hole"];
    let is_about_blocking = |word: &str| {
        let has_stem =
            |stem: &&str| word.get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem));
        STEMS.iter().any(has_stem)
    };
    let line = prose.trim();
    let is_mistyped_square = match has_word(reader, line) {
        true => line.starts_with("queen("),
        false => {
            starts_with_bracket(line)
                || (matches!(line.len(), 1 | 2) && line.chars().all(char::is_alphanumeric))
        }
    };
    is_mistyped_square
        || words(prose).any(is_about_blocking)
        || squares::likenesses(reader, prose).any(|is| is)
}
