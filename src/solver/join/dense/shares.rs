//! The kernel for hints: how many solutions each probe is part of.
//!
//! ```text
//! share of a probe = Σ over the sieve's lanes:  its fits there × the weight of the two cells
//! ```

use super::sieve::Sieve;
use super::tables::{Probing, Tables, Tester};
use crate::solver::join::cells::Cells;
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// A row for each cell of the probes, with a weight for each lane of a sieve.
#[derive(Default)]
pub struct Weights {
    lines: Vec<Line>,
    strips: usize,
    /// How many of the sieve's cells have weights.
    sieved: usize,
}

impl Weights {
    /// Has `fill` write each row's weights by cell of the sieve. Other lanes weigh nothing.
    pub fn fill(
        &mut self,
        [rows, sieved]: [usize; 2],
        sieve: &Sieve,
        mut fill: impl FnMut(usize, &mut [u32]),
    ) {
        (self.strips, self.sieved) = (sieve.strips().len(), sieved);
        self.lines.clear();
        self.lines.resize(rows * self.strips, Line::default());
        for (index, row) in self.lines.chunks_exact_mut(self.strips).enumerate() {
            let (by_cell, spills) = Line::lanes_mut(row).split_at_mut(sieve.cells);
            fill(index, &mut by_cell[..sieved]);
            spills.iter_mut().zip(&sieve.spills).for_each(|(lane, &cell)| *lane = by_cell[cell]);
        }
    }

    /// The weights of one cell of the sieve.
    pub fn column(&self, cell: usize) -> impl Iterator<Item = u32> {
        Line::lanes(&self.lines).chunks_exact(self.strips * Line::LANES).map(move |row| row[cell])
    }

    fn rows(&self) -> usize {
        self.lines.len() / self.strips
    }
}

pub struct Shares {
    backend: Backend,
    lane_bits: u32,
    tables: Tables,
    /// A vector for each probe.
    sums: Vec<u32>,
}

impl Shares {
    /// No sum in a lane will take more than `lane_bits`.
    pub fn new(backend: Backend, lane_bits: u32) -> Self {
        let (tables, sums) = Default::default();
        Self { backend, lane_bits, tables, sums }
    }

    /// Adds to the share of each probe, in the cells that have weights.
    pub async fn add(
        &mut self,
        probes: &Cells,
        sieve: &Sieve,
        weights: &Weights,
        shares: &mut [u64],
        pacer: &mut Pacer,
    ) {
        let (len, lanes) = (probes.start(weights.rows()), self.backend.lanes());
        // A probe has at most one fit for each placement of the sieve. If that leaves too few bits
        // for the weights, they are taken a digit at a time.
        let bits_of = |number: u32| u32::BITS - number.leading_zeros();
        let digit_bits = self.lane_bits.saturating_sub(bits_of(sieve.placements)).clamp(1, 31);
        let all_bits = Line::lanes(&weights.lines).iter().fold(0, |all, weight| all | weight);
        for shift in (0..bits_of(all_bits)).step_by(digit_bits as usize) {
            self.sums.clear();
            self.sums.resize(len * lanes, 0);
            for (index, strip) in sieve.strips_with(weights.sieved) {
                let weights = weights.lines[index..].iter().step_by(weights.strips);
                let add = AddShares { probes, weights, shift, digit_bits, sums: &mut self.sums };
                self.tables.test(self.backend, probes, [strip], add);
                pacer.spend(3 * len + 100).await;
            }
            self.backend.run(AddLanes { sums: &self.sums, shift, shares });
        }
    }
}

struct AddShares<'a, I> {
    probes: &'a Cells,
    /// Those of the strip, for each cell of the probes.
    weights: I,
    /// Which digit of the weights to use.
    shift: u32,
    digit_bits: u32,
    sums: &'a mut [u32],
}

impl<'a, I: Iterator<Item = &'a Line>> Probing<1> for AddShares<'a, I> {
    #[inline(always)]
    fn run<S: Simd, const PAIRS: usize, const NARROW: bool>(
        self,
        simd: S,
        tester: Tester<1, PAIRS, NARROW>,
    ) {
        let (parts, digit) = (Line::LANES / S::LANES, simd.splat((1 << self.digit_bits) - 1));
        let mut sums = self.sums.chunks_exact_mut(S::LANES);
        for (cell, weights) in self.probes.ranges().zip(self.weights) {
            let digits = &mut [digit; Line::LANES][..parts];
            for (part, digit) in digits.iter_mut().enumerate() {
                let weights = simd.load(&weights.0[part * S::LANES..]);
                *digit = simd.and(*digit, simd.shift_right(weights, self.shift));
            }
            for (probe, lanes) in self.probes.placements[cell].iter().zip(&mut sums) {
                let mut sum = simd.load(lanes);
                for (part, &digit) in digits.iter().enumerate() {
                    let mut tally = [simd.splat(0)];
                    tester.tally(simd, &mut tally, probe, part * S::LANES);
                    sum = simd.add(sum, simd.multiply(simd.tally_total(tally[0]), digit));
                }
                simd.store(sum, lanes);
            }
        }
    }
}

struct AddLanes<'a> {
    sums: &'a [u32],
    shift: u32,
    shares: &'a mut [u64],
}

impl Kernel for AddLanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        for (share, lanes) in self.shares.iter_mut().zip(self.sums.chunks_exact(S::LANES)) {
            *share += u64::from(lanes.iter().sum::<u32>()) << self.shift;
        }
    }
}
