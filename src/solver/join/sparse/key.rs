//! The diagonals that a placement uses, and its key: those of them that are among the longest.
//! Trees fork on key bits alone, as a short diagonal holds too few queens to rule much out.

use crate::solver::join::cells::{Cells, Placement, Row};

/// How many diagonals of each direction a key covers: as many as leave a byte for the cell.
const WINDOW: usize = 12;

/// The rising diagonals, then the falling ones. The bits above are free for a probe's cell.
pub const KEY_BITS: usize = 2 * WINDOW;

/// A bit for each diagonal of one colour.
#[derive(Clone, Copy, Default)]
pub struct Diagonals {
    pub rising: u32,
    pub falling: u32,
}

impl Diagonals {
    pub fn key(self, n: usize) -> u32 {
        let window = |diagonals: u32| diagonals >> first_in_window(n) & ((1 << WINDOW) - 1);
        window(self.rising) | window(self.falling) << WINDOW
    }
}

/// Finds the diagonals of placements on one set of rows.
pub struct Decoder {
    /// For each byte of a placement and each of its values, the rising diagonals, and in the high
    /// half the falling ones.
    pairs: Vec<[u64; 256]>,
}

impl Decoder {
    pub fn new(cells: &Cells) -> Self {
        let pairs = cells.rows.chunks(2).map(|rows| {
            let [first, second] = [0, 1].map(|which| rows.get(which).map_or(0, Row::diagonals));
            let mut pair = [0; 256];
            for t in 0..cells.width {
                for s in 0..cells.width {
                    pair[s + cells.width * t] = first << s | second << t;
                }
            }
            pair
        });
        Self { pairs: pairs.collect() }
    }

    pub fn diagonals(&self, placement: &Placement) -> Diagonals {
        let pairs = self.pairs.iter().zip(placement);
        let both = pairs.fold(0, |both, (pair, &byte)| both | pair[usize::from(byte)]);
        Diagonals { rising: both as u32, falling: (both >> 32) as u32 }
    }
}

/// In proportion, about how many placements use the diagonal of this key bit. That follows its
/// length, but less than fully, as the queens of one placement keep each other off the long ones.
/// Only the order of forks depends on it.
pub fn popularity(bit: usize, n: usize) -> usize {
    let diagonal = first_in_window(n) + bit % WINDOW;
    (2 * n).saturating_sub((4 * diagonal + 3).abs_diff(2 * n)) + n / 2
}

fn first_in_window(n: usize) -> usize {
    n.saturating_sub(WINDOW) / 2
}
