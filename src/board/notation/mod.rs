//! Reads a position in every notation, and writes boards as rows of text.
//!
//! A reader never guesses: what could mean two things is an error that says where and why.
//!
//! | Stage | Modules |
//! | --- | --- |
//! | Decode the bytes | `decode` |
//! | Find the board among titles and rules | `lines`, `passages` |
//! | Decide its shape | `shape` |
//! | Split it into cells | `rows`, `labels`, `cells`, `drawing` |
//! | Or into numbers | `columns`, `squares`, `fen`, `json` |
//!
//! `quick` takes the plainest inputs past all of them.

mod alphabet;
mod answer;
mod base;
mod cells;
mod columns;
mod decode;
mod drawing;
mod fen;
mod json;
mod labels;
mod lines;
mod passages;
mod punctuation;
mod quick;
mod reader;
mod rows;
mod shape;
mod squares;
#[cfg(test)]
mod tests;

pub use alphabet::Cells;
pub use answer::last_answer;
pub use base::Base;
pub use columns::read_columns;
pub use drawing::draw;
use reader::Reader;

use super::PositionErrorKind::Blank;
use super::{Position, PositionError, Size};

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
        self.read_str(size, &decode::decode(file)?)
    }

    /// Reads a drawing, a list of columns or squares, a FEN or JSON, whichever `text` holds.
    pub fn read_str(&self, size: Size, text: &str) -> Result<Position, PositionError> {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().is_empty() {
            // More likely a failed export or a wrong file name than an empty board.
            return Err(Blank.because("the position is blank; for an empty board, send {}"));
        }
        base::settle(Reader::new(*self, size, text), |reader| {
            quick::read(reader, text).map_or_else(|| shape::read(reader, text), Ok)
        })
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
        base::settle(Reader::new(*self, size, ""), |reader| {
            let named =
                |name, list| squares::read(reader, list, |item, _| format!("{name}, item {item}"));
            let mut found = named("queens", queens)?;
            found.blocked = named("blocked", blocked)?.queens;
            if !columns.trim().is_empty() {
                let by_row = columns::read(reader, columns).map_err(|cause| cause.at("columns"))?;
                found.merge(by_row, || "columns".to_owned())?;
            }
            Ok(found)
        })
    }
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
