//! The sparse method: skips most of the pairs that clash, and visits each fit.
//!
//! On a large board about one pair in a thousand fits. So the placements of one quarter are sorted
//! into a [`tree`] by the diagonals in their [`key`], whatever their cell. On its [`walk`] down the
//! tree a [`batch`] of probes thins out, and at each [`leaf`] it is tested against what is there.
//! The [`queue`] picks out each [`fit`], which names a pair of cells: an entry of the [`table`].
//!
//! The colour with fewer queens goes first, and fills the table. Its pairs fit far more often, so
//! unless its cells are large it is counted densely. The fuller colour then looks up its fits.

mod batch;
mod fit;
mod halves;
mod key;
mod leaf;
mod marks;
mod queue;
mod table;
mod tree;
mod walk;

use std::ops::Range;

use batch::{MAX_CELLS, Probes};
use halves::{EvenHalf, OddHalf, Prober, Roles, Target};
use table::Table;
use walk::Walker;

use super::cells::Cells;
use super::dense::{Fits, Sieve};
use super::method::{Block, Colour, Cut, Extent, Method, Placer};
use super::symmetry::{Lines, alike, weight};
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

    fn begin(&mut self, extent: Extent) -> Cut {
        let Tuning { dense_pairs, table_fits, sparse_kept, pooled, table_rows, .. } = self.tuning;
        let [light, dark] = [extent.light_queens, extent.dark_queens].map(most_pairs);
        self.roles.fuller = if light > dark { Colour::Light } else { Colour::Dark };
        self.roles.emptier_is_dense = light.min(dark) <= dense_pairs.min(table_fits);

        // A larger pool skips more tests, but its table is slower to look up. The more queens one
        // colour has than the other, the rarer its fits, and so the less that matters.
        let [light, dark] = extent.queens_by_colour();
        let cells_in = |placements: usize| placements.div_ceil(extent.cell_size).max(1);
        let pooled = cells_in(pooled).min(table_rows * (2 + light.abs_diff(dark) as usize) / 2);
        let (rows, columns) = self.roles.arrange(extent.c, extent.d);
        let rows = even_part(rows, pooled.min(cells_in(sparse_kept)));
        let columns = even_part(columns, cells_in(sparse_kept / 2));
        let pool = even_part(extent.leaders, pooled / rows);
        self.roles.row_len = Table::row_len(columns.min(self.tuning.slice));
        let (c, d) = self.roles.arrange(rows, columns);
        Cut { c, d, pool, pools: (cells_in(sparse_kept) / (pool * rows)).max(1) }
    }

    async fn even_half(
        &self,
        pool: &[Lines],
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> EvenHalf {
        self.roles.even_half(pool, block, placer).await
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> OddHalf {
        self.roles.odd_half(b, block, placer).await
    }

    async fn sum(
        &mut self,
        even: &EvenHalf,
        odd: &OddHalf,
        block: Block<'_>,
        pacer: &mut Pacer,
    ) -> u128 {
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
    pub fn new(n: usize, backend: Backend, tuning: Tuning) -> Self {
        let lanes = backend.lanes();
        Self {
            backend,
            tuning,
            roles: Roles { n, lanes, fuller: Colour::Dark, emptier_is_dense: false, row_len: 0 },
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
        let (rows, _) = self.roles.arrange(block.c.len(), block.d.len());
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
            self.weigh([*a, odd.prober.lines], block, slice, first_row, pacer).await;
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

    /// Multiplies each of a leader's entries by the number of choices of lines that it stands for.
    async fn weigh(
        &mut self,
        [a, b]: [Lines; 2],
        block: Block<'_>,
        slice: Range<usize>,
        first_row: usize,
        pacer: &mut Pacer,
    ) {
        let Block { c, d } = block.led_by(a);
        let (rows, columns) = self.roles.arrange(c, d);
        let mut weights = Vec::new();
        for (rows, row_set) in alike(rows, a) {
            weights.clear();
            weights.extend(columns[slice.clone()].iter().map(|&set| weight(a, b, [row_set, set])));
            for row in rows {
                let entries = self.table.row_mut(first_row + row).iter_mut();
                entries.zip(&weights).for_each(|(entry, weight)| *entry *= weight);
                pacer.spend(slice.len() / 2).await;
            }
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
