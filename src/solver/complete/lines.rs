//! One numbering for all the lines of a board, so that a table can hold a value for each.

use std::ops::Range;

/// A row, column or diagonal.
pub type Line = usize;

/// The numbers of each family of lines. They follow each other in this order, from 0.
#[derive(Clone)]
pub struct Lines {
    pub rows: Range<Line>,
    pub columns: Range<Line>,
    pub rising: Range<Line>,
    pub falling: Range<Line>,
}

impl Lines {
    /// The rows and columns. Each needs exactly one queen.
    pub fn straights(&self) -> Range<Line> {
        self.rows.start..self.columns.end
    }

    /// The diagonals of both slopes. Each has room for one queen, but may stay empty.
    pub fn diagonals(&self) -> Range<Line> {
        self.rising.start..self.falling.end
    }

    pub fn all_but_rows(&self) -> Range<Line> {
        self.columns.start..self.falling.end
    }
}

/// A square, as the four lines that cross on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell([u16; 4]);

impl Cell {
    pub fn on(lines: [Line; 4]) -> Self {
        Self(lines.map(|line| line as u16))
    }

    /// The row, the column, the rising diagonal and the falling one.
    pub fn lines(self) -> [Line; 4] {
        self.0.map(Line::from)
    }
}
