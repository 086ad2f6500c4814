//! A list of squares: `b4`, `0:1`, `[0,1]`, `(0,1)` or `queen(0,1)`.

use super::base::coordinate;
use super::punctuation::{
    CLOSING, OPENING, is_punctuation, is_separator, is_space, offset, split_run,
};
use super::reader::{Found, Numbered, Reader, Reading, another_board};
use super::{quoted, whole_number};
use crate::board::PositionErrorKind::{Malformed, OffBoard};
use crate::board::{PositionError, Square};

const FILES: usize = 26;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open,
    Close,
    Pair(&'a str, &'a str),
    /// Such as `wall(0,1)`.
    OtherFact(&'a str),
    /// An algebraic square, or a mistake.
    Word(&'a str),
}

/// Each token of `list`, with the text from there on.
fn tokens(mut list: &str) -> impl Iterator<Item = (Token<'_>, &str)> {
    std::iter::from_fn(move || {
        let here = list.trim_start_matches(is_separator);
        let token;
        (token, list) = if let Some(pair) = bracketed_pair(here).or_else(|| colon_pair(here)) {
            pair
        } else if let Some(rest) = here.strip_prefix(OPENING) {
            (Token::Open, rest)
        } else if let Some(rest) = here.strip_prefix(CLOSING) {
            (Token::Close, rest)
        } else {
            let (word, rest) = split_run(here, |character| !is_punctuation(character));
            // A list may end as a sentence does.
            let last = word.strip_suffix('.').filter(|_| rest.trim_start().is_empty());
            (Token::Word(last.unwrap_or(word)), rest)
        };
        (!here.is_empty()).then_some((token, here))
    })
}

fn split_number(text: &str) -> Option<(&str, &str)> {
    let is_numeric = |character: char| character.is_ascii_digit() || character == '-';
    let (number, rest) = split_run(text.trim_start_matches(is_space), is_numeric);
    let has_digit = number.ends_with(|last: char| last.is_ascii_digit());
    has_digit.then(|| (number, rest.trim_start_matches(is_space)))
}

fn bracketed_pair(text: &str) -> Option<(Token<'_>, &str)> {
    let (name, rest) = split_run(text, |letter| letter.is_ascii_alphabetic() || letter == '_');
    let inside = if name.is_empty() { rest.strip_prefix(OPENING) } else { rest.strip_prefix('(') };
    let (row, rest) = split_number(inside?)?;
    let (column, rest) = split_number(rest.strip_prefix(',').unwrap_or(rest))?;
    let rest = rest.strip_prefix(CLOSING)?;
    let is_queen = ["", "q", "queen"].iter().any(|known| name.eq_ignore_ascii_case(known));
    let token = if is_queen { Token::Pair(row, column) } else { Token::OtherFact(name) };
    // A fact in a logic program ends with a full stop.
    Some((token, rest.strip_prefix('.').unwrap_or(rest)))
}

fn colon_pair(text: &str) -> Option<(Token<'_>, &str)> {
    let (row, rest) = split_number(text)?;
    let (column, _) = split_number(rest.strip_prefix(':')?)?;
    let rest = &text[offset(text, column) + column.len()..];
    let is_unbroken = !text[..offset(text, column)].contains(['\t', '\n', '\r']);
    (is_unbroken && rest.chars().next().is_none_or(is_punctuation))
        .then_some((Token::Pair(row, column), rest))
}

/// For each item of `list`, whether it looks like a square.
pub(super) fn likenesses(reader: &Reader, list: &str) -> impl Iterator<Item = bool> {
    tokens(list).filter_map(|(token, _)| match token {
        Token::Open | Token::Close => None,
        Token::Pair(..) | Token::OtherFact(_) => Some(true),
        // `Q1` and `x10` are also cells, and are only squares on a board that has such a file.
        Token::Word(word) => Some(algebraic(word).is_some_and(|(file, _)| {
            word.len() <= 3 && (file < reader.n() || reader.alphabet.count(word).is_none())
        })),
    })
}

/// Whether `text` starts with a square and is mostly squares, which `1: 0 1 0 0` is not.
pub(super) fn is_list(reader: &Reader, text: &str) -> bool {
    let mut items = likenesses(reader, text);
    items.next() == Some(true) && items.map(|is| if is { 1 } else { -1 }).sum::<isize>() >= 0
}

/// Reads a part of the source as queens.
pub(super) fn read(reader: &Reader, list: &str) -> Reading {
    read_at(reader, list, |_, item| reader.place_of(item))
}

/// Reads the value of a parameter as queens.
pub(super) fn read_named(reader: &Reader, name: &str, list: &str) -> Reading {
    read_at(reader, list, |number, _| format!("{name}, item {number}"))
}

/// `place` names an item, given its number and its text.
fn read_at(reader: &Reader, list: &str, place: impl Fn(usize, &str) -> String) -> Reading {
    let mut found = Found::default();
    let (mut depth, mut depth_of_items, mut has_ended) = (0_isize, None, false);
    for (token, text) in tokens(list) {
        let item = found.queens.len() + 1;
        let square = match token {
            Token::Open | Token::Close => {
                depth += if token == Token::Open { 1 } else { -1 };
                // Brackets around a single square don't make a list of it.
                has_ended |= Some(depth) < depth_of_items && item > 2;
                continue;
            }
            _ if has_ended => return Err(another_board(place(item, text))),
            Token::Pair(row, column) => {
                found.numbered = Numbered::Both;
                read_pair(reader, row, column)
            }
            Token::Word(word) => read_square(reader, word),
            Token::OtherFact(name) => Err(Malformed.because(format!(
                "{} is not queen(row,column); blocked squares go in JSON, as \"blocked\":[[1,0]]",
                quoted(name)
            ))),
        };
        depth_of_items = Some(depth);
        found.queens.push(square.map_err(|cause| cause.at(place(item, text)))?);
    }
    Ok(found)
}

pub(super) fn read_pair(reader: &Reader, row: &str, column: &str) -> Result<Square, PositionError> {
    Ok(Square::new(coordinate(reader, "row", row)?, coordinate(reader, "column", column)?))
}

/// The file, from 0, and the rank.
fn algebraic(word: &str) -> Option<(usize, u128)> {
    let file = word.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some((usize::from(file.to_ascii_lowercase() - b'a'), whole_number(&word[1..])?))
}

/// Reads `b4` or `0:1`.
pub(super) fn read_square(reader: &Reader, text: &str) -> Result<Square, PositionError> {
    let (text, n) = (text.trim(), reader.n());
    if let Some((row, column)) = text.split_once(':') {
        return read_pair(reader, row.trim(), column.trim());
    }
    match algebraic(text) {
        None => Err(Malformed.because(format!(
            "{} is not a square; write it like b4, or as row:column",
            quoted(text)
        ))),
        Some(_) if n > FILES => Err(Malformed.because(format!(
            "{} is algebraic, which only goes up to n = {FILES}; write row:column",
            quoted(text)
        ))),
        Some((file, rank)) if file < n && (1..=n as u128).contains(&rank) => {
            Ok(Square::new(n as u32 - rank as u32, file as u32))
        }
        Some(_) => {
            let last_file = char::from(b'a' + n as u8 - 1);
            Err(OffBoard.because(format!(
                "{} is off the board, which runs from a1 to {last_file}{n}",
                quoted(text)
            )))
        }
    }
}
