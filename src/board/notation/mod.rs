//! Reads a position in every notation, and writes boards as rows of text.
//!
//! A reader never guesses: what could mean two things is an error that says where and why.

mod drawing;
mod json;
mod lists;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use drawing::draw;
pub use lists::read_columns;

use super::PositionErrorKind::{Blank, Encoding, Inconsistent};
use super::{Position, PositionError, Size, Square};

/// The squares that a reader has found so far.
struct Found {
    size: Size,
    queens: Vec<Square>,
    blocked: Vec<Square>,
}

impl Found {
    fn on(size: Size) -> Self {
        Self { size, queens: Vec::new(), blocked: Vec::new() }
    }

    /// Reads one more way of saying where the queens are, which must agree with any other.
    fn read_also(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Self) -> Result<(), PositionError>,
    ) -> Result<(), PositionError> {
        let mut earlier = std::mem::take(&mut self.queens);
        read(self)?;
        earlier.sort_unstable();
        earlier.dedup();
        if self.queens.is_empty() {
            self.queens = earlier;
        } else if !earlier.is_empty() && earlier != self.queens {
            return Err(Inconsistent.because(format!(
                "{name} disagrees with the other queens given; send only one of them"
            )));
        }
        Ok(())
    }

    fn into_position(self, outcome: Result<(), PositionError>) -> Result<Position, PositionError> {
        outcome?;
        Position::new(self.size, self.queens, self.blocked)
    }
}

impl Position {
    /// Reads a position from JSON or from a board drawn as text, whichever `file` holds.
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
        let text = decode(file)?;
        let text = text.trim_start_matches('\u{feff}');
        let mut found = Found::on(size);
        let outcome = match text.trim_start().chars().next() {
            // More likely a failed export or a wrong file name than an empty board.
            None => Err(Blank.because("the position is blank; for an empty board, send {}")),
            Some('{' | '[') => json::read(text, &mut found),
            Some(_) => drawing::read(text, &mut found),
        };
        found.into_position(outcome)
    }

    /// Reads a position from comma-separated lists, any of which may be empty: squares such as
    /// `b4` or `0:1`, and the column of each row's queen such as `1,,,2`.
    pub fn from_lists(
        size: Size,
        queens: &str,
        columns: &str,
        blocked: &str,
    ) -> Result<Self, PositionError> {
        let mut found = Found::on(size);
        let outcome = lists::read(queens, columns, blocked, &mut found);
        found.into_position(outcome)
    }
}

/// UTF-8, or the UTF-16 with a byte order mark that Notepad and PowerShell write.
fn decode(file: &[u8]) -> Result<Cow<'_, str>, PositionError> {
    let unit = match file {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(file).map(Cow::from).map_err(|error| {
                let lines = file[..error.valid_up_to()].split(|&byte| byte == b'\n');
                Encoding.because(format!(
                    "line {} is not UTF-8; save the board as UTF-8 text",
                    lines.count()
                ))
            });
        }
    };
    let (units, odd_byte) = file.as_chunks();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| odd_byte.is_empty());
    text.map(Cow::from).ok_or_else(|| Encoding.because("the text starts as UTF-16 but is damaged"))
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
