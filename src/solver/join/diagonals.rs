//! The diagonals that placements use: a word for each placement, or transposed, for each diagonal.

use super::cells::{Cells, Decoder, Placement};

/// A bit for each diagonal of one colour.
#[derive(Clone, Copy, Default)]
pub struct Diagonals {
    pub rising: u32,
    pub falling: u32,
}

impl Diagonals {
    /// Its words have the rising diagonals, and in the high half the falling ones.
    pub fn decoder(cells: &Cells) -> Decoder {
        Decoder::new(cells, |row, square| cells.rows[row].diagonals() << square)
    }

    #[inline(always)]
    pub fn of(decoder: &Decoder, placement: &Placement) -> Self {
        let both = decoder.word(placement);
        Self { rising: both as u32, falling: (both >> 32) as u32 }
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
