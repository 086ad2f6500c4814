//! The kernel for hints: how many solutions each probe is part of.
//!
//! ```text
//! share of a probe = Σ over the sieve's cells:  its fits there × the weight of the two cells
//! ```

use super::sieve::Sieve;
use super::tables::{Probing, Tables, Tester};
use crate::solver::join::cells::Cells;
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Line, Simd};

/// A weight for each cell of the probes and each cell of a sieve.
#[derive(Default)]
pub struct Weights {
    entries: Vec<u32>,
    pub probe_cells: usize,
    sieve_cells: usize,
}

impl Weights {
    /// The sieve's cells beyond these weigh nothing.
    pub fn fill(
        &mut self,
        [probe_cells, sieve_cells]: [usize; 2],
        weight: impl Fn(usize, usize) -> u32,
    ) {
        (self.probe_cells, self.sieve_cells) = (probe_cells, sieve_cells);
        self.entries.clear();
        for probe_cell in 0..probe_cells {
            self.entries.extend((0..sieve_cells).map(|sieve_cell| weight(probe_cell, sieve_cell)));
        }
    }

    /// Becomes `other`, for when the probes and the sieve have changed places.
    pub fn fill_transposed(&mut self, other: &Self) {
        let Self { ref entries, probe_cells, sieve_cells } = *other;
        self.fill([sieve_cells, probe_cells], |row, column| entries[column * sieve_cells + row]);
    }

    fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.entries.chunks_exact(self.sieve_cells)
    }
}

#[derive(Default)]
pub struct Shares {
    tables: Tables,
    shares: Vec<u64>,
}

impl Shares {
    /// The share of each probe in the cells that have weights.
    pub async fn of(
        &mut self,
        backend: Backend,
        probes: &Cells,
        sieve: &Sieve,
        weights: &Weights,
        pacer: &mut Pacer,
    ) -> &[u64] {
        self.shares.clear();
        self.shares.resize(probes.start(weights.probe_cells), 0);
        let mut owners = sieve.owners();
        for strip in sieve.strips() {
            let owners = std::array::from_fn(|_| owners.next().unwrap_or(usize::MAX));
            if owners.iter().any(|&cell| cell < weights.sieve_cells) {
                let add = AddShares { probes, owners, weights, shares: &mut self.shares };
                self.tables.test(backend, probes, strip, add);
                pacer.spend(4 * self.shares.len() + 100).await;
            }
        }
        &self.shares
    }
}

struct AddShares<'a> {
    probes: &'a Cells,
    /// The cell of each lane.
    owners: [usize; Line::LANES],
    weights: &'a Weights,
    shares: &'a mut [u64],
}

impl Probing for AddShares<'_> {
    #[inline(always)]
    fn run<S: Simd, const PAIRS: usize, const NARROW: bool>(
        self,
        simd: S,
        tester: Tester<PAIRS, NARROW>,
    ) {
        for (cell, by_cell) in self.probes.ranges().zip(self.weights.rows()) {
            let mut by_lane = Line::default();
            for (weight, &owner) in by_lane.0.iter_mut().zip(&self.owners) {
                *weight = by_cell.get(owner).copied().unwrap_or(0);
            }
            let probes = self.probes.placements[cell.clone()].iter();
            for (probe, share) in probes.zip(&mut self.shares[cell]) {
                let mut fits = Line::default();
                for lane in (0..Line::LANES).step_by(S::LANES) {
                    let tally = tester.tally(simd, simd.splat(0), probe, lane);
                    simd.store(simd.tally_total(tally), &mut fits.0[lane..]);
                }
                for (fits, weight) in fits.0.into_iter().zip(by_lane.0) {
                    *share += u64::from(fits) * u64::from(weight);
                }
            }
        }
    }
}
