//! A method that also learns how many solutions have a queen on each square.
//!
//! A placement is in as many solutions as it has fits in a cell, times the fits of the other colour
//! on the lines that are left, summed over the cells. That weighs each probe, and so each of its
//! squares. Only probes get a weight, so each quarter takes a turn as the probes.

use super::cells::Cells;
use super::dense::{Dense, Fits, Shares, Sieve, Weights};
use super::method::{Block, Colour, Cut, Extent, Method, Placer};
use super::symmetry::{Lines, weight};
use crate::solver::Tally;
use crate::solver::pace::Pacer;
use crate::solver::simd::Backend;

pub struct Tallying {
    n: usize,
    backend: Backend,
    dense: Dense,
    light: Fits,
    dark: Fits,
    /// By `c` and `d`, and by `d` and `c`.
    weights: [Weights; 2],
    shares: Shares,
    /// The free queens of the solutions visited, each as often as its choice of lines weighs.
    pub tally: Tally,
}

/// One quarter of a block, ready for either role.
struct Side {
    cells: Cells,
    sieve: Sieve,
}

pub struct Half {
    rows: Lines,
    light: Side,
    dark: Side,
}

impl Tallying {
    pub fn new(n: usize, backend: Backend, dense: Dense) -> Self {
        let (light, dark, weights, shares) = Default::default();
        Self { n, backend, dense, light, dark, weights, shares, tally: Tally::zero(n) }
    }

    async fn side(&self, cells: Cells, placer: &mut Placer<'_>) -> Side {
        Side { sieve: Sieve::new(&cells, self.n, &mut placer.scratch.pacer).await, cells }
    }

    /// Tallies the two quarters of one colour, by the weights in `self.weights[0]`.
    async fn tally_colour(&mut self, by_c: &Side, by_d: &Side, pacer: &mut Pacer) -> u128 {
        let [weights, transposed] = &mut self.weights;
        transposed.fill_transposed(weights);
        let mut solutions = 0;
        for (probes, other, weights) in [(by_c, by_d, weights), (by_d, by_c, transposed)] {
            let shares = self.shares.of(self.backend, &probes.cells, &other.sieve, weights, pacer);
            solutions = add_squares(&mut self.tally, &probes.cells, shares.await);
        }
        solutions
    }
}

impl Method for Tallying {
    type EvenHalf = Half;
    type OddHalf = Half;

    fn begin(&mut self, extent: Extent) -> Cut {
        self.dense.begin(extent)
    }

    async fn even_half(&self, pool: &[Lines], block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        let a = pool[0];
        let light = self.side(placer.even(Colour::Light, a, block).await, placer).await;
        let dark = self.side(placer.even(Colour::Dark, a, block).await, placer).await;
        Half { rows: a, light, dark }
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        let light = self.side(placer.odd(Colour::Light, b, block).await, placer).await;
        let dark = self.side(placer.odd(Colour::Dark, b, block).await, placer).await;
        Half { rows: b, light, dark }
    }

    async fn sum(&mut self, even: &Half, odd: &Half, block: Block<'_>, pacer: &mut Pacer) -> u128 {
        let (a, b, block) = (even.rows, odd.rows, block.led_by(even.rows));
        let sets = [block.c.len(), block.d.len()];
        self.light.count(self.backend, (&even.light.cells, sets[0]), &odd.light.sieve, pacer).await;
        self.dark.count(self.backend, (&odd.dark.cells, sets[0]), &even.dark.sieve, pacer).await;
        let weighted = |fits: &Fits, c: usize, d: usize| {
            let weight = weight(a, b, block.c[c], block.d[d].rank == a.rank);
            fits.of(c)[d].checked_mul(weight).expect("two cells have fewer than 2^28 fits")
        };

        self.weights[0].fill(sets, |c, d| weighted(&self.dark, c, d));
        self.tally_colour(&even.light, &odd.light, pacer).await;
        self.weights[0].fill(sets, |c, d| weighted(&self.light, c, d));
        self.tally_colour(&odd.dark, &even.dark, pacer).await
    }
}

/// Adds each probe's share to its squares, and returns the sum of the shares.
fn add_squares(tally: &mut Tally, probes: &Cells, shares: &[u64]) -> u128 {
    let squares = probes.squares_by_byte();
    for (pair, rows) in probes.rows.chunks(2).enumerate() {
        let mut by_byte = [0; 256];
        for (probe, share) in probes.placements.iter().zip(shares) {
            by_byte[usize::from(probe[pair])] += share;
        }
        for (squares, &solutions) in squares.iter().zip(&by_byte[..probes.width.pow(2)]) {
            for (row, &square) in rows.iter().zip(squares) {
                tally.0[row.row][row.column(square)] += u128::from(solutions);
            }
        }
    }
    shares.iter().sum::<u64>().into()
}
