//! The dense method: tests every pair, and counts the fits without looking at any of them.
//!
//! [`sieve`] gives each cell lanes of its own, so in [`matches`] the population count of a lane
//! belongs to one pair of cells. This is the faster method while many pairs fit.

mod matches;
mod sieve;

pub use matches::Matches;
pub use sieve::Sieve;

use super::method::{Colour, Cut, Extent, Halves, Method, Tuning};
use super::quarter::Cells;
use super::symmetry::{below, up_to, weight};
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// More sets of columns than this at once would push the matches out of the L2 cache.
const MAX_BLOCK: usize = 128;

pub struct Dense {
    n: usize,
    backend: Backend,
    kept: usize,
    light: Matches,
    dark: Matches,
}

impl Dense {
    pub fn new(n: usize, backend: Backend, tuning: Tuning) -> Self {
        let (light, dark) = Default::default();
        Self { n, backend, kept: tuning.dense_kept, light, dark }
    }
}

impl Method for Dense {
    type Sieve = Sieve;

    fn begin(&mut self, Extent { leaders, cell_size, .. }: Extent) -> Cut {
        let affordable = self.kept / (leaders * cell_size);
        let block_side = (affordable / Line::LANES * Line::LANES).clamp(Line::LANES, MAX_BLOCK);
        // With large cells even the narrowest block holds too much for all leaders at once.
        Cut { block_side, leaders: self.kept.div_ceil(block_side * cell_size) }
    }

    async fn sieve(&self, cells: &Cells, _: Colour, pacer: &mut Pacer) -> Sieve {
        Sieve::new(cells, self.n, pacer).await
    }

    async fn sum(&mut self, halves: Halves<'_, Sieve>, pacer: &mut Pacer) -> u128 {
        let Halves { even, odd, .. } = halves;
        let cells = even.probes.ends.len();
        self.light.count(self.backend, (&even.probes, cells), &odd.sieve, pacer).await;
        self.dark.count(self.backend, (&odd.probes, cells), &even.sieve, pacer).await;
        self.backend.run(Products { halves, light: &self.light, dark: &self.dark, n: self.n })
    }
}

/// Multiplies the fits of the two colours for each `c` and `d`, and adds up.
struct Products<'a> {
    halves: Halves<'a, Sieve>,
    light: &'a Matches,
    dark: &'a Matches,
    n: usize,
}

impl Kernel for Products<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> u128 {
        let Halves { even, odd, block } = self.halves;
        let (a, b) = (even.rows, odd.rows);
        let (untied, end) = (below(block.d, a), up_to(block.d, a));
        let (mut light, mut dark) = ([0; MAX_BLOCK], [0; MAX_BLOCK]);
        let padded = end.next_multiple_of(Line::LANES);
        let mut sum = 0;
        for (cell, &c) in block.c[..up_to(block.c, a)].iter().enumerate() {
            self.light.gather(cell, &odd.sieve, &mut light[..padded]);
            self.dark.gather(cell, &even.sieve, &mut dark[..padded]);
            for (d, d_ties) in [(0..untied, false), (untied..end, true)] {
                sum +=
                    dot(&light[d.clone()], &dark[d], self.n) * u128::from(weight(a, b, c, d_ties));
            }
        }
        sum
    }
}

/// The result counts distinct solutions, so it is at most n!. That fits 64 bits up to n = 20, and
/// 128 bits up to n = 34.
#[inline(always)]
fn dot(light: &[u64], dark: &[u64], n: usize) -> u128 {
    let pairs = light.iter().zip(dark);
    match n {
        ..=20 => pairs.map(|(light, dark)| light * dark).sum::<u64>().into(),
        _ => pairs.map(|(&light, &dark)| u128::from(light) * u128::from(dark)).sum(),
    }
}
