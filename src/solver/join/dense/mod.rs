//! The dense method: tests every pair, and counts the fits without looking at any of them.
//!
//! [`sieve`] gives each cell lanes of its own, so in [`fits`] the population count of a lane
//! belongs to one pair of cells. This is the faster method while many pairs fit.

mod fits;
mod products;
mod shares;
mod sieve;
mod sliding;
mod tables;

pub use fits::Fits;
pub use shares::{Shares, Weights};
pub use sieve::Sieve;
pub use sliding::SlidingDense;

use products::Products;

use super::cells::Cells;
use super::lines::{Block, Colour, Lines};
use super::method::{Cut, Method};
use super::pieces::Extent;
use super::placer::Placer;
use super::tuning::Tuning;
use crate::solver::simd::{Backend, Line};

/// More sets of columns than this at once would push the fits out of the L2 cache. Refit at
/// n = 18, as [`tuning`](super::tuning) describes.
const MAX_BLOCK: usize = 128;

pub struct Dense {
    n: usize,
    backend: Backend,
    /// The colour whose probes are on the even rows. If it is light, all probes have a cell for
    /// each `c` and all sieves for each `d`. If it is dark, it is the other way round.
    even_probes: Colour,
    /// Those of the even half's probes, and of the odd half's.
    fits: [Fits; 2],
}

/// What one set of rows gives a block: probes of one colour, and the sieve of the other.
pub struct Half {
    pub rows: Lines,
    probes: Cells,
    sieve: Sieve,
}

impl Dense {
    pub fn new(n: usize, backend: Backend) -> Self {
        Self { n, backend, even_probes: Colour::Light, fits: Default::default() }
    }
}

impl Method for Dense {
    type EvenHalf = Half;
    type OddHalf = Half;

    fn cut(&Extent { leaders, cell_size, .. }: &Extent, tuning: Tuning) -> Cut {
        let affordable = tuning.dense_kept / (leaders * cell_size);
        let side = (affordable / Line::LANES * Line::LANES).clamp(Line::LANES, MAX_BLOCK);
        // With large cells even the narrowest block holds too much for all leaders at once.
        Cut { c: side, d: side, pool: 1, pools: tuning.dense_kept.div_ceil(side * cell_size) }
    }

    fn begin(&mut self, Extent { light_queens, dark_queens, .. }: &Extent) {
        // Larger cells fill a sieve's lanes better, and smaller ones are fewer probes.
        let c_has_more = light_queens[0] + dark_queens[1] > light_queens[1] + dark_queens[0];
        self.even_probes = if c_has_more { Colour::Dark } else { Colour::Light };
    }

    async fn even_half(&self, pool: &[Lines], block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        let a = pool[0];
        let probes = placer.even(self.even_probes, a, block).await;
        let other = placer.even(self.even_probes.other(), a, block).await;
        Half { rows: a, probes, sieve: Sieve::new(&other, placer).await }
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        let probes = placer.odd(self.even_probes.other(), b, block).await;
        let other = placer.odd(self.even_probes, b, block).await;
        Half { rows: b, probes, sieve: Sieve::new(&other, placer).await }
    }

    async fn sum(
        &mut self,
        even: &mut Half,
        odd: &Half,
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> u128 {
        let pacer = &mut placer.scratch.pacer;
        let even = &*even;
        if [even, odd].iter().any(|half| half.probes.placements.is_empty()) {
            return 0;
        }
        let (n, backend, Block { c, d }) = (self.n, self.backend, block.led_by(even.rows));
        let (probed, sieved) = if self.even_probes == Colour::Light { (c, d) } else { (d, c) };
        let (fits, cells) = (&mut self.fits, [probed.len(), sieved.len()]);
        for (fits, [probing, sieved]) in fits.iter_mut().zip([[even, odd], [odd, even]]) {
            fits.count(backend, &probing.probes, &sieved.sieve, cells, pacer).await;
        }
        backend.run(Products { a: even.rows, b: odd.rows, probed, sieved, fits, n })
    }
}
