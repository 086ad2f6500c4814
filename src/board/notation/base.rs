//! Whether numbered rows and columns start at 0 or at 1.

use std::fmt;
use std::str::FromStr;

use super::reader::{Numbered, Reader, Reading};
use super::{quoted, whole_number};
use crate::board::PositionErrorKind::{Malformed, OffBoard};
use crate::board::{Position, PositionError, Square};

/// The number that the input gives to its first row and column, written `0` or `1`.
///
/// It has no bearing on drawings, on FEN or on squares such as `b4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    /// Rows and columns run from 0 to n − 1.
    Zero = 0,
    /// Rows and columns run from 1 to n.
    One = 1,
}

impl FromStr for Base {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        match text {
            "0" => Ok(Self::Zero),
            "1" => Ok(Self::One),
            _ => Err(Malformed.because(format!("base must be 0 or 1, not {}", quoted(text)))),
        }
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

/// Reads from the base that was given, or else from 0, or from 1 if only that can be meant.
pub(super) fn settle(
    reader: Reader,
    read: impl Fn(&Reader) -> Reading,
) -> Result<(Position, Vec<Square>), PositionError> {
    let refusal = match read(&reader) {
        Err(refusal) if refusal.kind() == OffBoard && reader.base.is_none() => refusal,
        reading => return reading?.finish(reader.size),
    };
    match read(&Reader { base: Some(Base::One), ..reader }) {
        Ok(found) => {
            let numbered = found.numbered;
            let (position, givens) = found.finish(reader.size)?;
            uses_every_number(&position, numbered).then_some((position, givens)).ok_or(refusal)
        }
        // It is wrong from either base, so base=1 would be poor advice.
        Err(other) if !matches!(other.kind(), OffBoard | Malformed) => Err(other),
        Err(_) => Err(refusal),
    }
}

fn uses_every_number(position: &Position, numbered: Numbered) -> bool {
    let n = position.size().get();
    if position.queens().len() != n || numbered == Numbered::Neither {
        return false;
    }
    let mut used = vec![false; n];
    for queen in position.queens() {
        used[queen.column as usize] = true;
        used[queen.row as usize] |= numbered == Numbered::Both;
    }
    !used.contains(&false)
}

/// A whole number, which floats such as `3.0`, NumPy's `3.` and Excel's `3E+00` also are.
pub(super) fn number(text: &str) -> Option<u128> {
    whole_number(text).or_else(|| {
        let float: f64 =
            text.starts_with(|first: char| first.is_ascii_digit()).then(|| text.parse().ok())??;
        (float.fract() == 0.0).then_some(float as u128)
    })
}

/// Reads the number of a row or a column, as `axis` says, and counts it from 0.
pub(super) fn coordinate(reader: &Reader, axis: &str, text: &str) -> Result<u32, PositionError> {
    let first = reader.base.unwrap_or(Base::Zero) as u128;
    let last = first + reader.n() as u128 - 1;
    let range = || format!("{axis}s count from {first} to {last}");
    let Some(number) = number(text) else {
        return Err(Malformed.because(format!("{} is not a {axis}: {}", quoted(text), range())));
    };
    if (first..=last).contains(&number) {
        return Ok((number - first) as u32);
    }
    let refusal =
        OffBoard.because(format!("{axis} {} is off the board: {}", quoted(text), range()));
    Err(match reader.base {
        None if number == last + 1 => refusal.advising("if yours count from 1, add base=1"),
        Some(Base::One) if number == 0 => refusal.advising("if yours count from 0, use base=0"),
        _ => refusal,
    })
}
