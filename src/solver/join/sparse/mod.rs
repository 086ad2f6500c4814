//! The sparse method: skips most of the pairs that clash, and visits each fit.
//!
//! On a large board about one pair in a thousand fits. So the placements of one quarter are sorted
//! into a [`tree`] by the diagonals in their [`key`], whatever their cell. On its [`walk`] down the
//! tree a [`batch`] of probes thins out, and at each [`leaf`] it is tested against what is there.
//! The [`queue`] picks out each [`fit`], which names a pair of cells: an entry of the [`table`].
//!
//! The colour with fewer queens goes first, and fills the table. Its pairs fit far more often, so
//! unless its cells are large it is counted densely. The fuller colour then looks up its fits.
//! [`roles`] says which colour is which, and [`tallying`] goes on to find hints.

mod batch;
mod by_square;
mod fit;
mod halves;
mod key;
mod leaf;
mod marks;
mod queue;
mod roles;
mod sliding;
mod table;
mod tallying;
mod tree;
mod walk;
mod weigher;

use std::ops::Range;

pub use sliding::SlidingSparse;
pub use tallying::Tallying;

use batch::{MAX_CELLS, Probes};
use halves::{EvenHalf, OddHalf, Prober, Target};
use roles::{Roles, even_part};
use table::Table;
use walk::Walker;
use weigher::Weigher;

use super::cells::Cells;
use super::dense::{Fits, Sieve};
use super::lines::{Block, Lines};
use super::method::{Cut, Method};
use super::pieces::Extent;
use super::placer::Placer;
use super::tuning::Tuning;
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Line};

pub struct Sparse {
    backend: Backend,
    tuning: Tuning,
    roles: Roles,
    walker: Walker,
    dense_fits: Fits,
    table: Table,
}

/// The emptier colour's probes that are in the table at one time: one of `parts` even parts of
/// those in a slice. There is one part unless an entry might overflow.
struct Load {
    slice: Range<usize>,
    part: usize,
    parts: usize,
}

impl Method for Sparse {
    type EvenHalf = EvenHalf;
    type OddHalf = OddHalf;

    fn cut(extent: &Extent, tuning: Tuning) -> Cut {
        Roles::of(extent, tuning, usize::MAX).1
    }

    fn begin(&mut self, extent: &Extent) {
        self.roles = Roles::of(extent, self.tuning, usize::MAX).0;
    }

    async fn even_half(
        &self,
        pool: &[Lines],
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> EvenHalf {
        EvenHalf::new(pool, block, self.roles, placer).await
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> OddHalf {
        OddHalf::new(b, block, self.roles, placer).await
    }

    async fn sum(
        &mut self,
        even: &mut EvenHalf,
        odd: &OddHalf,
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> u128 {
        let pacer = &mut placer.scratch.pacer;
        let columns = even.leaders[even.leaders.len() - 1].cells.ends.len();
        let slice_len = even_part(columns, self.tuning.slice.min(MAX_CELLS));
        let slices = (0..columns).step_by(slice_len).map(|at| at..columns.min(at + slice_len));
        let mut loads = Vec::from_iter(slices.map(|slice| Load { slice, part: 0, parts: 1 }));
        let mut sum = 0;
        while let Some(load) = loads.pop() {
            if self.fill(even, odd, block, &load, pacer).await {
                let probes = Probes::new(&odd.prober.cells, &odd.prober.decoder, load.slice);
                let mut lookup = self.table.lookup();
                self.walker.walk(&probes, &even.tree, &mut lookup, pacer).await;
                sum += lookup.sum;
            } else {
                // The sum is linear in the table, so it can be taken in parts.
                let Load { slice, part, parts } = load;
                let half = |part| Load { slice: slice.clone(), part, parts: 2 * parts };
                loads.extend([half(2 * part), half(2 * part + 1)]);
            }
        }
        sum
    }
}

impl Sparse {
    pub fn new(backend: Backend, tuning: Tuning) -> Self {
        Self {
            backend,
            tuning,
            roles: Roles::default(),
            walker: Walker::new(backend, tuning.batch),
            dense_fits: Fits::default(),
            table: Table::default(),
        }
    }

    /// Fills the table with weighted fits. Returns `false` if an entry may have overflowed.
    async fn fill(
        &mut self,
        even: &EvenHalf,
        odd: &OddHalf,
        block: Block<'_>,
        load: &Load,
        pacer: &mut Pacer,
    ) -> bool {
        let (rows, columns) = self.roles.arrange(block.c, block.d);
        let (c, d) = self.roles.arrange(rows, &columns[load.slice.clone()]);
        let (sliced, rows) = (Block { c, d }, rows.len());
        self.table.resize(even.leaders.len() * rows, self.roles.row_len);
        for (index, Prober { lines: a, cells, decoder }) in even.leaders.iter().enumerate() {
            let first_row = index * rows;
            for row in first_row..first_row + rows {
                self.table.row_mut(row).fill(0);
                pacer.spend(load.slice.len() / 2).await;
            }
            let slice = load.slice.start..load.slice.end.min(cells.ends.len());
            if slice.is_empty() || a.rank < odd.prober.lines.rank {
                continue;
            }
            match &odd.target {
                Target::Sieve(sieve) => {
                    self.count_densely(cells, slice.clone(), sieve, first_row, pacer).await;
                }
                Target::Tree(tree) => {
                    let mut probes = Probes::new(cells, decoder, slice.clone());
                    probes.range = probes.part(load.part, load.parts);
                    let mut sink = self.table.increment(first_row);
                    let fits = self.walker.walk(&probes, tree, &mut sink, pacer).await;
                    // One probe is always safe: it has no more fits in a cell than the cell holds.
                    if fits > self.tuning.table_fits && probes.range.len() > 1 {
                        return false;
                    }
                }
            }
            let weigher = Weigher::new([*a, odd.prober.lines], sliced, self.roles);
            for row in 0..weigher.rows {
                weigher.weigh(row, self.table.row_mut(first_row + row));
                pacer.spend(slice.len() / 2).await;
            }
        }
        true
    }

    async fn count_densely(
        &mut self,
        probes: &Cells,
        slice: Range<usize>,
        sieve: &Sieve,
        first_row: usize,
        pacer: &mut Pacer,
    ) {
        let tests = probes.start(slice.end) - probes.start(slice.start);
        let mut owners = sieve.owners();
        for strip in sieve.strips() {
            let fits = self.dense_fits.of_strip(self.backend, probes, slice.clone(), strip);
            for (lane, cell) in (0..Line::LANES).zip(&mut owners) {
                let row = self.table.row_mut(first_row + cell);
                row.iter_mut().zip(fits).for_each(|(entry, fits)| *entry += fits.0[lane]);
            }
            pacer.spend(2 * tests + 8 * slice.len() + 100).await;
        }
    }
}
