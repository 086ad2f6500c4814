//! A position as a plain drawing.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Position, PositionError, Size, Square};

/// The rows of a board with these queens on it.
pub fn draw(size: Size, queens: impl IntoIterator<Item = Square>) -> Vec<String> {
    let mut rows = vec![".".repeat(size.get()); size.get()];
    for Square { row, column } in queens {
        rows[row as usize].replace_range(column as usize..=column as usize, "Q");
    }
    rows
}

/// The rows of a board, given the column of each row's queen.
pub fn draw_columns(size: Size, columns: impl IntoIterator<Item = u32>) -> Vec<String> {
    draw(size, (0..).zip(columns).map(|(row, column)| Square::new(row, column)))
}

/// Writes squares as the parameters `queens` and `blocked` take them: `0:3,5:9`.
#[cfg(feature = "service")]
pub fn listed(squares: &[Square]) -> String {
    Vec::from_iter(squares.iter().map(Square::to_string)).join(",")
}

/// Such as `1 queen` and `2 queens`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Reads digits only. A number that overflows becomes `u128::MAX`, which is above every cap.
pub fn whole_number(text: &str) -> Option<u128> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(u128::MAX))
}

/// A line for each row, with `Q` for a queen, `X` for a blocked square without one, and `.`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.size().get() as u32;
        for square in (0..n).flat_map(|row| (0..n).map(move |column| Square::new(row, column))) {
            if square.column == 0 && square.row > 0 {
                f.write_char('\n')?;
            }
            let is_among = |squares: &[Square]| squares.binary_search(&square).is_ok();
            f.write_char(match (is_among(self.queens()), is_among(self.blocked())) {
                (true, _) => 'Q',
                (false, true) => 'X',
                (false, false) => '.',
            })?;
        }
        Ok(())
    }
}

/// Reads a drawing, and takes n to be the number of its lines. [`Position::read`] takes every other
/// notation, given n.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(drawing: &str) -> Result<Self, PositionError> {
        let rows = drawing.lines().filter(|line| !line.trim().is_empty()).count();
        let size = u32::try_from(rows).ok().and_then(Size::new).unwrap_or(Size::MIN);
        Self::read(size, drawing.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::PositionErrorKind::{Blank, Malformed};

    #[test]
    fn what_is_shown_is_read_back() {
        let position = Position::from_lists("3".parse().unwrap(), "0:1", "", "2:0").unwrap();
        assert_eq!(position.to_string(), ".Q.\n...\nX..");
        assert_eq!(position.to_string().parse(), Ok(position));
        assert_eq!(Square::new(7, 2).to_string().parse(), Ok(Square::new(7, 2)));

        assert_eq!("".parse::<Position>().unwrap_err().kind(), Blank);
        assert_eq!("7".parse::<Square>().unwrap_err().kind(), Malformed);
        assert!("0".parse::<Size>().is_err());
    }
}
