//! Forsyth–Edwards Notation, such as `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use super::alphabet::Mark;
use super::punctuation::{lines, split_run, words};
use super::quoted;
use super::reader::{Found, Reader, Reading, another_board};
use crate::board::PositionErrorKind::{Malformed, WrongSize};

/// Leaves out the tag of `[FEN "…"]`.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    words(line).skip_while(|word| word.eq_ignore_ascii_case("fen"))
}

/// Tells a FEN from a date, and from drawn rows with slashes between them.
pub(super) fn is_fen(reader: &Reader, line: &str) -> bool {
    let mut fields = fields(line);
    let placement = fields.next().unwrap_or_default();
    let ranks = placement.split('/').count();
    let is_piece = |letter: char| "QKRBNP".contains(letter.to_ascii_uppercase());
    let is_drawn = placement.split('/').all(|rank| reader.alphabet.count(rank) == Some(reader.n()));
    lines(line).nth(1).is_none()
        && (ranks > 1
            || (reader.n() == 1
                && matches!(fields.next(), Some("w" | "b"))
                && fields.next().is_some()))
        && placement.chars().all(|one| one.is_ascii_digit() || one == '/' || is_piece(one))
        && !(is_drawn && placement.contains('0'))
        && (ranks == reader.n() || ranks > 3 || placement.contains(['Q', 'q']))
}

/// The fields after the placement say nothing about where the queens are.
pub(super) fn read(reader: &Reader, line: &str) -> Reading {
    let (n, mut fields) = (reader.n(), fields(line));
    let placement = fields.next().unwrap_or(line);
    let refuse = |cause: String| Err(WrongSize.because(cause).at(reader.line_of(placement)));
    if let Some(second) = fields.find(|field| field.contains('/')) {
        return Err(another_board(reader.place_of(second)));
    }
    let ranks = placement.split('/').count();
    if ranks != n {
        return refuse(format!("the FEN has {ranks} ranks, but n is {n}"));
    }
    let mut found = Found::default();
    for (row, rank) in placement.split('/').enumerate() {
        let (mut column, mut rest) = (0_usize, rank);
        while let Some(first) = rest.chars().next() {
            let (squares, after) = match first {
                'Q' | 'q' => {
                    found.put(Mark::Queen, row, column);
                    (1, &rest[1..])
                }
                '1'..='9' => {
                    let (digits, after) = split_run(rest, |digit| digit.is_ascii_digit());
                    (digits.parse().unwrap_or(usize::MAX), after)
                }
                _ => {
                    return Err(Malformed.because(format!(
                        "{}: {} is not a queen; a FEN here has only Q, q and counts of empty squares",
                        reader.place_of(rest),
                        quoted(&rest[..1])
                    )));
                }
            };
            (column, rest) = (column.saturating_add(squares), after);
        }
        if column != n {
            return refuse(format!(
                "rank {} of the FEN, {}, has {column} squares, but a row has {n}",
                n - row,
                quoted(rank)
            ));
        }
    }
    Ok(found)
}
