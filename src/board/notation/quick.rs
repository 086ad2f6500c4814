//! The plainest columns and drawings, read in one pass, because graders send them in bulk.
//!
//! Whatever is in the least unusual is left to the other stages, which would read these the same.

use super::Base;
use super::alphabet::Mark;
use super::punctuation::LINE_ENDS;
use super::reader::{Found, Numbered, Reader};

/// What stands around each row of a drawing, between its cells and between the rows.
struct Style {
    open: &'static [u8],
    close: &'static [u8],
    between_cells: &'static [u8],
    between_rows: &'static [u8],
}

const LINES: Style = Style { open: b"", close: b"", between_cells: b"", between_rows: b"\n" };
const STRINGS: Style = Style { open: b"\"", close: b"\"", between_cells: b"", between_rows: b"," };
const LISTS: Style = Style { open: b"[", close: b"]", between_cells: b",", between_rows: b"," };

pub(super) fn read(reader: &Reader) -> Option<Found> {
    let text = reader.source.trim_matches([' ', '\n', '\r']);
    if text.starts_with('[') {
        return array_of_columns(reader, text).or_else(|| array_of_rows(reader, text));
    }
    let is_unlike_cells = || {
        let is_past_cells = |byte| matches!(byte, b'2'..=b'9');
        reader.alphabet.0.is_none() && text.bytes().any(is_past_cells) && !text.contains(LINE_ENDS)
    };
    drawing(reader, text.as_bytes(), &LINES)
        .or_else(|| is_unlike_cells().then(|| columns(reader, text.as_bytes()))?)
}

pub(super) fn array_of_columns(reader: &Reader, array: &str) -> Option<Found> {
    columns(reader, items(array)?)
}

pub(super) fn array_of_rows(reader: &Reader, array: &str) -> Option<Found> {
    // Shorter rows could be squares.
    let rows = items(array).filter(|_| reader.n() > 2)?;
    drawing(reader, rows, &STRINGS).or_else(|| drawing(reader, rows, &LISTS))
}

fn items(array: &str) -> Option<&[u8]> {
    Some(array.as_bytes().strip_prefix(b"[")?.strip_suffix(b"]")?.trim_ascii())
}

/// n columns on the board or `null`, with a comma or a space between them.
fn columns(reader: &Reader, mut rest: &[u8]) -> Option<Found> {
    let (n, first) = (reader.n(), reader.base.unwrap_or(Base::Zero) as usize);
    let mut found = Found { numbered: Numbered::Columns, ..Found::default() };
    found.queens.reserve(n.min(rest.len() / 2 + 1));
    for row in 0..n {
        rest = match rest {
            _ if row == 0 => rest,
            [b',', after @ ..] => after.trim_ascii_start(),
            _ => rest.strip_prefix(b" ")?,
        };
        let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
        let (number, after) = rest.split_at(digits);
        rest = match number {
            [] => after.strip_prefix(b"null")?,
            [b'0', _, ..] => return None,
            _ => {
                let number =
                    number.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
                found.put(
                    Mark::Queen,
                    row,
                    number.checked_sub(first).filter(|&column| column < n)?,
                );
                after
            }
        };
    }
    rest.is_empty().then_some(found)
}

/// n rows of n cells, with any spaces among them.
#[inline(always)] // So that the style's punctuation is compared as constants.
fn drawing(reader: &Reader, mut rest: &[u8], style: &Style) -> Option<Found> {
    let mut found = Found::default();
    rest = unspaced(rest);
    for row in 0..reader.n() {
        let before_row = if row == 0 { b"" } else { style.between_rows };
        rest = past(past(rest, before_row)?, style.open)?;
        for column in 0..reader.n() {
            let before_cell = if column == 0 { b"" } else { style.between_cells };
            let (&cell, after) = past(rest, before_cell)?.split_first()?;
            let mark = reader.alphabet.mark(char::from(cell)).filter(|_| cell.is_ascii())?;
            found.put(mark, row, column);
            rest = unspaced(after);
        }
        rest = past(rest, style.close)?;
    }
    rest.is_empty().then_some(found)
}

/// Skips `punctuation` and any spaces after it.
#[inline(always)]
fn past<'a>(text: &'a [u8], punctuation: &[u8]) -> Option<&'a [u8]> {
    if punctuation.is_empty() { Some(text) } else { text.strip_prefix(punctuation).map(unspaced) }
}

/// The carriage return of a Windows line end counts as a space.
fn unspaced(mut text: &[u8]) -> &[u8] {
    while let [b' ', ..] | [b'\r', b'\n', ..] = text {
        text = &text[1..];
    }
    text
}
