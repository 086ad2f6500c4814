//! Counting and tallying by whichever method suits the board, shared by any number of workers.

use std::sync::Mutex;

use super::join::{Join, line_choices};
use super::list::{SharedBatches, tree_size};
use super::rotation::{Turn, unchanged_by};
use super::{Backend, Grid, Progress, Shard, SolutionSet, Tally};
use crate::board::MAX_EXHAUSTIVE_N;

/// What the join costs in nodes of a backtracking tree: to set up, and for each choice of lines.
/// To refit, time both methods on positions of n = 12 to 18 with one to four queens: where they
/// take equally long, the two sides of the comparison in [`Method::new`] should be equal.
const JOIN_SETUP: f64 = 1_000_000.0;
const JOIN_PER_CHOICE: f64 = 10.0;

/// The time of `nqueens hints 17` over that of `nqueens count 17`.
const TALLY_SLOWDOWN: f64 = 5.0;

/// A count under way. Each worker calls [`Counter::work`], and their results add up to one sum.
pub struct Counter {
    method: Method,
    /// For a unique count, the top-row columns whose symmetric solutions are still to be added.
    symmetric: Option<Mutex<Vec<usize>>>,
    n: usize,
}

/// A tally under way, shared in the same way.
pub struct Tallier {
    method: Method,
    n: usize,
}

enum Method {
    Join(Box<Join>),
    List(SharedBatches),
}

impl Method {
    /// The quicker one, if the join has `join_slowdown` times as much to do as in a count.
    async fn new(set: &SolutionSet, join_slowdown: f64, backend: Backend, threads: usize) -> Self {
        let grid = set.grid();
        let join_cost = JOIN_SETUP + join_slowdown * JOIN_PER_CHOICE * line_choices(grid) as f64;
        // The join never sees a whole board, so it cannot tell which are least of their class.
        if !set.is_unique() && (grid.is_empty() || join_cost < tree_size(grid)) {
            Self::Join(Box::new(Join::new(grid, Shard::WHOLE, backend, threads).await))
        } else {
            Self::List(SharedBatches::new(set, backend))
        }
    }
}

impl Tallier {
    pub async fn new(set: &SolutionSet, backend: Backend, threads: usize) -> Self {
        Self { method: Method::new(set, TALLY_SLOWDOWN, backend, threads).await, n: set.grid().n() }
    }

    /// Works until nothing is left to take, and returns this worker's part.
    pub async fn work(&self, progress: &Progress) -> Tally {
        match &self.method {
            Method::Join(join) => join.tally(progress).await,
            Method::List(batches) => {
                let mut tally = Tally::zero(self.n);
                batches.for_each(progress, |boards| tally.add(&boards)).await;
                tally
            }
        }
    }

    pub fn total(&self, parts: impl IntoIterator<Item = Tally>) -> Tally {
        let sum = parts.into_iter().fold(Tally::zero(self.n), Tally::merge);
        match &self.method {
            Method::Join(join) => join.whole_tally(sum),
            Method::List(_) => sum,
        }
    }
}

impl Counter {
    pub async fn new(set: &SolutionSet, backend: Backend, threads: usize) -> Self {
        let n = set.grid().n();
        if set.grid().is_empty() {
            return Self::of_shard(n, set.is_unique(), Shard::WHOLE, backend, threads).await;
        }
        Self { method: Method::new(set, 1.0, backend, threads).await, symmetric: None, n }
    }

    /// Part of the count of an empty board.
    pub async fn of_shard(
        n: usize,
        unique: bool,
        shard: Shard,
        backend: Backend,
        threads: usize,
    ) -> Self {
        assert!(n <= MAX_EXHAUSTIVE_N, "no lane has {n} bits");
        let join = Join::new(&Grid::empty(n), shard, backend, threads).await;
        let symmetric = unique.then(|| Mutex::new(shard.deal(0..n).collect()));
        Self { method: Method::Join(Box::new(join)), symmetric, n }
    }

    /// Works until nothing is left to take, and returns this worker's part of the sum.
    pub async fn work(&self, progress: &Progress) -> u128 {
        let mut sum = 0;
        while let Some(column) = self.take_symmetric() {
            sum += self.fixed_by_symmetries(column).await;
        }
        match &self.method {
            Method::Join(join) => sum += join.work(progress).await,
            Method::List(batches) => {
                batches.for_each(progress, |boards| sum += boards.len() as u128).await
            }
        }
        sum
    }

    /// The count, given the sum over all workers and shards.
    pub fn total(&self, sum: u128) -> u128 {
        Self::total_of_shards(sum, self.symmetric.is_some())
    }

    /// By Burnside's lemma, the classes are the mean number of solutions that each of the eight
    /// symmetries leaves unchanged.
    pub fn total_of_shards(sum: u128, unique: bool) -> u128 {
        if unique { sum / 8 } else { sum }
    }

    fn take_symmetric(&self) -> Option<usize> {
        self.symmetric.as_ref()?.lock().expect("popping does not panic").pop()
    }

    async fn fixed_by_symmetries(&self, column: usize) -> u128 {
        // A queen and its reflection attack each other, so the four mirrors fix only a lone queen.
        let mirrors = if self.n == 1 { 4 } else { 0 };
        let half = unchanged_by(Turn::Half, self.n, column).await;
        mirrors + half + 2 * unchanged_by(Turn::Quarter, self.n, column).await
    }
}
