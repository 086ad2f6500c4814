//! The dense method: tests every pair, and counts the fits without looking at any of them.
//!
//! [`sieve`] gives each cell lanes of its own, so in [`fits`] the population count of a lane
//! belongs to one pair of cells. This is the faster method while many pairs fit.

mod fits;
mod shares;
mod sieve;
mod tables;

pub use fits::Fits;
pub use shares::{Shares, Weights};
pub use sieve::Sieve;

use super::cells::Cells;
use super::method::{Block, Colour, Cut, Extent, Method, Placer};
use super::symmetry::{Lines, below, up_to, weight};
use super::tuning::Tuning;
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// More sets of columns than this at once would push the fits out of the L2 cache. Refit at
/// n = 18, as [`tuning`](super::tuning) describes.
const MAX_BLOCK: usize = 128;

pub struct Dense {
    n: usize,
    backend: Backend,
    kept: usize,
    light: Fits,
    dark: Fits,
}

impl Dense {
    pub fn new(n: usize, backend: Backend, tuning: Tuning) -> Self {
        let (light, dark) = Default::default();
        Self { n, backend, kept: tuning.dense_kept, light, dark }
    }

    /// The light and the dark fits, by `c` and `d`.
    pub async fn fits(&mut self, even: &Half, odd: &Half, pacer: &mut Pacer) -> [&Fits; 2] {
        let cells = even.probes.ends.len();
        self.light.count(self.backend, (&even.probes, cells), &odd.sieve, pacer).await;
        self.dark.count(self.backend, (&odd.probes, cells), &even.sieve, pacer).await;
        [&self.light, &self.dark]
    }
}

/// What one set of rows gives a block: probes of one colour, and the sieve of the other.
pub struct Half {
    pub rows: Lines,
    /// A cell for each `c`.
    pub probes: Cells,
    /// A cell for each `d`.
    sieve: Sieve,
}

impl Method for Dense {
    type EvenHalf = Half;
    type OddHalf = Half;

    fn begin(&mut self, Extent { leaders, cell_size, .. }: Extent) -> Cut {
        let affordable = self.kept / (leaders * cell_size);
        let side = (affordable / Line::LANES * Line::LANES).clamp(Line::LANES, MAX_BLOCK);
        // With large cells even the narrowest block holds too much for all leaders at once.
        Cut { c: side, d: side, pool: 1, pools: self.kept.div_ceil(side * cell_size) }
    }

    async fn even_half(&self, pool: &[Lines], block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        let a = pool[0];
        let probes = placer.even(Colour::Light, a, block).await;
        let dark = placer.even(Colour::Dark, a, block).await;
        Half { rows: a, probes, sieve: Sieve::new(&dark, self.n, &mut placer.scratch.pacer).await }
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        let probes = placer.odd(Colour::Dark, b, block).await;
        let light = placer.odd(Colour::Light, b, block).await;
        Half { rows: b, probes, sieve: Sieve::new(&light, self.n, &mut placer.scratch.pacer).await }
    }

    async fn sum(&mut self, even: &Half, odd: &Half, block: Block<'_>, pacer: &mut Pacer) -> u128 {
        if [even, odd].iter().any(|half| half.probes.placements.is_empty()) {
            return 0;
        }
        let (n, backend) = (self.n, self.backend);
        let [light, dark] = self.fits(even, odd, pacer).await;
        backend.run(Products { even, odd, block, light, dark, n })
    }
}

/// Multiplies the fits of the two colours for each `c` and `d`, and adds up.
struct Products<'a> {
    even: &'a Half,
    odd: &'a Half,
    block: Block<'a>,
    light: &'a Fits,
    dark: &'a Fits,
    n: usize,
}

impl Kernel for Products<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> u128 {
        let Self { even, odd, block, .. } = self;
        let (a, b) = (even.rows, odd.rows);
        let (untied, end) = (below(block.d, a), up_to(block.d, a));
        let mut sum = 0;
        for (cell, &c) in block.c[..up_to(block.c, a)].iter().enumerate() {
            let (light, dark) = (self.light.of(cell), self.dark.of(cell));
            // The even half has no cells past `end`, so whole lines can be taken.
            let all = dot(light, dark, self.n);
            let product = |d: usize| u128::from(light[d]) * u128::from(dark[d]);
            let tied = if untied == 0 { all } else { (untied..end).map(product).sum() };
            sum += (all - tied) * u128::from(weight(a, b, c, false));
            sum += tied * u128::from(weight(a, b, c, true));
        }
        sum
    }
}

/// The result counts distinct solutions, so it is at most n!. That fits 64 bits up to n = 20, and
/// 128 bits up to n = 34.
#[inline(always)]
fn dot(light: &[u32], dark: &[u32], n: usize) -> u128 {
    let products = light.iter().zip(dark).map(|(&light, &dark)| u64::from(light) * u64::from(dark));
    if n <= 20 { products.sum::<u64>().into() } else { products.map(u128::from).sum() }
}
