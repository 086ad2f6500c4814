//! The sparse method: skips most of the pairs that clash, and visits each fit.
//!
//! On a large board about one pair in a thousand fits. So the placements of one quarter are sorted
//! into a [`tree`] by the diagonals in their [`key`], whatever their cell. On its [`walk`] down the
//! tree a [`batch`] of probes thins out, and at each [`leaf`] it is tested against what is there.
//! The [`queue`] picks out the fits, and each names a pair of cells: an entry of the [`table`].
//!
//! The colour with fewer queens goes first, and fills the table. Its pairs fit far more often, so
//! unless its cells are large it is counted densely. The fuller colour then looks up its fits.

mod batch;
mod key;
mod leaf;
mod marks;
mod queue;
mod table;
mod tree;
mod walk;

use std::ops::Range;

use batch::MAX_CELLS;
use key::Keys;
use table::{Lookup, Table};
use tree::Tree;
use walk::{Probes, Walker};

use super::dense::{self, Matches};
use super::method::{Colour, Cut, Extent, Halves, Method, Tuning};
use super::quarter::Cells;
use super::symmetry::{below, up_to, weight};
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Line};

pub struct Sparse {
    n: usize,
    backend: Backend,
    tuning: Tuning,
    /// The colour that fills the table in this piece, and whether it is counted densely.
    emptier: Colour,
    is_dense: bool,
    walker: Walker,
    matches: Matches,
    table: Table,
}

pub enum Sieve {
    Dense(dense::Sieve),
    Tree(Tree),
}

impl Method for Sparse {
    type Sieve = Sieve;

    fn begin(&mut self, extent: Extent) -> Cut {
        let [light, dark] = [extent.light_queens, extent.dark_queens].map(most_pairs);
        self.emptier = if light <= dark { Colour::Light } else { Colour::Dark };
        self.is_dense = light.min(dark) <= self.tuning.dense_pairs.min(self.tuning.table_fits);

        // A larger tree skips more, so blocks get the memory first, and leaders what is left.
        let (kept, Extent { column_sets, cell_size, .. }) = (self.tuning.sparse_kept, extent);
        let block_side = even_part(column_sets, (kept / 2).div_ceil(cell_size));
        Cut { block_side, leaders: (kept / (block_side * cell_size)).max(1) }
    }

    async fn sieve(&self, cells: &Cells, colour: Colour, pacer: &mut Pacer) -> Sieve {
        match colour == self.emptier && self.is_dense {
            true => Sieve::Dense(dense::Sieve::new(cells, self.n, pacer).await),
            false => Sieve::Tree(Tree::new(cells, self.n, self.backend.lanes(), pacer).await),
        }
    }

    async fn sum(&mut self, halves: Halves<'_, Sieve>, pacer: &mut Pacer) -> u128 {
        let Halves { even, odd, block } = halves;
        let (light, dark) = ((&even.probes, &odd.sieve), (&odd.probes, &even.sieve));
        let ((probes, sieve), fuller) = match self.emptier {
            Colour::Light => (light, dark),
            Colour::Dark => (dark, light),
        };
        let (fuller_probes, Sieve::Tree(fuller_tree)) = fuller else {
            unreachable!("only the emptier colour is ever dense");
        };
        let (keys, fuller_keys) = (Keys::new(probes, self.n), Keys::new(fuller_probes, self.n));

        let cells = even.probes.ends.len();
        let slice_len = even_part(cells, self.tuning.slice.min(MAX_CELLS));
        let mut sum = 0;
        for first in (0..cells).step_by(slice_len) {
            let slice = first..cells.min(first + slice_len);
            let mut parts = vec![Probes::new(probes, &keys, slice.clone())];
            while let Some(part) = parts.pop() {
                self.table.clear(slice.len(), block.d.len());
                match sieve {
                    Sieve::Dense(sieve) => self.fill(probes, slice.clone(), sieve, pacer).await,
                    Sieve::Tree(tree) => {
                        let fits = self.walker.walk(&part, tree, &mut self.table, pacer).await;
                        // An entry may have overflowed. The sum is linear in these probes, so it
                        // can be taken in parts, and the fits of one probe in a cell are few enough.
                        if fits > self.tuning.table_fits && part.range.len() > 1 {
                            parts.extend(part.halved());
                            continue;
                        }
                    }
                }
                self.weigh(&halves, slice.clone(), pacer).await;
                let probes = Probes::new(fuller_probes, &fuller_keys, slice.clone());
                let mut lookup = Lookup { table: &mut self.table, sum: 0 };
                self.walker.walk(&probes, fuller_tree, &mut lookup, pacer).await;
                sum += lookup.sum;
            }
        }
        sum
    }
}

impl Sparse {
    pub fn new(n: usize, backend: Backend, tuning: Tuning) -> Self {
        Self {
            n,
            backend,
            tuning,
            emptier: Colour::Light,
            is_dense: false,
            walker: Walker::new(backend, tuning.batch),
            matches: Matches::default(),
            table: Table::new(),
        }
    }

    /// Fills the table by testing every pair.
    async fn fill(
        &mut self,
        probes: &Cells,
        slice: Range<usize>,
        sieve: &dense::Sieve,
        pacer: &mut Pacer,
    ) {
        let tests = probes.start(slice.end) - probes.start(slice.start);
        let mut owners = sieve.owners();
        for strip in sieve.strips() {
            let fits = self.matches.of_strip(self.backend, probes, slice.clone(), strip);
            for (lane, d) in (0..Line::LANES).zip(&mut owners) {
                let row = self.table.row_mut(d);
                row.iter_mut().zip(fits).for_each(|(entry, fits)| *entry += fits.0[lane]);
            }
            pacer.spend(2 * tests + 8 * slice.len() + 100).await;
        }
    }

    /// Multiplies each entry of the table by the number of choices of lines that it stands for.
    async fn weigh(&mut self, halves: &Halves<'_, Sieve>, slice: Range<usize>, pacer: &mut Pacer) {
        let (a, b, block) = (halves.even.rows, halves.odd.rows, halves.block);
        let weights = [false, true].map(|d_ties| {
            Vec::from_iter(block.c[slice.clone()].iter().map(|&c| weight(a, b, c, d_ties)))
        });
        let untied = below(block.d, a);
        // The rows after these are never both filled and read: the even half has no cell for them.
        for d in 0..up_to(block.d, a) {
            let (row, weights) = (self.table.row_mut(d), &weights[usize::from(d >= untied)]);
            row.iter_mut().zip(weights).for_each(|(entry, weight)| *entry *= weight);
            pacer.spend(slice.len() / 2).await;
        }
    }
}

/// The most pairs that two cells with these numbers of queens can have.
fn most_pairs(queens: [u32; 2]) -> u64 {
    queens.into_iter().flat_map(|queens| 1..=u64::from(queens)).fold(1, u64::saturating_mul)
}

/// The length that cuts `len` evenly into the fewest parts of at most `most`.
fn even_part(len: usize, most: usize) -> usize {
    len.div_ceil(len.div_ceil(most))
}
