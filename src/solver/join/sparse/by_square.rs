//! Turns the shares of placements into those of squares.

use super::batch::Batch;
use super::fit::{Sink, entry, member, probe};
use super::queue::MAX_RUN;
use super::tree::Leaf;
use crate::solver::Tally;
use crate::solver::join::cells::{Cells, Placement};
use crate::solver::simd::Simd;

/// For each byte of a placement and each of its values, the solutions that have it.
pub struct ByByte([[u64; 256]; size_of::<Placement>()]);

impl ByByte {
    pub fn new() -> Box<Self> {
        Box::new(Self([[0; _]; _]))
    }

    #[inline(always)]
    pub fn add(&mut self, placement: &Placement, bytes: usize, share: u64) {
        for (sums, &value) in self.0.iter_mut().zip(placement).take(bytes) {
            sums[usize::from(value)] += share;
        }
    }

    /// Moves the sums to their squares, if the placements were among `cells`.
    pub fn empty_into(&mut self, tally: &mut Tally, cells: &Cells) {
        for (sums, rows) in self.0.iter_mut().zip(cells.rows.chunks(2)) {
            for (byte, sum) in (0..=u8::MAX).zip(&mut sums[..cells.width.pow(2)]) {
                let sum = u128::from(std::mem::take(sum));
                for (row, square) in cells.pair(rows, byte) {
                    tally.0[row.row][row.column(square)] += sum;
                }
            }
        }
    }
}

/// Gives both placements of each fit the solutions that it is part of, and counts it.
pub struct Credit<'a> {
    /// The entries of two tables.
    pub emptier_fits: &'a [u32],
    pub fuller_fits: &'a mut [u32],
    /// In the order of the tree's labels.
    pub members: &'a mut [u64],
    pub probes: &'a mut ByByte,
    pub probe_bytes: usize,
    /// The shares of the probes of one run.
    pub run: [u64; MAX_RUN],
    pub solutions: u128,
}

impl Sink for Credit<'_> {
    const GOES_BY_RUNS: bool = true;

    #[inline(always)]
    fn take<S: Simd>(&mut self, fits: &[u32], leaf: Leaf) {
        let Self { emptier_fits, ref mut fuller_fits, ref mut members, ref mut run, .. } = *self;
        let fuller_fits = &mut fuller_fits[..emptier_fits.len()];
        let members = &mut members[leaf.first..][..32 * S::LANES];
        for &fit in fits {
            let entry = entry::<S>(fit, leaf);
            let share = u64::from(emptier_fits[entry]);
            fuller_fits[entry] = fuller_fits[entry].saturating_add(1);
            members[member::<S>(fit)] += share;
            run[probe(fit)] += share;
        }
    }

    #[inline(always)]
    fn end_run(&mut self, hits: &[u32], batch: &Batch, start: usize) {
        for &hit in hits {
            let share = std::mem::take(&mut self.run[probe(hit)]);
            self.probes.add(&batch.placement(start + probe(hit)), self.probe_bytes, share);
            self.solutions += u128::from(share);
        }
    }
}
