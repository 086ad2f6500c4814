//! The plainest columns and drawings, read in one pass, because graders send them in bulk.
//!
//! Whatever is in the least unusual is left to the other stages, which would read these the same.

use super::Base;
use super::alphabet::Mark;
use super::punctuation::LINE_ENDS;
use super::reader::{Found, Numbered, Reader};

pub(super) fn read(reader: &Reader, text: &str) -> Option<Found> {
    let text = text.trim_matches([' ', '\n', '\r']);
    if let Some(strings) = text.strip_prefix("[\"") {
        return drawing(reader, strings.strip_suffix("\"]")?, b"\",\"");
    }
    let is_unlike_cells = || {
        let is_past_cells = |byte| matches!(byte, b'2'..=b'9');
        reader.alphabet.0.is_none() && !text.contains(LINE_ENDS) && text.bytes().any(is_past_cells)
    };
    bracketed_columns(reader, text)
        .or_else(|| drawing(reader, text, b"\n"))
        .or_else(|| is_unlike_cells().then(|| columns(reader, text))?)
}

pub(super) fn bracketed_columns(reader: &Reader, text: &str) -> Option<Found> {
    columns(reader, text.strip_prefix('[')?.strip_suffix(']')?)
}

/// n columns on the board or `null`, with a comma or a space between them.
fn columns(reader: &Reader, list: &str) -> Option<Found> {
    let (n, first) = (reader.n(), reader.base.unwrap_or(Base::Zero) as usize);
    let mut found = Found { numbered: Numbered::Columns, ..Found::default() };
    found.queens.reserve(n.min(list.len() / 2 + 1));
    let mut rest = list.as_bytes();
    for row in 0..n {
        if row > 0 {
            let [b',' | b' ', after @ ..] = rest else { return None };
            rest = after;
        }
        while let [b' ' | b'\n' | b'\r', after @ ..] = rest {
            rest = after;
        }
        if let Some(after) = rest.strip_prefix(b"null") {
            rest = after;
            continue;
        }
        let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
        let is_padded = digits > 1 && rest[0] == b'0';
        let number =
            rest[..digits].iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
        let column = number.checked_sub(first).filter(|&column| column < n);
        found.put(Mark::Queen, row, column.filter(|_| digits > 0 && !is_padded)?);
        rest = &rest[digits..];
    }
    rest.trim_ascii().is_empty().then_some(found)
}

/// n rows of n cells, with at most spaces between the cells.
fn drawing(reader: &Reader, rows: &str, between: &[u8]) -> Option<Found> {
    let (mut found, mut rest) = (Found::default(), rows.as_bytes());
    for row in 0..reader.n() {
        if row > 0 {
            rest = rest.strip_prefix(b"\r").unwrap_or(rest).strip_prefix(between)?;
        }
        let mut column = 0;
        while column < reader.n() {
            let (&byte, after) = rest.split_first().filter(|(byte, _)| byte.is_ascii())?;
            rest = after;
            if byte != b' ' {
                found.put(reader.alphabet.mark(char::from(byte))?, row, column);
                column += 1;
            }
        }
        rest = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    rest.is_empty().then_some(found)
}
