//! The plainest columns and drawings, read in one pass, because graders send them in bulk.
//!
//! Whatever is in the least unusual is left to the other stages, which would read these the same.

use super::Base;
use super::alphabet::Mark;
use super::reader::{Found, Numbered, Reader};

pub(super) fn read(reader: &Reader, text: &str) -> Option<Found> {
    let text = text.trim_matches([' ', '\n', '\r']);
    match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(items) => match items.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(strings) => drawing(reader, strings, b"\",\""),
            None => columns(reader, items),
        },
        None => drawing(reader, text, b"\n").or_else(|| {
            let could_be_a_row = text.bytes().all(|byte| !matches!(byte, b'2'..=b'9'));
            if could_be_a_row || reader.alphabet.0.is_some() { None } else { columns(reader, text) }
        }),
    }
}

/// n numbers on the board, with a comma or a space or both between them.
fn columns(reader: &Reader, list: &str) -> Option<Found> {
    let (n, first) = (reader.n(), reader.base.unwrap_or(Base::Zero) as usize);
    let mut found = Found { numbered: Numbered::Columns, ..Found::default() };
    found.queens.reserve(n.min(list.len()));
    let mut rest = list.as_bytes();
    for row in 0..n {
        let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
        let value =
            rest[..digits].iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
        let column = value.checked_sub(first).filter(|&column| digits > 0 && column < n)?;
        found.put(Mark::Queen, row, column);
        rest = match &rest[digits..] {
            [] if row == n - 1 => return Some(found),
            [b',', b' ', rest @ ..] | [b',' | b' ', rest @ ..] => rest,
            _ => return None,
        };
    }
    None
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
