//! One numbering for all the lines of a board, so that a table can hold a value for each.

use std::ops::{Index, IndexMut, Range};

use crate::solver::grid::Grid;

const N: usize = Grid::MAX_N;

/// A row, column or diagonal.
pub type Line = usize;

pub const ROWS: Range<Line> = 0..N;
pub const COLUMNS: Range<Line> = N..2 * N;
pub const RISING: Range<Line> = 2 * N..4 * N;
pub const FALLING: Range<Line> = 4 * N..6 * N;

/// The rows and columns. Each needs exactly one queen.
pub const STRAIGHTS: Range<Line> = ROWS.start..COLUMNS.end;

/// The diagonals of both slopes. Each has room for one queen, but may stay empty.
pub const DIAGONALS: Range<Line> = RISING.start..FALLING.end;

/// A square, as the four lines that cross on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell([u16; 4]);

impl Cell {
    pub fn new(row: usize, column: usize) -> Self {
        let rising = RISING.start + row + column;
        let falling = FALLING.start + N + row - column;
        Self([ROWS.start + row, COLUMNS.start + column, rising, falling].map(|line| line as u16))
    }

    pub fn row(self) -> usize {
        usize::from(self.0[0]) % N
    }

    pub fn column(self) -> usize {
        usize::from(self.0[1]) % N
    }

    /// The row, the column, the rising diagonal and the falling one.
    pub fn lines(self) -> [Line; 4] {
        self.0.map(Line::from)
    }
}

/// A value for each line.
#[derive(Clone)]
pub struct PerLine<T>([T; FALLING.end]);

impl<T: Copy> PerLine<T> {
    pub fn all(value: T) -> Self {
        Self([value; FALLING.end])
    }
}

impl<T> Index<Line> for PerLine<T> {
    type Output = T;

    fn index(&self, line: Line) -> &T {
        &self.0[line]
    }
}

impl<T> IndexMut<Line> for PerLine<T> {
    fn index_mut(&mut self, line: Line) -> &mut T {
        &mut self.0[line]
    }
}
