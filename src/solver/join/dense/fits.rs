//! The dense method's kernel: how many placements of two quarters fit together, for each pair of cells.
//!
//! With the [`tables`](super::tables) of a strip, a probe of six queens costs three loads, an AND
//! and a population count, and nothing in the loop depends on the outcome.

use std::iter::StepBy;
use std::ops::Range;
use std::slice::IterMut;

use super::sieve::{Sieve, Strip};
use super::tables::{Probing, Tables, Tester};
use crate::solver::join::cells::Cells;
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Line, Simd};

/// Fits by cell of the probes and cell of the sieve.
#[derive(Default)]
pub struct Fits {
    tables: Tables,
    /// For each cell of the probes, a line for each strip.
    counts: Vec<Line>,
    strips: usize,
}

impl Fits {
    /// Tests the first so many cells of `probes` against the first so many of `sieve`.
    pub async fn count(
        &mut self,
        backend: Backend,
        probes: &Cells,
        sieve: &Sieve,
        [cells, sieved]: [usize; 2],
        pacer: &mut Pacer,
    ) {
        self.make_room(cells, sieve.strips().len());
        for (index, strip) in sieve.strips_with(sieved) {
            let counts = self.counts[index..].iter_mut().step_by(self.strips);
            let count = CountFits { probes, cells: 0..cells, counts };
            self.tables.test(backend, probes, strip, count);
            pacer.spend(probes.ends[cells - 1] + 100).await;
        }
        self.gather_spills(cells, sieve, sieved);
    }

    /// The fits of one cell of the probes with each cell of the sieve.
    #[inline(always)]
    pub fn of(&self, cell: usize) -> &[u32] {
        Line::lanes(&self.counts[cell * self.strips..][..self.strips])
    }

    /// The part of those that is in one strip.
    #[inline(always)]
    pub fn line(&self, cell: usize, strip: usize) -> &Line {
        &self.counts[cell * self.strips + strip]
    }

    /// Tests some cells of `probes` against one strip, and returns the fits of each by lane.
    pub fn of_strip(
        &mut self,
        backend: Backend,
        probes: &Cells,
        cells: Range<usize>,
        strip: Strip,
    ) -> &[Line] {
        self.make_room(cells.len(), 1);
        let counts = &mut self.counts[..cells.len()];
        let count = CountFits { probes, cells, counts: counts.iter_mut().step_by(1) };
        self.tables.test(backend, probes, strip, count);
        counts
    }

    fn make_room(&mut self, cells: usize, strips: usize) {
        self.strips = strips;
        if self.counts.len() < cells * strips {
            self.counts.resize(cells * strips, Line::default());
        }
    }

    /// Adds the count of each spill lane to its cell's own lane.
    fn gather_spills(&mut self, cells: usize, sieve: &Sieve, sieved: usize) {
        let (counts, spills) =
            (Line::lanes_mut(&mut self.counts[..cells * self.strips]), sieve.spills_of(sieved));
        for counts in counts.chunks_exact_mut(self.strips * Line::LANES) {
            let (totals, spilt) = counts.split_at_mut(sieve.cells);
            for (&spilt, &cell) in spilt.iter().zip(spills) {
                let total = totals[cell].checked_add(spilt);
                totals[cell] = total.expect("two cells have fewer than 2^32 fits");
            }
        }
    }
}

struct CountFits<'a> {
    probes: &'a Cells,
    cells: Range<usize>,
    counts: StepBy<IterMut<'a, Line>>,
}

impl Probing for CountFits<'_> {
    #[inline(always)]
    fn run<S: Simd, const PAIRS: usize, const NARROW: bool>(
        self,
        simd: S,
        tester: Tester<PAIRS, NARROW>,
    ) {
        let mut start = self.probes.start(self.cells.start);
        for (&end, counts) in self.probes.ends[self.cells].iter().zip(self.counts) {
            let cell = &self.probes.placements[start..end];
            start = end;
            // A line is one vector or several, and each has its own tally.
            let parts = Line::LANES / S::LANES;
            let totals = &mut [simd.splat(0); Line::LANES][..parts];
            for run in cell.chunks(S::TALLY_RUN) {
                let tallies = &mut [simd.splat(0); Line::LANES][..parts];
                for probe in run {
                    for (part, tally) in tallies.iter_mut().enumerate() {
                        *tally = tester.tally(simd, *tally, probe, part * S::LANES);
                    }
                }
                for (total, &tally) in totals.iter_mut().zip(&*tallies) {
                    *total = simd.add(*total, simd.tally_total(tally));
                }
            }
            for (part, &total) in totals.iter().enumerate() {
                simd.store(total, &mut counts.0[part * S::LANES..]);
            }
        }
    }
}
