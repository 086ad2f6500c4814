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

    /// What one byte of a placement can say: for each value, the index in `rows` and the square of
    /// one or two queens.
    pub fn meanings(
        &self,
        byte: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = (usize, usize)>> {
        let (rows, width) = (2 * byte..self.rows.len(), self.width);
        (0..width * width).map(move |value| rows.clone().zip([value % width, value / width]))
    }

    /// How many bytes of a placement are used.
    pub fn bytes(&self) -> usize {
        self.rows.len().div_ceil(2)
    }
}

/// Reads placements: gives the union of a word for each of their queens.
pub struct Decoder {
    /// For each byte of a placement and each of its values.
    pairs: Vec<[u64; 256]>,
}

impl Decoder {
    /// `word` is given the index of a queen's row in `cells`, and her square.
    pub fn new(cells: &Cells, word: impl Fn(usize, usize) -> u64) -> Self {
        let mut pairs = vec![[0; 256]; cells.bytes()];
        for (byte, words) in pairs.iter_mut().enumerate() {
            for (both, queens) in words.iter_mut().zip(cells.meanings(byte)) {
                *both = queens.fold(0, |both, (row, square)| both | word(row, square));
            }
        }
        Self { pairs }
    }

    #[inline(always)]
    pub fn word(&self, placement: &Placement) -> u64 {
        let pairs = self.pairs.iter().zip(placement);
        pairs.fold(0, |word, (pair, &byte)| word | pair[usize::from(byte)])
    }
}
