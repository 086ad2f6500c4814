//! What becomes of a fit. One of the emptier colour is counted in a table, and one of the fuller
//! colour adds up what it finds there. That is the sum of `light · dark`, with no product taken.

use super::fit::{Sink, entry};
use super::tree::Leaf;
use crate::solver::simd::{Line, Simd};

/// The fits of the emptier colour: a row for each cell of each leader in a tree, and a column for
/// each cell of a slice.
///
/// Probes come in order of cell, so this way round a leaf keeps to the same few hundred cache
/// lines for many probes on end.
#[derive(Default)]
pub struct Table {
    pub entries: Vec<u32>,
    rows: usize,
    row_len: usize,
}

impl Table {
    /// An odd number of cache lines, which spreads a column over all of the cache's sets.
    pub fn row_len(columns: usize) -> usize {
        (columns.div_ceil(Line::LANES) | 1) * Line::LANES
    }

    pub fn resize(&mut self, rows: usize, row_len: usize) {
        (self.rows, self.row_len) = (rows, row_len);
        let len = u32::try_from(row_len * rows).expect("a pool has few rows") as usize;
        if self.entries.len() < len {
            self.entries = vec![0; len];
        }
    }

    pub fn clear(&mut self) {
        self.entries[..self.rows * self.row_len].fill(0);
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u32] {
        &mut self.entries[row * self.row_len..][..self.row_len]
    }

    /// For a tree whose rows count from this one.
    pub fn increment(&mut self, first_row: usize) -> Increment<'_> {
        Increment(&mut self.entries[first_row * self.row_len..])
    }

    pub fn lookup(&self) -> Lookup<'_> {
        Lookup { entries: &self.entries, sum: 0 }
    }
}

/// Adds 1 to the entry of each fit.
pub struct Increment<'a>(&'a mut [u32]);

impl Sink for Increment<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, fits: &[u32], leaf: Leaf) {
        // Eight addresses before any store, so that no load waits to learn where a store goes.
        let (eights, rest) = fits.as_chunks::<8>();
        for fits in eights {
            let mut found = [0; 8];
            for (found, &fit) in found.iter_mut().zip(fits) {
                *found = entry::<S>(fit, leaf);
            }
            for entry in found {
                self.0[entry] = self.0[entry].wrapping_add(1);
            }
        }
        for &fit in rest {
            let entry = &mut self.0[entry::<S>(fit, leaf)];
            *entry = entry.wrapping_add(1);
        }
    }
}

/// Adds up the entry of each fit.
pub struct Lookup<'a> {
    entries: &'a [u32],
    pub sum: u128,
}

impl Sink for Lookup<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, fits: &[u32], leaf: Leaf) {
        let value = |&fit: &u32| u64::from(self.entries[entry::<S>(fit, leaf)]);
        // Most entries miss the cache. Unrolled, more of them are on their way at once.
        let (eights, rest) = fits.as_chunks::<8>();
        // One pass finds at most a few thousand fits, so 64 bits hold their sum.
        let sum: u64 = eights.iter().map(|fits| fits.iter().map(value).sum::<u64>()).sum();
        self.sum += u128::from(sum + rest.iter().map(value).sum::<u64>());
    }
}
