//! Sums `light · dark` over the pieces of a plan, making each quarter's placements as few times
//! as memory allows.

use std::sync::{Arc, Mutex};

use super::census::{Census, Finder, Surveying};
use super::dense::{Dense, SlidingDense};
use super::lines::{Block, below};
use super::method::{Cut, Method};
use super::pieces::{Extent, Piece};
use super::placer::Placer;
use super::plan::Plan;
use super::quarter::Scratch;
use super::schemes;
use super::sparse::{SlidingSparse, Sparse, Tallying};
use super::tasks::{Task, Tasks};
use super::tuning::Tuning;
use crate::board::Symmetry;
use crate::solver::grid::Grid;
use crate::solver::progress::Progress;
use crate::solver::simd::Backend;
use crate::solver::{Scheme, Shard, Tally};

/// A count that any number of threads can work on together.
pub struct Join {
    plan: Plan,
    tasks: Mutex<Tasks>,
    cost: f64,
    backend: Backend,
    pub tuning: Tuning,
    /// To check a sum: whichever method would be the quicker, a count takes the other.
    pub swaps_methods: bool,
}

impl Join {
    pub async fn new(grid: &Grid, shard: Shard, backend: Backend, threads: usize) -> Self {
        let mut plan = Plan::new(grid).await;
        if shard.scheme == Scheme::Translates && grid.is_empty() {
            plan.slide().await;
        }
        let pieces = schemes::pieces(&plan, shard).await;
        Self::of_pieces(plan, pieces, backend, threads)
    }

    /// For seeded samples, whose numbering uses the symmetries of the empty board alone.
    pub async fn numbered(grid: &Grid, backend: Backend, threads: usize) -> Self {
        let symmetries = if grid.is_empty() { &Symmetry::ALL[..] } else { &[Symmetry::IDENTITY] };
        let plan = Plan::with_symmetries(grid, symmetries.to_vec()).await;
        let pieces = schemes::pieces(&plan, Shard::whole(Scheme::Tiles)).await;
        Self::of_pieces(plan, pieces, backend, threads)
    }

    pub(super) fn of_pieces(
        plan: Plan,
        pieces: Vec<Piece>,
        backend: Backend,
        threads: usize,
    ) -> Self {
        let cost = pieces.iter().map(Piece::cost).sum::<u128>() as f64;
        let tasks = Mutex::new(Tasks::new(pieces, cost / threads as f64));
        Self {
            tuning: Tuning::new(plan.n, backend),
            plan,
            tasks,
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

    /// Takes tasks until none is left, and returns their part of the count.
    pub async fn work(&self, progress: &Progress) -> u128 {
        let Self { backend, tuning, .. } = *self;
        let is_sparse =
            |extent: &Extent| tuning.is_sparse(self.plan.n, extent) != self.swaps_methods;
        let method_for = |extent: &Extent| (extent.rotations > 1, is_sparse(extent));
        let cut = |extent: &Extent| match method_for(extent) {
            (false, false) => Dense::cut(extent, tuning),
            (false, true) => Sparse::cut(extent, tuning),
            (true, false) => SlidingDense::cut(extent, tuning),
            (true, true) => SlidingSparse::cut(extent, tuning),
        };
        let mut worker = Worker { join: self, progress, placer: self.placer() };
        let mut sum = 0;
        while let Some(task) = self.take(cut) {
            sum += match method_for(&task.extent) {
                (false, false) => worker.run(&task, &mut self.dense()).await,
                (false, true) => worker.run(&task, &mut Sparse::new(backend, tuning)).await,
                (true, false) => worker.run(&task, &mut SlidingDense(self.dense())).await,
                (true, true) => worker.run(&task, &mut SlidingSparse::new(backend, tuning)).await,
            };
        }
        sum
    }

    /// Like [`Join::work`], by square, for a scheme that does not slide. [`Join::whole_tally`] takes the sum of the results.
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
        Dense::new(self.plan.n, self.backend)
    }

    fn placer(&self) -> Placer<'_> {
        Placer { plan: &self.plan, backend: self.backend, scratch: Scratch::new(self.backend) }
    }

    async fn work_by<M: Method>(&self, mut method: M, progress: &Progress) -> (u128, M) {
        let mut worker = Worker { join: self, progress, placer: self.placer() };
        let mut sum = 0;
        while let Some(task) = self.take(|extent| M::cut(extent, self.tuning)) {
            sum += worker.run(&task, &mut method).await;
        }
        (sum, method)
    }

    fn take(&self, largest: impl Fn(&Extent) -> Cut) -> Option<Arc<Task>> {
        self.tasks.lock().expect("dealing does not panic").take(&self.plan, largest)
    }
}

struct Worker<'a> {
    join: &'a Join,
    progress: &'a Progress,
    placer: Placer<'a>,
}

impl Worker<'_> {
    /// Keeps the leaders' even halves, and takes the odd halves past them one at a time.
    async fn run(&mut self, task: &Task, method: &mut impl Method) -> u128 {
        let family = &self.join.plan.families[task.band.family];
        let mut odd_rows = std::iter::from_fn(|| Some(family.b[task.take_unit()?])).peekable();
        let Some(&first_b) = odd_rows.peek() else { return 0 };
        let leaders = &family.a[task.band.leaders.clone()];
        let block = Block { c: &family.c[task.c.clone()], d: &family.d[task.d.clone()] };
        let outranked = [block.c[0], block.d[0], first_b].map(|set| below(leaders, set));
        let leaders = &leaders[outranked.into_iter().fold(0, usize::max)..];
        let block = leaders.last().map_or(block, |&last| block.led_by(last));

        method.begin(&task.extent);
        let mut even_halves = Vec::new();
        for pool in leaders.chunks(task.pool) {
            even_halves.push(method.even_half(pool, block, &mut self.placer).await);
        }
        let mut sum = 0;
        for b in odd_rows {
            let first_leader = below(leaders, b);
            if first_leader < leaders.len() {
                let odd = method.odd_half(b, block, &mut self.placer).await;
                for even in &mut even_halves[first_leader / task.pool..] {
                    sum += method.sum(even, &odd, block, &mut self.placer).await;
                }
            }
            self.progress.add(task.unit_cost / self.join.cost);
        }
        for even in even_halves {
            method.retire(even, &mut self.placer.scratch.pacer).await;
        }
        sum
    }
}
