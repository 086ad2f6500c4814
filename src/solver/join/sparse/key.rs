//! The key of a placement: those of its diagonals that are among the longest.
//! Trees fork on key bits alone, as a short diagonal holds too few queens to rule much out.

use crate::solver::join::diagonals::Diagonals;

/// How many diagonals of each direction a key covers: as many as leave a byte for the cell.
const WINDOW: usize = 12;

/// The rising diagonals, then the falling ones. The bits above are free for a probe's cell.
pub const KEY_BITS: usize = 2 * WINDOW;

impl Diagonals {
    pub fn key(self, n: usize) -> u32 {
        let window = |diagonals: u32| diagonals >> first_in_window(n) & ((1 << WINDOW) - 1);
        window(self.rising) | window(self.falling) << WINDOW
    }

    pub fn of_key(key: u32, n: usize) -> Self {
        let placed = |window: u32| (window & ((1 << WINDOW) - 1)) << first_in_window(n);
        Self { rising: placed(key), falling: placed(key >> WINDOW) }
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
