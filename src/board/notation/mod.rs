//! Reads a position in every notation, and writes boards as rows of text.
//!
//! A reader never guesses: what could mean two things is an error that says where and why.
//!
//! | Stage | Modules |
//! | --- | --- |
//! | Decode the bytes | `decode` |
//! | Find the board among titles and rules | `find` |
//! | Decide its form | `shape` |
//! | Split it into cells or numbers | `drawing`, `columns`, `squares`, `fen`, `json` |
//! | Count its numbers from 0 or 1 | `base` |
//!
//! `quick` takes the plainest inputs past the middle three.

mod alphabet;
mod answer;
mod base;
mod columns;
mod decode;
mod drawing;
mod fen;
mod find;
mod json;
mod punctuation;
mod quick;
mod reader;
mod shape;
mod squares;
mod strokes;
#[cfg(test)]
mod tests;

pub use alphabet::Cells;
pub use answer::last_answer;
pub use base::Base;
pub use columns::read_columns;
pub use decode::decode;
pub use drawing::draw;
use reader::{Found, Reader, Reading};

use super::PositionErrorKind::OffBoard;
use super::{Position, PositionError, Size, Square};

/// What a text can't say for itself: where its numbers start and what its characters mean.
///
/// The default suits most input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notation {
    /// The number of the first row and column. Without it that is 0, unless there are n queens
    /// whose numbers run over exactly 1 to n.
    pub base: Option<Base>,
    /// The characters of a drawing, in place of the usual ones.
    pub cells: Option<Cells>,
}

impl Notation {
    /// Reads a file, which is UTF-8, or UTF-16 with a byte order mark.
    pub fn read(&self, size: Size, file: &[u8]) -> Result<Position, PositionError> {
        self.read_str(size, &decode(file)?)
    }

    /// Reads a drawing, a list of columns or squares, a FEN or JSON, whichever `text` holds.
    pub fn read_str(&self, size: Size, text: &str) -> Result<Position, PositionError> {
        let reader = Reader::new(*self, size, text.trim_start_matches('\u{feff}'));
        // The quick reader gives no reasons, so whatever it can't read is tried from both bases.
        let quickly = |reader: &Reader| quick::read(reader).ok_or_else(|| OffBoard.because(""));
        let reading = base::settle(reader, quickly).or_else(|_| base::settle(reader, shape::read));
        reading.map(|(position, _)| position)
    }

    /// Reads lists, any of which may be empty: squares such as `b4` or `0:1`, and the column of
    /// each row's queen such as `1,,,2`.
    pub fn read_lists(
        &self,
        size: Size,
        queens: &str,
        columns: &str,
        blocked: &str,
    ) -> Result<Position, PositionError> {
        self.read_lists_with_givens(size, queens, columns, blocked, "")
            .map(|(position, _)| position)
    }

    /// Reads a list of squares alone, and returns them in reading order.
    pub fn read_squares(&self, size: Size, list: &str) -> Result<Vec<Square>, PositionError> {
        let (position, _) =
            base::settle(Reader::new(*self, size, list), |reader| squares::read(reader, list))?;
        Ok(position.queens().to_vec())
    }

    /// Reads a file and the queens that can't be taken back: the squares in `givens`, which may
    /// be empty, and those in the `givens` field of a JSON object.
    ///
    /// The givens are among the position's queens, and count from the same base as they do.
    pub fn read_with_givens(
        &self,
        size: Size,
        file: &[u8],
        givens: &str,
    ) -> Result<(Position, Vec<Square>), PositionError> {
        let text = decode(file)?;
        let reader = Reader::new(*self, size, text.trim_start_matches('\u{feff}'));
        base::settle(Reader { takes_givens: true, ..reader }, |reader| {
            with_givens(reader, shape::read(reader)?, givens)
        })
    }

    /// Like [`read_with_givens`](Self::read_with_givens), for a position in lists.
    pub fn read_lists_with_givens(
        &self,
        size: Size,
        queens: &str,
        columns: &str,
        blocked: &str,
        givens: &str,
    ) -> Result<(Position, Vec<Square>), PositionError> {
        base::settle(Reader::new(*self, size, ""), |reader| {
            let mut found = squares::read_named(reader, "queens", queens)?;
            found.blocked = squares::read_named(reader, "blocked", blocked)?.queens;
            if !columns.trim().is_empty() {
                let by_row = columns::read(reader, columns).map_err(|cause| cause.at("columns"))?;
                found.merge(by_row, "columns")?;
            }
            with_givens(reader, found, givens)
        })
    }
}

fn with_givens(reader: &Reader, mut found: Found, givens: &str) -> Reading {
    found.merge(squares::read_named(reader, "givens", givens)?.into_givens(), "givens")?;
    Ok(found)
}

impl Position {
    /// Reads a position in whichever notation `file` holds.
    ///
    /// ```
    /// use nqueens::{Position, Size, Square};
    ///
    /// let size = Size::new(4).unwrap();
    /// let drawn = Position::read(size, b"
    ///     . Q . .
    ///     X . . .
    ///     . . . .
    ///     . . . .
    /// ")?;
    /// assert_eq!(drawn.queens(), [Square::new(0, 1)]);
    /// assert_eq!(drawn, Position::read(size, br#"{"queens": ["b4"], "blocked": [[1, 0]]}"#)?);
    /// # Ok::<(), nqueens::PositionError>(())
    /// ```
    pub fn read(size: Size, file: &[u8]) -> Result<Self, PositionError> {
        Notation::default().read(size, file)
    }

    /// Reads a position from comma-separated lists, any of which may be empty: squares such as
    /// `b4` or `0:1`, and the column of each row's queen such as `1,,,2`.
    pub fn from_lists(
        size: Size,
        queens: &str,
        columns: &str,
        blocked: &str,
    ) -> Result<Self, PositionError> {
        Notation::default().read_lists(size, queens, columns, blocked)
    }
}

/// Digits only. Too many of them saturate, which is above every cap and off every board.
pub fn whole_number(text: &str) -> Option<u128> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(u128::MAX))
}

/// Someone's text, cut short and escaped, fit to stand in a message.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{more}`", shown.escape_debug().to_string().replace("\\\"", "\""))
}
