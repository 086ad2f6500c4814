//! The sparse method for a family whose rows [slide](crate::solver::join::translates). Dark is the
//! fuller colour.
//!
//! The dark fits stay the same for some windows on end. So the light fits of those windows are added
//! up, and the dark fits are visited once, in the last of them: the one whose top row is dark.
//!
//! One tree holds all rotations of the leader, and they slide side by side, each with a part of the
//! table. When `a` rotates, each hands what it has added up to the next.

use super::batch::Probes;
use super::roles::{Roles, even_part};
use super::table::Table;
use super::tree::{Members, Tree};
use super::walk::Walker;
use super::weigher::Weigher;
use crate::solver::join::dense::{Fits, Sieve};
use crate::solver::join::diagonals::Decoder;
use crate::solver::join::lines::{Block, Colour, Lines};
use crate::solver::join::method::{Cut, Method};
use crate::solver::join::necklaces::untied;
use crate::solver::join::pieces::Extent;
use crate::solver::join::placer::Placer;
use crate::solver::join::translates::OddRows;
use crate::solver::join::tuning::Tuning;
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Kernel, Simd};

pub struct SlidingSparse {
    backend: Backend,
    cell_size: usize,
    walker: Walker,
    dense_fits: Fits,
    /// The weighted light fits of the current window, by the rotation that each part began with.
    latest: Table,
    /// Their sums since the dark fits last changed, by the current rotation. An entry adds up at
    /// most 15 windows, each with a weight of at most 8 and at most (7!)² fits, so it has 32 bits.
    sums: Table,
}

pub struct EvenHalf {
    /// Each rotation of the leader, and its light placements.
    rotations: Vec<(Lines, Sieve)>,
    /// The dark placements of them all, and of those whose top row is dark.
    all: Tree,
    dark_on_top: Tree,
}

impl Method for SlidingSparse {
    type EvenHalf = EvenHalf;
    /// The placements of all windows would take too much memory, so they are made on the way.
    type OddHalf = Lines;

    fn cut(extent: &Extent, tuning: Tuning) -> Cut {
        let d = even_part(extent.d, Roles::most_rows(extent, tuning).div_ceil(extent.rotations));
        Cut { c: even_part(extent.c, tuning.slice), d, pool: 1, pools: 1 }
    }

    fn begin(&mut self, extent: &Extent) {
        self.cell_size = extent.cell_size;
    }

    async fn even_half(
        &self,
        pool: &[Lines],
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> EvenHalf {
        let expected = pool[0].rotations().count() * block.d.len() * self.cell_size;
        let [mut all, mut dark_on_top] = [expected; 2].map(Members::expecting);
        let row_len = Table::row_len(block.c.len());
        let mut rotations = Vec::new();
        for (index, a) in pool[0].rotations().enumerate() {
            let light = placer.even(Colour::Light, a, block).await;
            rotations.push((a, Sieve::new(&light, placer).await));
            let dark = placer.even(Colour::Dark, a, block).await;
            let row_start = |cell, _| (index * block.d.len() + cell) * row_len;
            all.add(&dark, row_start, placer).await;
            if a.first() == Colour::Dark {
                dark_on_top.add(&dark, row_start, placer).await;
            }
        }
        let all = Tree::new(all, placer).await;
        EvenHalf { rotations, all, dark_on_top: Tree::new(dark_on_top, placer).await }
    }

    async fn odd_half(&self, b: Lines, _: Block<'_>, _: &mut Placer<'_>) -> Lines {
        b
    }

    async fn sum(
        &mut self,
        even: &mut EvenHalf,
        &b: &Lines,
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> u128 {
        let a = even.rotations[0].0;
        let (b, divisor) = untied(a, b);
        let weigher =
            Weigher::new([a, b], block, Roles { fuller: Colour::Dark, ..Roles::default() });
        for table in [&mut self.latest, &mut self.sums] {
            table.resize(even.rotations.len() * weigher.rows, Table::row_len(weigher.columns));
        }
        let mut odd = OddRows::new(b, block, placer).await;
        let mut sum = 0;
        for window in 0.. {
            let pacer = &mut placer.scratch.pacer;
            self.add_light_fits(even, &odd, window, &weigher, pacer).await;
            if !odd.is_raised {
                sum += self.visit_dark_fits(&even.dark_on_top, &odd, pacer).await;
            } else if odd.b.first() == Colour::Dark {
                sum += self.visit_dark_fits(&even.all, &odd, pacer).await;
            }
            if !odd.slide(block, placer).await {
                break;
            }
        }
        sum / divisor
    }
}

impl SlidingSparse {
    pub fn new(backend: Backend, tuning: Tuning) -> Self {
        Self {
            backend,
            cell_size: 0,
            walker: Walker::new(backend, tuning.batch),
            dense_fits: Fits::default(),
            latest: Table::default(),
            sums: Table::default(),
        }
    }

    /// Both `a` and `b` begin with a dark last row. So the first window starts every sum afresh,
    /// and the first rotation is never handed a sum.
    async fn add_light_fits(
        &mut self,
        EvenHalf { rotations, .. }: &EvenHalf,
        odd: &OddRows,
        window: usize,
        weigher: &Weigher,
        pacer: &mut Pacer,
    ) {
        let row_len = Table::row_len(weigher.columns);
        let len = weigher.rows * row_len;
        let turns = window.div_ceil(2) % rotations.len();
        // From the last, so that a sum is handed on before it is overwritten.
        for (index, (a, sieve)) in rotations.iter().enumerate().rev() {
            let entered = if odd.is_raised { a.last() } else { odd.b.last() };
            let began_with = (index + rotations.len() - turns) % rotations.len();
            let latest = &mut self.latest.entries[began_with * len..][..len];
            if window == 0 || entered == Colour::Light {
                let cells = [weigher.rows, weigher.columns];
                self.dense_fits.count(self.backend, &odd.light, sieve, cells, pacer).await;
                self.backend.run(Weigh { fits: &self.dense_fits, weigher, latest, row_len });
            }
            let (earlier, sums) = self.sums.entries[..(index + 1) * len].split_at_mut(index * len);
            if entered == Colour::Dark {
                sums.copy_from_slice(latest);
            } else {
                if odd.is_raised {
                    sums.copy_from_slice(&earlier[earlier.len() - len..]);
                }
                sums.iter_mut().zip(latest).for_each(|(sum, fits)| *sum += *fits);
            }
            pacer.spend(len / 2).await;
        }
    }

    async fn visit_dark_fits(&mut self, tree: &Tree, odd: &OddRows, pacer: &mut Pacer) -> u128 {
        let decoder = Decoder::new(&odd.dark);
        let mut lookup = self.sums.lookup();
        let probes = Probes::new(&odd.dark, &decoder, 0..odd.dark.ends.len());
        self.walker.walk(&probes, tree, &mut lookup, pacer).await;
        lookup.sum
    }
}

/// Copies fits into rows of a table, times their weights.
struct Weigh<'a> {
    fits: &'a Fits,
    weigher: &'a Weigher,
    latest: &'a mut [u32],
    row_len: usize,
}

impl Kernel for Weigh<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let columns = self.weigher.columns;
        for (row, entries) in self.latest.chunks_exact_mut(self.row_len).enumerate() {
            entries[..columns].copy_from_slice(&self.fits.of(row)[..columns]);
            self.weigher.weigh(row, entries);
        }
    }
}
