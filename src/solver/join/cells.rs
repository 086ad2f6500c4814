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

    pub fn column(&self, square: usize) -> usize {
        self.first_column + 2 * square
    }
}

/// A cell holds the placements that use one set of columns, in no particular order.
#[derive(Clone)]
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

    /// Each row with the square of its queen.
    pub fn queens<'a>(&'a self, placement: &'a Placement) -> impl Iterator<Item = (Row, usize)> {
        self.rows.chunks(2).zip(placement).flat_map(|(rows, &byte)| self.pair(rows, byte))
    }

    /// The same for the one or two rows that a byte of a placement stands for.
    pub fn pair<'a>(
        &self,
        rows: &'a [Row],
        byte: u8,
    ) -> impl Iterator<Item = (Row, usize)> + use<'a> {
        let width = self.width as u8;
        rows.iter().copied().zip([byte % width, byte / width].map(usize::from))
    }

    /// How many bytes of a placement are used.
    pub fn bytes(&self) -> usize {
        self.rows.len().div_ceil(2)
    }
}
