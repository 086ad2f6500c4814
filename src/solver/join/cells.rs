//! Placements on one set of rows, grouped by their set of columns.

use std::ops::Range;

/// The most rows or columns that a quarter has.
pub const MAX_SIDE: usize = 16;

/// The queens of one placement. Byte `i` is `s + width × t`, for their squares `s` and `t` in rows
/// `2i` and `2i + 1` of the placement.
pub type Placement = [u8; MAX_SIDE / 2];

/// One row of a quarter. Its squares are numbered from 0: square `s` is in column `2s` or `2s + 1`.
#[derive(Clone, Copy)]
pub struct Row {
    /// Where square 0 is on the board.
    pub row: usize,
    pub first_column: usize,
    pub open: u32,
    /// The rising diagonal of square 0, among those of its colour. Square `s` is on `rising + s`.
    pub rising: usize,
    /// The same for the falling diagonals.
    pub falling: usize,
}

impl Row {
    /// The rising diagonal of square 0 as a bit, and in the high half the falling one.
    pub fn diagonals(&self) -> u64 {
        1 << self.rising | 1 << (32 + self.falling)
    }

    pub fn column(&self, square: u8) -> usize {
        self.first_column + 2 * usize::from(square)
    }
}

/// A cell holds the placements that use one set of columns, in no particular order.
pub struct Cells {
    pub rows: Vec<Row>,
    pub width: usize,
    pub placements: Vec<Placement>,
    /// Where each cell ends in `placements`.
    pub ends: Vec<usize>,
}

impl Cells {
    /// Where a cell starts in `placements`.
    pub fn start(&self, cell: usize) -> usize {
        cell.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end))
    }

    /// For each value of a placement's byte, its two squares.
    pub fn squares_by_byte(&self) -> [[u8; 2]; 256] {
        let mut squares = [[0; 2]; 256];
        for (t, squares) in (0..).zip(squares.chunks_exact_mut(self.width.max(1)).take(self.width))
        {
            (0..).zip(squares).for_each(|(s, squares)| *squares = [s, t]);
        }
        squares
    }
}
