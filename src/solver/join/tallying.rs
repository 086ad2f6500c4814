//! A method that also learns how many solutions have a queen on each square.
//!
//! A placement is in as many solutions as it has fits in a cell, times the fits of the other colour
//! on the lines that are left, summed over the cells. That weighs each probe, and so each of its
//! squares. Only probes get a weight, so each quarter takes a turn as the probes.

use super::cells::Cells;
use super::dense::{Dense, Fits, Shares, Sieve, Weights};
use super::method::{Block, Colour, Cut, Extent, Method, Placer};
use super::symmetry::{Lines, MAX_WEIGHT, alike, weight};
use super::tuning::Tuning;
use crate::solver::Tally;
use crate::solver::pace::Pacer;
use crate::solver::simd::Backend;

pub struct Tallying {
    backend: Backend,
    dense: Dense,
    /// Light, then dark.
    fits: [Fits; 2],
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

impl Side {
    async fn new(cells: Cells, placer: &mut Placer<'_>) -> Self {
        Self { sieve: placer.sieve(&cells).await, cells }
    }
}

pub struct Half {
    rows: Lines,
    light: Side,
    dark: Side,
}

impl Tallying {
    pub fn new(n: usize, backend: Backend, tuning: Tuning) -> Self {
        let (fits, weights) = Default::default();
        let (dense, shares) =
            (Dense::new(n, backend, tuning), Shares::new(backend, tuning.share_bits));
        Self { backend, dense, fits, weights, shares, tally: Tally::zero(n) }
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
        let light = Side::new(placer.even(Colour::Light, a, block).await, placer).await;
        let dark = Side::new(placer.even(Colour::Dark, a, block).await, placer).await;
        Half { rows: a, light, dark }
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        let light = Side::new(placer.odd(Colour::Light, b, block).await, placer).await;
        let dark = Side::new(placer.odd(Colour::Dark, b, block).await, placer).await;
        Half { rows: b, light, dark }
    }

    async fn sum(&mut self, even: &Half, odd: &Half, block: Block<'_>, pacer: &mut Pacer) -> u128 {
        let (a, b, block) = (even.rows, odd.rows, block.led_by(even.rows));
        let Self { backend, ref mut fits, ref mut shares, ref mut tally, .. } = *self;
        // For each colour, the quarter with a cell for each `c`, and the one with a cell for each `d`.
        let colours = [[&even.light, &odd.light], [&odd.dark, &even.dark]];
        let sets = [block.c.len(), block.d.len()];
        for (fits, [by_c, by_d]) in fits.iter_mut().zip(colours) {
            fits.count(backend, &by_c.cells, &by_d.sieve, sets, pacer).await;
        }
        let ([weights, transposed], runs) = (&mut self.weights, Vec::from_iter(alike(block.d, a)));
        let mut solutions = 0;
        for (other_fits, [by_c, by_d]) in fits.iter().rev().zip(colours) {
            weights.fill(sets, &by_d.sieve, |c, row| {
                for (d, set) in &runs {
                    let weight = weight(a, b, [block.c[c], *set]);
                    scale(&other_fits.of(c)[d.clone()], weight, &mut row[d.clone()]);
                }
            });
            transposed.fill([sets[1], sets[0]], &by_c.sieve, |d, row| {
                row.iter_mut().zip(weights.column(d)).for_each(|(entry, weight)| *entry = weight);
            });
            for (probes, other, weights) in [(by_c, by_d, &*weights), (by_d, by_c, transposed)] {
                let shares = shares.of(&probes.cells, &other.sieve, weights, pacer).await;
                // Any of the four quarters gives the same sum.
                solutions = add_squares(tally, &probes.cells, shares);
            }
        }
        solutions
    }
}

fn scale(fits: &[u32], weight: u32, weighted: &mut [u32]) {
    let all_bits = fits.iter().fold(0, |all, fits| all | fits);
    assert!(all_bits <= u32::MAX / MAX_WEIGHT, "two cells have fewer than 2^28 fits");
    // A weight is a power of two.
    weighted.iter_mut().zip(fits).for_each(|(entry, fits)| *entry = fits << weight.ilog2());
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
