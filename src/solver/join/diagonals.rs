//! The diagonals that placements use: a word for each placement, or transposed, for each diagonal.

use super::cells::{Cells, Placement, Row};

/// A bit for each diagonal of one colour.
#[derive(Clone, Copy, Default)]
pub struct Diagonals {
    pub rising: u32,
    pub falling: u32,
}

/// Finds the diagonals of the placements on one set of rows.
pub struct Decoder {
    /// For each byte of a placement and each of its values, as [`Row::diagonals`] has them.
    pairs: Vec<[u64; 256]>,
}

impl Decoder {
    pub fn new(cells: &Cells) -> Self {
        let mut pairs = vec![[0; 256]; cells.bytes()];
        for (words, rows) in pairs.iter_mut().zip(cells.rows.chunks(2)) {
            let (first, second) = (rows[0].diagonals(), rows.get(1).map_or(0, Row::diagonals));
            for (below, words) in words.chunks_mut(cells.width).take(cells.width).enumerate() {
                for (square, word) in words.iter_mut().enumerate() {
                    *word = first << square | second << below;
                }
            }
        }
        Self { pairs }
    }

    #[inline(always)]
    pub fn diagonals(&self, placement: &Placement) -> Diagonals {
        let pairs = self.pairs.iter().zip(placement);
        let both = pairs.fold(0, |word, (pair, &byte)| word | pair[usize::from(byte)]);
        Diagonals { rising: both as u32, falling: (both >> 32) as u32 }
    }
}

/// In each lane of 32 vectors, swaps bit `i` of vector `j` with bit `j` of vector `i`.
#[inline(always)]
pub fn transpose(words: &mut [u32], lanes: usize) {
    let stages =
        [(16, 0xffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    for (span, low_bits) in stages {
        for both in words.chunks_exact_mut(2 * span * lanes) {
            let (first, second) = both.split_at_mut(span * lanes);
            for (first, second) in first.iter_mut().zip(second) {
                let swapped = (*first >> span ^ *second) & low_bits;
                *first ^= swapped << span;
                *second ^= swapped;
            }
        }
    }
}
