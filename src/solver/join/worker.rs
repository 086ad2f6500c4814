//! Sums `light · dark` over the pieces of a plan, making each quarter's placements as few times
//! as memory allows.

use std::sync::Mutex;

use super::census::{Census, Finder, Surveying};
use super::dense::Dense;
use super::lines::{Block, Lines, below};
use super::method::Method;
use super::pieces::{Extent, Piece, Pieces};
use super::placer::Placer;
use super::plan::Plan;
use super::quarter::Scratch;
use super::schemes;
use super::sparse::{Sparse, Tallying};
use super::tuning::Tuning;
use crate::board::Symmetry;
use crate::solver::grid::Grid;
use crate::solver::progress::Progress;
use crate::solver::simd::Backend;
use crate::solver::{Shard, Tally};

/// A count that any number of threads can work on together.
pub struct Join {
    plan: Plan,
    pieces: Mutex<Pieces>,
    cost: f64,
    backend: Backend,
    pub tuning: Tuning,
    /// To check a sum: whichever method would be the quicker, a count takes the other.
    pub swaps_methods: bool,
}

impl Join {
    pub async fn new(grid: &Grid, shard: Shard, backend: Backend, threads: usize) -> Self {
        let plan = Plan::new(grid).await;
        let pieces = schemes::pieces(&plan, shard).await;
        Self::of_pieces(plan, pieces, backend, threads)
    }

    /// For seeded samples, whose numbering uses the symmetries of the empty board alone.
    pub async fn numbered(grid: &Grid, backend: Backend, threads: usize) -> Self {
        let symmetries = if grid.is_empty() { &Symmetry::ALL[..] } else { &[Symmetry::IDENTITY] };
        let plan = Plan::with_symmetries(grid, symmetries.to_vec()).await;
        let pieces = schemes::pieces(&plan, Shard::WHOLE).await;
        Self::of_pieces(plan, pieces, backend, threads)
    }

    pub(super) fn of_pieces(
        plan: Plan,
        pieces: Vec<Piece>,
        backend: Backend,
        threads: usize,
    ) -> Self {
        let pieces = Pieces::new(pieces, threads);
        let (cost, pieces) = (pieces.cost() as f64, Mutex::new(pieces));
        Self {
            tuning: Tuning::new(plan.n, backend),
            plan,
            pieces,
            cost,
            backend,
            swaps_methods: false,
        }
    }

    /// About how long the count takes on one thread of a Zen 5, which needs half the picoseconds
    /// that the schemes' prices give.
    pub fn predicted_seconds(&self) -> f64 {
        self.cost * 0.5e-12
    }

    /// Takes pieces until none is left, and returns their part of the count.
    pub async fn work(&self, progress: &Progress) -> u128 {
        let Self { ref plan, backend, tuning, .. } = *self;
        let mut dense = Worker::new(self, progress, self.dense());
        // Made on first use, so that small boards do without its buffers.
        let mut sparse = None;
        let new_sparse = || Worker::new(self, progress, Sparse::new(backend, tuning));
        let mut sum = 0;
        while let Some(piece) = self.take() {
            sum += match tuning.is_sparse(plan.n, &Extent::of(&piece, plan)) != self.swaps_methods {
                true => sparse.get_or_insert_with(new_sparse).piece(piece).await,
                false => dense.piece(piece).await,
            };
        }
        sum
    }

    /// Like [`Join::work`], by square. [`Join::whole_tally`] takes the sum of the results.
    pub async fn tally(&self, progress: &Progress) -> Tally {
        let method = Tallying::new(self.plan.n, self.backend, self.tuning);
        let (solutions, Tallying { mut tally, .. }) = self.work_by(method, progress).await;
        for (squares, given) in tally.0.iter_mut().zip(&self.plan.given) {
            if let Some(column) = *given {
                squares[usize::from(column)] = solutions;
            }
        }
        tally
    }

    /// One choice of lines stands for its images under these.
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.plan.symmetries
    }

    pub fn whole_tally(&self, sum: Tally) -> Tally {
        sum.symmetrised(self.symmetries())
    }

    /// Like [`Join::work`], by choice of rows.
    pub async fn survey(&self, progress: &Progress) -> Census {
        let method = Surveying { dense: self.dense(), census: Census::new() };
        self.work_by(method, progress).await.1.census
    }

    pub fn finder(&self) -> Finder<'_> {
        Finder::new(self.placer())
    }

    fn dense(&self) -> Dense {
        Dense::new(self.plan.n, self.backend, self.tuning)
    }

    fn placer(&self) -> Placer<'_> {
        Placer { plan: &self.plan, backend: self.backend, scratch: Scratch::new(self.backend) }
    }

    async fn work_by<M: Method>(&self, method: M, progress: &Progress) -> (u128, M) {
        let (mut worker, mut sum) = (Worker::new(self, progress, method), 0);
        while let Some(piece) = self.take() {
            sum += worker.piece(piece).await;
        }
        (sum, worker.method)
    }

    fn take(&self) -> Option<Piece> {
        self.pieces.lock().expect("dealing does not panic").take()
    }
}

struct Worker<'a, M> {
    join: &'a Join,
    progress: &'a Progress,
    method: M,
    placer: Placer<'a>,
}

impl<'a, M: Method> Worker<'a, M> {
    fn new(join: &'a Join, progress: &'a Progress, method: M) -> Self {
        Self { join, progress, method, placer: join.placer() }
    }

    async fn piece(&mut self, piece: Piece) -> u128 {
        let band = &piece.band;
        let family = &self.join.plan.families[band.family];
        let (leaders, odd_rows) = (&family.a[band.leaders.clone()], &family.b[piece.units.clone()]);
        let all = Block { c: &family.c[piece.c.clone()], d: &family.d[piece.d.clone()] };

        let cut = self.method.begin(Extent::of(&piece, &self.join.plan));
        let groups = leaders.chunks(cut.pool * cut.pools);
        let steps = [groups.len(), all.c.len(), all.d.len(), odd_rows.len()].map(|len| len as f64);
        let progress_per_step =
            piece.cost() as f64 / self.join.cost / steps.iter().product::<f64>();

        let mut sum = 0;
        for leaders in groups {
            for c in all.c.chunks(cut.c) {
                for d in all.d.chunks(cut.d) {
                    let progress = progress_per_step * (c.len() * d.len()) as f64;
                    sum += self.block(leaders, cut.pool, odd_rows, Block { c, d }, progress).await;
                }
            }
        }
        sum
    }

    /// Keeps the leaders' even halves, and takes the odd halves past them one at a time.
    async fn block(
        &mut self,
        leaders: &[Lines],
        pool_size: usize,
        odd_rows: &[Lines],
        block: Block<'_>,
        progress_per_unit: f64,
    ) -> u128 {
        let outranked = [block.c[0], block.d[0], odd_rows[0]].map(|set| below(leaders, set));
        let leaders = &leaders[outranked.into_iter().fold(0, usize::max)..];
        let block = leaders.last().map_or(block, |&last| block.led_by(last));
        let mut even_halves = Vec::new();
        for pool in leaders.chunks(pool_size) {
            even_halves.push(self.method.even_half(pool, block, &mut self.placer).await);
        }
        let mut sum = 0;
        for &b in odd_rows {
            let first_leader = below(leaders, b);
            if first_leader < leaders.len() {
                let odd = self.method.odd_half(b, block, &mut self.placer).await;
                for even in &mut even_halves[first_leader / pool_size..] {
                    sum += self.method.sum(even, &odd, block, &mut self.placer.scratch.pacer).await;
                }
            }
            self.progress.add(progress_per_unit);
        }
        for even in even_halves {
            self.method.retire(even, &mut self.placer.scratch.pacer).await;
        }
        sum
    }
}
