use std::fmt::Display;

/// Why some input is not a position. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PositionError {
    kind: PositionErrorKind,
    message: String,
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
        Self { kind, message: message.into() }
    }

    /// What went wrong, without the details.
    pub fn kind(&self) -> PositionErrorKind {
        self.kind
    }

    /// Puts the place before the cause.
    pub(super) fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format!("{place}: {self}"))
    }

    /// Puts what to do after the cause.
    pub(super) fn advising(self, advice: impl Display) -> Self {
        Self::new(self.kind, format!("{self}; {advice}"))
    }
}

impl PositionErrorKind {
    pub(super) fn because(self, message: impl Into<String>) -> PositionError {
        PositionError::new(self, message)
    }
}
