//! The dense method's kernel: how many placements of two quarters fit together, for each pair of cells.
//!
//! For one strip of the sieve, a table says which of its 512 placements survive each pair of
//! queens in the other quarter. A placement of six queens then costs three loads, an AND and a
//! population count, and nothing in the loop depends on the outcome.

use std::ops::Range;

use super::sieve::{Sieve, Strip};
use crate::solver::join::quarter::{Cells, MAX_SIDE, Placement, Row};
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// The survivors of every two squares in two rows, indexed by a byte of a [`Placement`].
type PairTable = [Line; MAX_SIDE * MAX_SIDE];

/// Fits by cell of the probing quarter and lane of the sieve.
#[derive(Default)]
pub struct Fits {
    tables: Vec<PairTable>,
    /// Strip by strip, a line for each probing cell.
    counts: Vec<Line>,
    probing_cells: usize,
}

impl Fits {
    /// Tests the first `cells` cells of `probes` against all of `sieve`.
    pub async fn count(
        &mut self,
        backend: Backend,
        (probes, cells): (&Cells, usize),
        sieve: &Sieve,
        pacer: &mut Pacer,
    ) {
        let pairs = self.make_room(probes, sieve.strips().len() * cells);
        self.probing_cells = cells;
        for (strip, counts) in sieve.strips().zip(self.counts.chunks_exact_mut(cells)) {
            let tables = &mut self.tables[..pairs];
            backend.run(TestStrip { probes, first_cell: 0, strip, tables, counts });
            pacer.spend(probes.ends[cells - 1] + 100).await;
        }
    }

    /// Tests some cells of `probes` against one strip, and returns the fits of each by lane.
    pub fn of_strip(
        &mut self,
        backend: Backend,
        probes: &Cells,
        cells: Range<usize>,
        strip: Strip,
    ) -> &[Line] {
        let pairs = self.make_room(probes, cells.len());
        let (tables, counts) = (&mut self.tables[..pairs], &mut self.counts[..cells.len()]);
        backend.run(TestStrip { probes, first_cell: cells.start, strip, tables, counts });
        counts
    }

    /// Returns how many pair tables the probes need.
    fn make_room(&mut self, probes: &Cells, counts: usize) -> usize {
        let pairs = probes.rows.len().div_ceil(2).max(1);
        if self.tables.len() < pairs {
            self.tables.resize(pairs, [Line::default(); _]);
        }
        if self.counts.len() < counts {
            self.counts.resize(counts, Line::default());
        }
        pairs
    }

    /// Adds up the lanes of the first sieve cells, for one probing cell.
    #[inline(always)]
    pub fn gather(&self, cell: usize, sieve: &Sieve, totals: &mut [u64]) {
        let line = |strip: usize| &self.counts[strip * self.probing_cells + cell].0;
        let (strips, _) = totals.as_chunks_mut::<{ Line::LANES }>();
        for (strip, totals) in strips.iter_mut().enumerate() {
            *totals = line(strip).map(u64::from);
        }
        for (lane, &owner) in (sieve.cells..).zip(&sieve.spills) {
            if owner >= totals.len() {
                break;
            }
            totals[owner] += u64::from(line(lane / Line::LANES)[lane % Line::LANES]);
        }
    }
}

struct TestStrip<'a> {
    probes: &'a Cells,
    first_cell: usize,
    strip: Strip<'a>,
    tables: &'a mut [PairTable],
    counts: &'a mut [Line],
}

impl Kernel for TestStrip<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        self.fill_tables(simd);
        match self.tables.len() {
            1 => self.probe::<S, 1>(simd),
            2 => self.probe::<S, 2>(simd),
            3 => self.probe::<S, 3>(simd),
            4 => self.probe::<S, 4>(simd),
            5 => self.probe::<S, 5>(simd),
            6 => self.probe::<S, 6>(simd),
            7 => self.probe::<S, 7>(simd),
            _ => self.probe::<S, 8>(simd),
        }
    }
}

impl TestStrip<'_> {
    #[inline(always)]
    fn fill_tables<S: Simd>(&mut self, simd: S) {
        let (rows, width, strip) = (&self.probes.rows, self.probes.width, self.strip);
        self.tables[0][0] = *strip.present;
        for (table, rows) in self.tables.iter_mut().zip(rows.chunks(2)) {
            for (square, entry) in table[..width].iter_mut().enumerate() {
                *entry = survivors(simd, strip.present, strip, rows[0], square);
            }
            let Some(&second) = rows.get(1) else { continue };
            // Backwards, because the entries for square 0 overwrite the first row's own.
            for square in (0..width).rev() {
                for first in 0..width {
                    table[first + width * square] =
                        survivors(simd, &table[first], strip, second, square);
                }
            }
        }
    }

    #[inline(always)]
    fn probe<S: Simd, const PAIRS: usize>(self, simd: S) {
        let tables = &self.tables[..PAIRS];
        let mut start = self.probes.start(self.first_cell);
        for (counts, &end) in self.counts.iter_mut().zip(&self.probes.ends[self.first_cell..]) {
            let cell: &[Placement] = &self.probes.placements[start..end];
            start = end;
            // A line is one vector or several, and each has its own tally.
            let parts = Line::LANES / S::LANES;
            let totals = &mut [simd.splat(0); Line::LANES][..parts];
            for run in cell.chunks(S::TALLY_RUN) {
                let tallies = &mut [simd.splat(0); Line::LANES][..parts];
                for placement in run {
                    for (part, tally) in tallies.iter_mut().enumerate() {
                        let mut alive = simd.splat(u32::MAX);
                        for (table, &pair) in tables.iter().zip(placement) {
                            let survivors = &table[usize::from(pair)].0;
                            alive = simd.and(alive, simd.load(&survivors[part * S::LANES..]));
                        }
                        *tally = simd.tally_ones(*tally, alive);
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

/// Those of `alive` that a queen on this square does not attack.
#[inline(always)]
fn survivors<S: Simd>(simd: S, alive: &Line, strip: Strip, row: Row, square: usize) -> Line {
    let (rising, falling) =
        (&strip.rising[row.rising + square], &strip.falling[row.falling + square]);
    let mut survivors = Line::default();
    for part in 0..Line::LANES / S::LANES {
        let lane = part * S::LANES;
        let attacked = simd.or(simd.load(&rising.0[lane..]), simd.load(&falling.0[lane..]));
        simd.store(simd.and_not(simd.load(&alive.0[lane..]), attacked), &mut survivors.0[lane..]);
    }
    survivors
}
