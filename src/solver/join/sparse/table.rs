//! What becomes of a fit. One of the emptier colour is counted in a table, and one of the fuller
//! colour adds up what it finds there. That is the sum of `light · dark`, with no product taken.

use super::key::KEY_BITS;
use crate::solver::simd::Line;

/// The probe's cell above [`KEY_BITS`], and below that the other placement's number in its leaf.
pub type Fit = u32;

const MAX_LEAF: usize = 32 * Line::LANES;

/// Where the table row of each placement in a leaf starts.
pub struct RowStarts([u32; MAX_LEAF]);

impl RowStarts {
    pub fn new() -> Self {
        Self([0; _])
    }

    #[inline(always)]
    pub fn set(&mut self, rows: &[u32], table: &Table) {
        let row_len = table.row_len as u32;
        self.0.iter_mut().zip(rows).for_each(|(start, row)| *start = row * row_len);
    }

    #[inline(always)]
    fn entry(&self, fit: Fit) -> usize {
        (self.0[fit as usize % MAX_LEAF] + (fit >> KEY_BITS)) as usize
    }
}

pub trait Sink {
    fn table(&self) -> &Table;
    fn take(&mut self, fits: &[Fit], rows: &RowStarts);
}

/// The fits of the emptier colour: a row for each cell of each leader in a tree, and a column for
/// each cell of a slice.
///
/// Probes come in order of cell, so this way round a leaf keeps to the same few hundred cache
/// lines for many probes on end.
#[derive(Default)]
pub struct Table {
    entries: Vec<u32>,
    row_len: usize,
}

impl Table {
    pub fn resize(&mut self, rows: usize, columns: usize) {
        // An odd number of cache lines spreads a column over all of the cache's sets.
        self.row_len = (columns.div_ceil(Line::LANES) | 1) * Line::LANES;
        let len = u32::try_from(self.row_len * rows).expect("a pool has few rows") as usize;
        if self.entries.len() < len {
            self.entries = vec![0; len];
        }
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u32] {
        &mut self.entries[row * self.row_len..][..self.row_len]
    }
}

/// Adds 1 to the entry of each fit, in the rows from `first_row` on.
pub struct Increment<'a> {
    pub table: &'a mut Table,
    pub first_row: usize,
}

impl Sink for Increment<'_> {
    #[inline(always)]
    fn table(&self) -> &Table {
        self.table
    }

    #[inline(always)]
    fn take(&mut self, fits: &[Fit], rows: &RowStarts) {
        let row_len = self.table.row_len;
        let entries = &mut self.table.entries[self.first_row * row_len..];
        // Eight addresses before any store, so that no load waits to learn where a store goes.
        let (eights, rest) = fits.as_chunks::<8>();
        for fits in eights {
            let mut found = [0; 8];
            for (found, &fit) in found.iter_mut().zip(fits) {
                *found = rows.entry(fit);
            }
            for entry in found {
                entries[entry] = entries[entry].wrapping_add(1);
            }
        }
        for &fit in rest {
            let entry = &mut entries[rows.entry(fit)];
            *entry = entry.wrapping_add(1);
        }
    }
}

/// Adds up the entry of each fit.
pub struct Lookup<'a> {
    pub table: &'a Table,
    pub sum: u128,
}

impl Sink for Lookup<'_> {
    #[inline(always)]
    fn table(&self) -> &Table {
        self.table
    }

    #[inline(always)]
    fn take(&mut self, fits: &[Fit], rows: &RowStarts) {
        let entries = &self.table.entries[..];
        // One pass finds at most a few thousand fits, so 64 bits hold their sum.
        let mut sum = 0;
        // Most entries miss the cache. Unrolled, more of them are on their way at once.
        let (eights, rest) = fits.as_chunks::<8>();
        for fits in eights {
            for &fit in fits {
                sum += u64::from(entries[rows.entry(fit)]);
            }
        }
        for &fit in rest {
            sum += u64::from(entries[rows.entry(fit)]);
        }
        self.sum += u128::from(sum);
    }
}
