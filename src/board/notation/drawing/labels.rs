//! The numbers and letters along the edges of a drawing.

use crate::board::PositionError;
use crate::board::PositionErrorKind::Malformed;
use crate::board::notation::punctuation::{
    is_bar, is_padding, is_quote, is_space, split_run, starts_with_bracket, words,
};
use crate::board::notation::quoted;
use crate::board::notation::reader::Reader;

/// Three labels in order include one that is no cell, so they can't be an accident.
const CONVINCING: usize = 3;

/// Cuts a row into its label and the rest.
pub(super) type Side = for<'a> fn(&'a str) -> Option<(&'a str, &'a str)>;

pub(super) const SIDES: [Side; 2] = [cut_left, cut_right];

/// A number, or letters counted as a spreadsheet does, with `a` as 1.
fn value(label: &str) -> Option<usize> {
    let is_letters =
        matches!(label.len(), 1 | 2) && label.bytes().all(|one| one.is_ascii_alphabetic());
    match is_letters {
        true => Some(label.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter % 32))),
        false => label.parse::<u32>().ok().map(|number| number as usize),
    }
}

/// Whether `line` names the n columns in order: `a b c`, `012` or `row,c1,c2,c3`.
pub fn is_header(reader: &Reader, line: &str) -> bool {
    let (n, mut after_first) = (reader.n(), words(line));
    let Some(first) = after_first.next().filter(|_| !starts_with_bracket(line)) else {
        return false;
    };
    let has_corner = n >= CONVINCING && first.parse::<f64>().is_err();
    let characters = first.char_indices().map(|(at, one)| &first[at..at + one.len_utf8()]);
    count_up(n, words(line))
        || (has_corner && count_up(n, after_first.clone()))
        || (after_first.next().is_none() && count_up(n, characters))
}

/// Whether there are n names, alike but for a count from 0 or 1. One digit may start again after 9.
fn count_up<'a>(n: usize, names: impl Iterator<Item = &'a str>) -> bool {
    let mut names =
        names.map(|name| match split_run(name, |one| one.is_alphabetic() || one == '_') {
            (letters, "") => ("", value(letters)),
            (stem, digits) => (stem, value(digits)),
        });
    let Some((stem, Some(first @ (0 | 1)))) = names.next() else { return false };
    let follows = |due: usize| {
        names.next().is_some_and(|name| name == (stem, Some(due)) || name == (stem, Some(due % 10)))
    };
    (first + 1..first + n).all(follows) && names.next().is_none()
}

fn is_edge(character: char) -> bool {
    is_space(character) || is_bar(character) || is_quote(character)
}

/// What follows the label that `row` may start with.
pub fn after_label<'a>(reader: &Reader, row: &'a str) -> Option<&'a str> {
    let (label, rest) = cut_left(row)?;
    (value(label)? <= reader.n() + 1).then_some(rest)
}

/// As in `4 …`, `d|…`, `r4,…` or `Row 4: …`.
fn cut_left(row: &str) -> Option<(&str, &str)> {
    let (word, after_word) =
        split_run(row.trim_start_matches(is_edge), |one| one.is_ascii_alphabetic());
    let is_word = |name: &str| word.eq_ignore_ascii_case(name);
    let numbered = match is_word("row") || is_word("rank") {
        true => after_word.trim_start_matches([' ', '_']),
        false if word.is_empty() || is_word("r") => after_word,
        false => "",
    };
    let (label, rest) = match split_run(numbered, |one| one.is_ascii_digit()) {
        ("", _) if word.len() == 1 => (word, after_word),
        ("", _) => return None,
        number_and_rest => number_and_rest,
    };
    let rest = rest.strip_prefix(is_quote).unwrap_or(rest);
    let rest = rest.strip_prefix(". ").unwrap_or(rest).trim_start_matches(is_padding);
    Some((label, rest.strip_prefix([',', ';', '\t', ':', ')']).unwrap_or(rest)))
}

fn cut_right(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_end_matches(is_edge);
    let rest = row.trim_end_matches(|one: char| one.is_ascii_alphanumeric());
    let label = &row[rest.len()..];
    let rest = rest.trim_end_matches(is_padding);
    Some((label, rest.strip_suffix([',', ';', '\t']).unwrap_or(rest)))
}

/// Takes the labels off one side, if they count up from the top or are ranks. Returns whether it did.
pub(super) fn remove(
    reader: &Reader,
    rows: &mut Vec<&str>,
    cut: Side,
    has_header: bool,
) -> Result<bool, PositionError> {
    let labelled = |row| cut(row).and_then(|(label, rest)| Some((value(label)?, rest)));
    let Some((first, _)) = rows.first().and_then(|row| labelled(row)) else { return Ok(false) };
    let due = |index| match first {
        0 | 1 => Some(first + index),
        _ if first == rows.len() || first == reader.n() => first.checked_sub(index),
        _ => None,
    };
    // A second board starts its labels again.
    let is_due = |label, index| [index, index % reader.n()].map(due).contains(&Some(label));
    let in_order = rows.iter().enumerate().map_while(|(index, row)| {
        labelled(row).filter(|&(label, _)| is_due(label, index)).map(|(_, rest)| rest)
    });
    let unlabelled: Vec<&str> = in_order.collect();
    let is_drawn_without_digits =
        |row: &&str| reader.alphabet.count(row) == Some(reader.n()) && !row.contains(['0', '1']);
    let are_unlike_cells = reader.n() == 2 && unlabelled.iter().all(is_drawn_without_digits);
    let is_convincing = unlabelled.len().min(reader.n()) >= CONVINCING;
    match rows.get(unlabelled.len()) {
        None if is_convincing || has_header || are_unlike_cells => {
            *rows = without_parting_bar(reader.n(), unlabelled);
            Ok(true)
        }
        Some(row) if is_convincing => Err(Malformed.because(format!(
            "{}: {} lacks the next row label; label every row in order, or none",
            reader.line_of(row),
            quoted(row.trim())
        ))),
        _ => Ok(false),
    }
}

/// With too few bars for a frame, the first only parted the label from the cells.
fn without_parting_bar(n: usize, rows: Vec<&str>) -> Vec<&str> {
    let parted = rows.iter().map(|row| {
        row.strip_prefix(is_bar).filter(|cells| n > 1 && cells.matches(is_bar).count() + 1 == n)
    });
    parted.collect::<Option<_>>().unwrap_or(rows)
}
