//! A placement's key: which of the longest diagonals it uses. Trees fork on those alone, as
//! the short ones hold too few queens to rule much out.

use crate::solver::join::quarter::{Cells, Placement};

/// How many diagonals of each direction a key covers.
const WINDOW: usize = 12;

/// The rising diagonals, then the falling ones. The bits above are free for a probe's cell.
pub const KEY_BITS: usize = 2 * WINDOW;

/// Finds the keys of placements on one set of rows.
pub struct Keys {
    /// For each byte of a placement, the key of each value.
    pairs: Vec<[u32; 256]>,
}

impl Keys {
    pub fn new(cells: &Cells, n: usize) -> Self {
        let bit = |diagonal: usize| (1 << diagonal >> first_diagonal(n)) & ((1u32 << WINDOW) - 1);
        let pairs = cells.rows.chunks(2).map(|rows| {
            let [first, second] = [0, 1].map(|which| {
                move |square: usize| match rows.get(which) {
                    Some(row) => bit(row.rising + square) | bit(row.falling + square) << WINDOW,
                    None => 0,
                }
            });
            let mut keys = [0; 256];
            for (t, keys) in keys.chunks_exact_mut(cells.width.max(1)).take(cells.width).enumerate()
            {
                keys.iter_mut().enumerate().for_each(|(s, key)| *key = first(s) | second(t));
            }
            keys
        });
        Self { pairs: pairs.collect() }
    }

    pub fn of(&self, placement: &Placement) -> u32 {
        self.pairs.iter().zip(placement).fold(0, |key, (keys, &pair)| key | keys[usize::from(pair)])
    }
}

/// In proportion, about how many placements use the diagonal of this bit: its length, plus a
/// little because queens that share no diagonal crowd the long ones less than chance would.
pub fn popularity(bit: usize, n: usize) -> usize {
    let diagonal = first_diagonal(n) + bit % WINDOW;
    (2 * n).saturating_sub((4 * diagonal + 3).abs_diff(2 * n)) + n / 2
}

fn first_diagonal(n: usize) -> usize {
    n.saturating_sub(WINDOW) / 2
}
