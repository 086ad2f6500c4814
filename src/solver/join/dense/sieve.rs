//! Placements transposed, so that one vector operation tests hundreds of them.
//!
//! Each placement gets one bit of one lane, and a lane holds placements of one cell only. The
//! first lanes are the cells themselves; a cell of more than 32 spills into lanes after those.
//!
//! ```text
//!               cell 0    cell 1    cell 2    more of cell 1
//! present       0001111   1111111   0000011   0000111
//! rising 0      0000100   0010010   0000000   0000001    <- the placements with a queen
//! rising 1      0001001   1000100   0000010   0000000       on that diagonal
//! ...
//! falling 0     0000010   0100001   0000001   0000100
//! ```
//!
//! Small cells would leave most bits unused, so they keep to the low half of each byte. Those are
//! twice as quick to count where a CPU counts bits by looking up nibbles.

use crate::solver::join::cells::{Cells, MAX_SIDE};
use crate::solver::pace::Pacer;
use crate::solver::simd::Line;

/// A sieve is narrow if its mean cell is at most this large, so that few cells spill. Refit at
/// n = 16 to 18, as [`tuning`](crate::solver::join::tuning) describes.
const NARROW_CELL: usize = 11;

/// The bits of a lane in the order that they are taken.
const WIDE_BITS: [u32; 32] = bits_of(u32::MAX);
const NARROW_BITS: [u32; 16] = bits_of(0x0f0f_0f0f);

const fn bits_of<const ONES: usize>(mut mask: u32) -> [u32; ONES] {
    let (mut bits, mut index) = ([0; ONES], 0);
    while index < ONES {
        bits[index] = 1 << mask.trailing_zeros();
        mask ^= bits[index];
        index += 1;
    }
    bits
}

pub struct Sieve {
    /// For each strip of [`Line::LANES`] lanes: `present`, the rising, then the falling diagonals.
    lines: Vec<Line>,
    /// How many diagonals of one colour run in each direction, at most.
    diagonals: usize,
    /// The cell that each spill lane belongs to.
    pub spills: Vec<usize>,
    pub cells: usize,
    pub placements: u32,
    is_narrow: bool,
}

/// [`Line::LANES`] lanes of a sieve.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub present: &'a Line,
    pub rising: &'a [Line],
    pub falling: &'a [Line],
    /// Whether only the low half of each byte is used.
    pub is_narrow: bool,
}

impl Sieve {
    pub async fn new(cells: &Cells, n: usize, pacer: &mut Pacer) -> Self {
        let is_narrow = cells.placements.len() <= NARROW_CELL * cells.ends.len();
        let bits: &[u32] = if is_narrow { &NARROW_BITS } else { &WIDE_BITS };
        let placements = cells.placements.len().try_into().expect("a block has few large cells");
        let (lines, spills) = Default::default();
        let mut sieve =
            Self { lines, diagonals: n, spills, cells: cells.ends.len(), placements, is_narrow };
        let mut lanes = Vec::new();
        for (cell, range) in cells.ranges().enumerate() {
            for (index, placements) in cells.placements[range].chunks(bits.len()).enumerate() {
                let lane = if index == 0 { cell } else { sieve.spill(cell) };
                lanes.push((lane, placements));
            }
        }
        let strip_len = sieve.strip_len();
        let strips = (sieve.cells + sieve.spills.len()).div_ceil(Line::LANES);
        sieve.lines = vec![Line::default(); strips * strip_len];

        let squares = cells.squares_by_byte();
        for (lane, placements) in lanes {
            let strip = &mut sieve.lines[lane / Line::LANES * strip_len..][..strip_len];
            let lane = lane % Line::LANES;
            strip[0].0[lane] = bits[..placements.len()].iter().sum();
            for (depth, row) in cells.rows.iter().enumerate() {
                let mut on_square = [0; MAX_SIDE];
                for (bit, placement) in bits.iter().zip(placements) {
                    let square = squares[usize::from(placement[depth / 2])][depth % 2];
                    on_square[usize::from(square) % MAX_SIDE] |= bit;
                }
                for (square, bits) in on_square[..cells.width].iter().enumerate() {
                    strip[1 + row.rising + square].0[lane] |= bits;
                    strip[1 + n + row.falling + square].0[lane] |= bits;
                }
            }
            pacer.spend(placements.len() * cells.rows.len()).await;
        }
        sieve
    }

    pub fn strips(&self) -> impl ExactSizeIterator<Item = Strip<'_>> {
        self.lines.chunks_exact(self.strip_len()).map(|lines| {
            let (rising, falling) = lines[1..].split_at(self.diagonals);
            Strip { present: &lines[0], rising, falling, is_narrow: self.is_narrow }
        })
    }

    /// The cell of each lane that is in use.
    pub fn owners(&self) -> impl Iterator<Item = usize> {
        (0..self.cells).chain(self.spills.iter().copied())
    }

    fn strip_len(&self) -> usize {
        1 + 2 * self.diagonals
    }

    fn spill(&mut self, cell: usize) -> usize {
        self.spills.push(cell);
        self.cells + self.spills.len() - 1
    }
}
