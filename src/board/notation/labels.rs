//! The numbers and letters along the edges of a drawing.

use super::punctuation::{is_bar, is_padding, is_quote, is_space, split_run, symbols, words};
use super::quoted;
use super::reader::Reader;
use crate::board::PositionError;
use crate::board::PositionErrorKind::Malformed;

/// Three labels in a row include one that is no cell, so they can't be an accident.
const CONVINCING: usize = 3;

/// A number, or letters counted as a spreadsheet does, with `a` as 1.
fn value(label: &str) -> Option<usize> {
    let letter =
        |sum, letter: u8| letter.is_ascii_alphabetic().then(|| sum * 26 + usize::from(letter % 32));
    match label.len() {
        1 | 2 if !label.starts_with(|first: char| first.is_ascii_digit()) => {
            label.bytes().try_fold(0, letter)
        }
        ..=9 => label.parse().ok(),
        _ => None,
    }
}

/// Whether `line` names the n columns in order: `a b c`, `012` or `row,c1,c2,c3`.
pub(super) fn is_header(n: usize, line: &str) -> bool {
    let mut names = words(line);
    let Some(first) = names.next() else { return false };
    let has_corner = n >= CONVINCING && first.parse::<f64>().is_err();
    count_up(n, words(line).map(column_number))
        || (has_corner && count_up(n, names.clone().map(column_number)))
        || (names.next().is_none()
            && count_up(n, symbols(first).map(|one| value(one.encode_utf8(&mut [0; 4])))))
}

fn column_number(name: &str) -> Option<usize> {
    let (_, digits) = split_run(name, |one| one.is_alphabetic() || one == '_');
    value(if digits.is_empty() { name } else { digits })
}

/// Labels of one digit may start again after 9.
fn count_up(n: usize, mut labels: impl Iterator<Item = Option<usize>>) -> bool {
    let Some(Some(first @ (0 | 1))) = labels.next() else { return false };
    let follows = |due| labels.next().flatten().is_some_and(|is| is == due || is == due % 10);
    (first + 1..first + n).all(follows) && labels.next().is_none()
}

/// A row's label and the rest of the row.
pub(super) type Cut = for<'a> fn(&'a str) -> Option<(&'a str, &'a str)>;

fn is_frame(character: char) -> bool {
    is_space(character) || is_bar(character) || is_quote(character)
}

pub(super) fn cut_left(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_start_matches(is_frame);
    let (word, after) = split_run(row, |letter| letter.is_ascii_alphabetic());
    let (number, rest) =
        split_run(after.trim_start_matches([' ', '_']), |one| one.is_ascii_digit());
    let is_named = ["", "row", "rank"].iter().any(|name| word.eq_ignore_ascii_case(name))
        || (word.eq_ignore_ascii_case("r") && !after.starts_with(' '));
    let (label, rest) = match word.len() {
        _ if is_named && !number.is_empty() && !row.starts_with('_') => (number, rest),
        1 => (word, after),
        _ => return None,
    };
    let rest = rest.strip_prefix(is_quote).unwrap_or(rest);
    let rest = rest.strip_prefix(". ").unwrap_or(rest).trim_start_matches(is_padding);
    Some((label, rest.strip_prefix([',', ';', '\t', ':', ')']).unwrap_or(rest)))
}

pub(super) fn cut_right(row: &str) -> Option<(&str, &str)> {
    let row = row.trim_end_matches(is_frame);
    let rest = row.trim_end_matches(|one: char| one.is_ascii_alphanumeric());
    let label = &row[rest.len()..];
    let rest = rest.trim_end_matches(is_padding);
    Some((label, rest.strip_suffix([',', ';', '\t']).unwrap_or(rest)))
}

/// The rows without their labels on one side, if they count up from the top or are ranks.
pub(super) fn strip<'a>(
    reader: &Reader,
    rows: &[&'a str],
    cut: Cut,
) -> Option<Result<Vec<&'a str>, PositionError>> {
    let labelled = |row| cut(row).and_then(|(label, rest)| Some((value(label)?, rest)));
    let (first, _) = labelled(rows.first()?)?;
    let due = |index| match first {
        0 | 1 => Some(first + index),
        _ if first == rows.len() || first == reader.n() => first.checked_sub(index),
        _ => None,
    };
    let in_order = rows.iter().enumerate().map_while(|(index, row)| {
        labelled(row).filter(|&(label, _)| Some(label) == due(index)).map(|(_, rest)| rest)
    });
    let stripped: Vec<&str> = in_order.collect();
    match rows.get(stripped.len()) {
        None => Some(Ok(stripped)),
        Some(row) => (stripped.len() >= CONVINCING).then(|| {
            Err(Malformed.because(format!(
                "{}: {} lacks the next row label; label every row in order, or none",
                reader.line_of(row),
                quoted(row.trim())
            )))
        }),
    }
}
