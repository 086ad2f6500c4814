/// Why some input is not a position. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PositionError {
    kind: PositionErrorKind,
    message: String,
    line: Option<u64>,
}

/// The cause of a [`PositionError`], for a program to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionErrorKind {
    /// There is nothing but white space.
    Blank,
    /// The bytes are neither UTF-8 nor UTF-16 with a byte order mark.
    Encoding,
    /// Something is not a cell, a number, a square or a known field.
    Malformed,
    /// There are too many or too few rows, cells or columns for the board.
    WrongSize,
    /// A row, a column or a square lies outside the board.
    OffBoard,
    /// The input can be read as two different positions.
    Ambiguous,
    /// The input holds more than one board.
    SeveralBoards,
    /// Two parts of the input put the queens on different squares.
    Inconsistent,
}

impl PositionError {
    pub(crate) fn new(kind: PositionErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), line: None }
    }

    /// What went wrong, without the details.
    pub fn kind(&self) -> PositionErrorKind {
        self.kind
    }

    /// The line of the input at fault, from 1, if the fault has one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    pub(super) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self.within(&format!("line {line}")) }
    }

    /// Names the field or line at fault. A line number that was counted within a field is dropped.
    pub(super) fn within(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), line: None, ..self }
    }

    pub(super) fn with_advice(self, advice: &str) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }
}

/// Someone's text, cut short and escaped, fit to stand in a message.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!(
        "`{}{more}`",
        shown.escape_debug().to_string().replace("\\\"", "\"").replace("\\'", "'")
    )
}
