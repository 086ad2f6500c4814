//! The dense method's kernel: how many placements of two quarters fit together, for each pair of cells.
//!
//! With the [`tables`](super::tables) of a strip, a probe of six queens costs three loads, an AND
//! and a population count, and nothing in the loop depends on the outcome.

use std::ops::Range;
use std::slice::ChunksExactMut;

use super::sieve::{Sieve, Strip};
use super::tables::{MOST_NARROW_QUEENS, Probing, Tables, Tester};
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
        let mut strips = sieve.strips_with(sieved);
        while let Some(first) = strips.next() {
            let can_share = first.1.is_narrow && probes.rows.len() <= MOST_NARROW_QUEENS;
            match can_share.then(|| strips.next()).flatten() {
                Some(second) => self.test(backend, probes, 0..cells, [first, second]),
                None => self.test(backend, probes, 0..cells, [first]),
            }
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
        self.test(backend, probes, cells.clone(), [(0, strip)]);
        &self.counts[..cells.len()]
    }

    /// Each strip comes with the index of its line of counts.
    fn test<const STRIPS: usize>(
        &mut self,
        backend: Backend,
        probes: &Cells,
        cells: Range<usize>,
        strips: [(usize, Strip); STRIPS],
    ) {
        let counts = self.counts.chunks_exact_mut(self.strips);
        let count = CountFits { probes, cells, counts, indexes: strips.map(|(index, _)| index) };
        self.tables.test(backend, probes, strips.map(|(_, strip)| strip), count);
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

struct CountFits<'a, const STRIPS: usize> {
    probes: &'a Cells,
    cells: Range<usize>,
    /// The lines of each cell, and which of them are to be written.
    counts: ChunksExactMut<'a, Line>,
    indexes: [usize; STRIPS],
}

impl<const STRIPS: usize> Probing<STRIPS> for CountFits<'_, STRIPS> {
    #[inline(always)]
    fn run<S: Simd, const PAIRS: usize, const NARROW: bool>(
        self,
        simd: S,
        tester: Tester<STRIPS, PAIRS, NARROW>,
    ) {
        // A line is one vector or several, and each has its own tally.
        let (parts, zeros) = (Line::LANES / S::LANES, [[simd.splat(0); STRIPS]; Line::LANES]);
        let mut start = self.probes.start(self.cells.start);
        for (&end, counts) in self.probes.ends[self.cells].iter().zip(self.counts) {
            let mut totals = zeros;
            for run in self.probes.placements[start..end].chunks(S::TALLY_RUN) {
                let mut tallies = zeros;
                for probe in run {
                    for (part, tallies) in tallies[..parts].iter_mut().enumerate() {
                        tester.tally(simd, tallies, probe, part * S::LANES);
                    }
                }
                for (total, &tally) in
                    totals[..parts].as_flattened_mut().iter_mut().zip(tallies.as_flattened())
                {
                    *total = simd.add(*total, simd.tally_total(tally));
                }
            }
            for (part, totals) in totals[..parts].iter().enumerate() {
                for (&total, index) in totals.iter().zip(self.indexes) {
                    simd.store(total, &mut counts[index].0[part * S::LANES..]);
                }
            }
            start = end;
        }
    }
}
