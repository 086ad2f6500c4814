//! What becomes of a fit: a light one is counted in a table, and a dark one adds up what it finds
//! there. That is the sum of `light · dark`, with no product taken.

use super::key::KEY_BITS;
use crate::solver::simd::Line;

/// The probe's cell above [`KEY_BITS`], and below that the other placement's number in its leaf.
pub type Fit = u32;

const MAX_LEAF: usize = 32 * Line::LANES;

pub trait Sink {
    /// Starts on a leaf whose placements belong to these cells.
    fn enter(&mut self, owners: &[u16]);
    fn take(&mut self, fits: &[Fit]);
}

/// A number of light fits for each `d` of a block and each `c` of a slice.
///
/// Probes come in order of `c`, so with a row for each `d`, a leaf keeps to the same few hundred
/// cache lines for many probes on end.
pub struct Table {
    entries: Vec<u32>,
    row_len: usize,
    /// Where the row of each placement in the current leaf starts.
    rows: [u32; MAX_LEAF],
}

impl Table {
    pub fn new() -> Self {
        Self { entries: Vec::new(), row_len: 0, rows: [0; MAX_LEAF] }
    }

    pub fn clear(&mut self, c_cells: usize, d_cells: usize) {
        // An odd number of cache lines spreads a column over all of the cache's sets.
        self.row_len = (c_cells.div_ceil(Line::LANES) | 1) * Line::LANES;
        self.entries.clear();
        self.entries.resize(self.row_len * d_cells, 0);
    }

    pub fn row_mut(&mut self, d: usize) -> &mut [u32] {
        &mut self.entries[d * self.row_len..][..self.row_len]
    }
}

#[inline(always)]
fn entry(rows: &[u32; MAX_LEAF], fit: Fit) -> usize {
    (rows[fit as usize % MAX_LEAF] + (fit >> KEY_BITS)) as usize
}

impl Sink for Table {
    #[inline(always)]
    fn enter(&mut self, owners: &[u16]) {
        for (row, &owner) in self.rows.iter_mut().zip(owners) {
            *row = u32::from(owner) * self.row_len as u32;
        }
    }

    #[inline(always)]
    fn take(&mut self, fits: &[Fit]) {
        let entries = &mut self.entries[..];
        // Eight addresses before any store, so that no load waits to learn where a store goes.
        let (eights, rest) = fits.as_chunks::<8>();
        for fits in eights {
            let mut found = [0; 8];
            for (found, &fit) in found.iter_mut().zip(fits) {
                *found = entry(&self.rows, fit);
            }
            for entry in found {
                entries[entry] = entries[entry].wrapping_add(1);
            }
        }
        for &fit in rest {
            let entry = &mut entries[entry(&self.rows, fit)];
            *entry = entry.wrapping_add(1);
        }
    }
}

/// Adds up the entry of each fit.
pub struct Lookup<'a> {
    pub table: &'a mut Table,
    pub sum: u128,
}

impl Sink for Lookup<'_> {
    #[inline(always)]
    fn enter(&mut self, owners: &[u16]) {
        self.table.enter(owners);
    }

    #[inline(always)]
    fn take(&mut self, fits: &[Fit]) {
        let Table { entries, rows, .. } = &*self.table;
        // One pass finds at most a few thousand fits, so 64 bits hold their sum.
        let mut sum = 0;
        let (eights, rest) = fits.as_chunks::<8>();
        for fits in eights {
            for &fit in fits {
                sum += u64::from(entries[entry(rows, fit)]);
            }
        }
        for &fit in rest {
            sum += u64::from(entries[entry(rows, fit)]);
        }
        self.sum += u128::from(sum);
    }
}
