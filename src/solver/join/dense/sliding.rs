//! The dense method for a family whose rows [slide](crate::solver::join::translates). It keeps the
//! fits of both colours, and in each window counts again only the colour of the row that entered.

use super::products::Products;
use super::{Dense, Half, Sieve};
use crate::solver::join::lines::{Block, Colour, Lines};
use crate::solver::join::method::{Cut, Method};
use crate::solver::join::necklaces::untied;
use crate::solver::join::pieces::Extent;
use crate::solver::join::placer::Placer;
use crate::solver::join::translates::OddRows;
use crate::solver::join::tuning::Tuning;

/// Light has its probes on the even rows, as it does in a new [`Dense`].
pub struct SlidingDense(pub Dense);

impl Method for SlidingDense {
    /// For each rotation of the leader.
    type EvenHalf = Vec<Half>;
    /// For each window.
    type OddHalf = Vec<Half>;

    fn cut(extent: &Extent, tuning: Tuning) -> Cut {
        // There is an even half for each rotation, and an odd half for each of twice as many windows.
        let halves = 3 * extent.rotations;
        Cut { pools: 1, ..Dense::cut(&Extent { leaders: halves, ..*extent }, tuning) }
    }

    async fn even_half(
        &self,
        pool: &[Lines],
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> Vec<Half> {
        let mut halves = Vec::new();
        for a in pool[0].rotations() {
            halves.push(self.0.even_half(&[a], block, placer).await);
        }
        halves
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Vec<Half> {
        let mut odd = OddRows::new(b, block, placer).await;
        let mut halves = Vec::new();
        loop {
            let sieve = Sieve::new(&odd.light, placer).await;
            halves.push(Half { rows: odd.b, probes: odd.dark.clone(), sieve });
            if !odd.slide(block, placer).await {
                return halves;
            }
        }
    }

    async fn sum(
        &mut self,
        rotations: &mut Vec<Half>,
        windows: &Vec<Half>,
        Block { c, d }: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> u128 {
        let Dense { n, backend, ref mut fits, .. } = self.0;
        let a = rotations[0].rows;
        let (b, divisor) = untied(a, windows[0].rows);
        let mut sum = 0;
        for first in 0..rotations.len() {
            for (window, odd) in windows.iter().enumerate() {
                let even = &rotations[(first + window.div_ceil(2)) % rotations.len()];
                let entered = if window % 2 == 0 { odd.rows.last() } else { even.rows.last() };
                let colours = [(Colour::Light, even, odd), (Colour::Dark, odd, even)];
                for (fits, (colour, probing, sieved)) in fits.iter_mut().zip(colours) {
                    if window == 0 || colour == entered {
                        let (cells, pacer) = ([c.len(), d.len()], &mut placer.scratch.pacer);
                        fits.count(backend, &probing.probes, &sieved.sieve, cells, pacer).await;
                    }
                }
                sum += backend.run(Products { a, b, probed: c, sieved: d, fits, n });
            }
        }
        sum / divisor
    }
}
