//! Sums `light · dark` over the pieces of a plan, making each quarter's placements as few times
//! as memory allows.

use std::sync::Mutex;

use super::dense::Dense;
use super::method::{Block, Colour, Extent, Half, Halves, Method, Tuning};
use super::pieces::{Piece, Pieces, Shard};
use super::plan::Plan;
use super::quarter::Scratch;
use super::sparse::Sparse;
use super::symmetry::{Lines, below, up_to};
use crate::solver::grid::Grid;
use crate::solver::progress::Progress;
use crate::solver::simd::Backend;

/// A count that any number of threads can work on together.
pub struct Join {
    plan: Plan,
    pieces: Mutex<Pieces>,
    cost: f64,
    backend: Backend,
    pub tuning: Tuning,
}

impl Join {
    pub async fn new(grid: &Grid, shard: Shard, backend: Backend, threads: usize) -> Self {
        let plan = Plan::new(grid).await;
        let pieces = Pieces::new(&plan.bands, shard, threads);
        let (cost, pieces) = (pieces.cost() as f64, Mutex::new(pieces));
        Self { plan, pieces, cost, backend, tuning: Tuning::FITTED }
    }

    /// Takes pieces until none is left, and returns their part of the count.
    pub async fn work(&self, progress: &Progress) -> u128 {
        let Self { ref plan, backend, tuning, .. } = *self;
        let mut dense = Worker::new(self, progress, Dense::new(plan.n, backend, tuning));
        // Made on first use, so that small boards do without its buffers.
        let mut sparse = None;
        let new_sparse = || Worker::new(self, progress, Sparse::new(plan.n, backend, tuning));
        let mut sum = 0;
        while let Some(piece) = self.take() {
            let band = &plan.bands[piece.band];
            sum += match tuning.is_sparse(&plan.families[band.family], band) {
                true => sparse.get_or_insert_with(new_sparse).piece(piece).await,
                false => dense.piece(piece).await,
            };
        }
        sum
    }

    fn take(&self) -> Option<Piece> {
        self.pieces.lock().expect("dealing does not panic").take()
    }
}

struct Worker<'a, M> {
    join: &'a Join,
    progress: &'a Progress,
    method: M,
    scratch: Scratch,
}

impl<'a, M: Method> Worker<'a, M> {
    fn new(join: &'a Join, progress: &'a Progress, method: M) -> Self {
        Self { join, progress, method, scratch: Scratch::default() }
    }

    async fn piece(&mut self, piece: Piece) -> u128 {
        let band = &self.join.plan.bands[piece.band];
        let family = &self.join.plan.families[band.family];
        let (leaders, odd_rows) = (&family.a[band.leaders.clone()], &family.b[piece.units.clone()]);
        let last = leaders[leaders.len() - 1];
        let (all_c, all_d) =
            (&family.c[..up_to(&family.c, last)], &family.d[..up_to(&family.d, last)]);

        let cut = self.method.begin(Extent {
            leaders: leaders.len(),
            column_sets: all_c.len().max(all_d.len()),
            cell_size: band.cell_size,
            light_queens: [last, odd_rows[0]].map(|rows| rows.light.count_ones()),
            dark_queens: [last, odd_rows[0]].map(|rows| rows.dark.count_ones()),
        });
        let groups = leaders.chunks(cut.leaders);
        let steps = groups.len() * all_c.len() * all_d.len() * odd_rows.len();
        let progress_per_step = piece.cost() as f64 / self.join.cost / steps as f64;

        let mut sum = 0;
        for leaders in groups {
            for c in all_c.chunks(cut.block_side) {
                for d in all_d.chunks(cut.block_side) {
                    sum += self.block(leaders, odd_rows, Block { c, d }, progress_per_step).await;
                }
            }
        }
        sum
    }

    /// Keeps the even half of each leader, and takes the odd halves past them one at a time.
    async fn block(
        &mut self,
        leaders: &[Lines],
        odd_rows: &[Lines],
        block: Block<'_>,
        progress_per_step: f64,
    ) -> u128 {
        let mut sum = 0;
        let mut even_halves = Vec::new();
        let lowest = [block.c[0], block.d[0], odd_rows[0]].map(|set| below(leaders, set));
        for &a in &leaders[lowest.into_iter().fold(0, usize::max)..] {
            even_halves.push(self.even_half(a, block).await);
        }
        for &b in odd_rows {
            let first = even_halves.partition_point(|even| even.rows.rank < b.rank);
            if first < even_halves.len() {
                let odd = &self.odd_half(b, block).await;
                for even in &even_halves[first..] {
                    sum += self.halves(Halves { even, odd, block }).await;
                }
            }
            self.progress.add(progress_per_step * (block.c.len() * block.d.len()) as f64);
        }
        sum
    }

    async fn halves(&mut self, halves: Halves<'_, M::Sieve>) -> u128 {
        if halves.even.probes.placements.is_empty() || halves.odd.probes.placements.is_empty() {
            return 0;
        }
        self.method.sum(halves, &mut self.scratch.pacer).await
    }

    async fn even_half(&mut self, a: Lines, Block { c, d }: Block<'_>) -> Half<M::Sieve> {
        let [light, dark] = &self.join.plan.quarters[0];
        let (c, d) = (&c[..up_to(c, a)], &d[..up_to(d, a)]);
        let probes = light.place(a.light, light_of(c), &mut self.scratch).await;
        let cells = dark.place(a.dark, dark_of(d), &mut self.scratch).await;
        let sieve = self.method.sieve(&cells, Colour::Dark, &mut self.scratch.pacer).await;
        Half { rows: a, probes, sieve }
    }

    async fn odd_half(&mut self, b: Lines, Block { c, d }: Block<'_>) -> Half<M::Sieve> {
        let [dark, light] = &self.join.plan.quarters[1];
        let probes = dark.place(b.dark, dark_of(c), &mut self.scratch).await;
        let cells = light.place(b.light, light_of(d), &mut self.scratch).await;
        let sieve = self.method.sieve(&cells, Colour::Light, &mut self.scratch.pacer).await;
        Half { rows: b, probes, sieve }
    }
}

fn light_of(sets: &[Lines]) -> Vec<u32> {
    sets.iter().map(|set| set.light).collect()
}

fn dark_of(sets: &[Lines]) -> Vec<u32> {
    sets.iter().map(|set| set.dark).collect()
}
