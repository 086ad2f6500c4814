//! Counting and tallying by whichever method suits the board, shared by any number of workers.

use std::ops::{Add, Sub};
use std::sync::{Arc, Mutex};

use super::pace::finish;
use super::parts::{Method, Part, Route, with_progress};
use super::rotation::{Turn, unchanged_by};
use super::{Backend, Grid, Join, Progress, Scheme, Shard, SolutionSet, Tally};
use crate::board::Symmetry;

/// How many times as long as a count a tally takes, by the join and by listing.
const JOIN_TALLY: f64 = 3.5;
const LIST_TALLY: f64 = 1.4;

/// A count under way. Each worker calls [`Counter::work`], and their results add up to one sum.
pub struct Counter {
    parts: Vec<Part>,
    /// For a unique count, the top-row columns whose symmetric solutions are still to be added.
    symmetric: Option<Mutex<Vec<usize>>>,
    n: usize,
}

/// A tally under way, shared in the same way.
pub struct Tallier {
    parts: Vec<Part>,
    n: usize,
}

impl Tallier {
    pub async fn new(set: &SolutionSet, backend: Backend, threads: usize) -> Self {
        let slowdown = JOIN_TALLY / LIST_TALLY;
        let parts = Part::all_of(set, Scheme::Tiles, slowdown, backend, threads).await;
        Self { parts, n: set.grid().n() }
    }

    /// About how long it takes on one thread.
    pub fn predicted_seconds(&self) -> f64 {
        let slowdown = |part: &Part| {
            if matches!(part.method, Method::Join(_)) { JOIN_TALLY } else { LIST_TALLY }
        };
        self.parts.iter().map(|part| part.seconds * slowdown(part)).sum()
    }

    /// Works until nothing is left to take, and returns what this worker did of each part.
    pub async fn work(&self, progress: &Progress) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for (Part { method, .. }, ref progress) in with_progress(&self.parts, progress) {
            let mut tally = Tally::zero(self.n);
            match method {
                Method::Join(join) => tally = join.tally(progress).await,
                Method::List(batches) => batches.for_each(progress, |it| tally.add(&it)).await,
            }
            tallies.push(tally);
        }
        tallies
    }

    pub fn total(&self, by_worker: &[Vec<Tally>]) -> Tally {
        let mut total = Tally::zero(self.n);
        for (index, Part { method, is_subtracted, .. }) in self.parts.iter().enumerate() {
            let mut sum = Tally::zero(self.n);
            by_worker.iter().for_each(|tallies| sum.combine(&tallies[index], u128::add));
            if let Method::Join(join) = method {
                sum = join.whole_tally(sum);
            }
            total.combine(&sum, if *is_subtracted { u128::sub } else { u128::add });
        }
        total
    }
}

impl Counter {
    pub async fn new(set: &SolutionSet, backend: Backend, threads: usize) -> Self {
        let scheme = Scheme::for_joining(set.grid().n());
        if set.grid().is_empty() {
            return Self::of_shard(set, Shard::whole(scheme), Route::Quickest, backend, threads)
                .await;
        }
        let parts = Part::all_of(set, scheme, 1.0, backend, threads).await;
        Self { parts, symmetric: None, n: set.grid().n() }
    }

    /// Only on the empty board may the set be of unique solutions.
    pub async fn of_shard(
        set: &SolutionSet,
        shard: Shard,
        route: Route,
        backend: Backend,
        threads: usize,
    ) -> Self {
        let (n, parts) =
            (set.grid().n(), Part::of_shard(set, shard, route, backend, threads).await);
        let symmetric = set.is_unique().then(|| Mutex::new(shard.deal(0..n).collect()));
        Self { parts, symmetric, n }
    }

    /// About how long it takes on one thread.
    pub fn predicted_seconds(&self) -> f64 {
        self.parts.iter().map(|part| part.seconds).sum()
    }

    /// Works until nothing is left to take, and returns this worker's part of the sum. It may be
    /// negative if the count has a subtraction.
    pub async fn work(&self, progress: &Progress) -> i128 {
        let mut sum = 0;
        while let Some(column) = self.take_symmetric() {
            sum += self.fixed_by_symmetries(column).await.cast_signed();
        }
        for (Part { method, is_subtracted, .. }, progress) in with_progress(&self.parts, progress) {
            let found = match method {
                Method::Join(join) => join.work(&progress).await,
                Method::List(batches) => batches.count(&progress).await,
            };
            sum += if *is_subtracted { -found.cast_signed() } else { found.cast_signed() };
        }
        sum
    }

    /// The count, given the sum over all workers.
    pub fn total(&self, sum: i128) -> u128 {
        Self::classes(sum, self.symmetric.is_some()).expect("the sum is of a whole count")
    }

    /// `None` if no count of this set has this sum.
    pub fn total_of_shards(sum: i128, set: &SolutionSet) -> Option<u128> {
        // A queen and its reflection attack each other, so a mirror pairs the solutions off.
        let is_mirrored = set.grid().symmetries().into_iter().any(Symmetry::is_reflection);
        let must_be_even = is_mirrored && set.grid().n() > 1;
        Self::classes(sum, set.is_unique()).filter(|_| !must_be_even || sum % 2 == 0)
    }

    /// By Burnside's lemma, the classes are the mean number of solutions that each of the eight
    /// symmetries leaves unchanged.
    fn classes(sum: i128, unique: bool) -> Option<u128> {
        let (sum, symmetries) = (u128::try_from(sum).ok()?, if unique { 8 } else { 1 });
        sum.is_multiple_of(symmetries).then_some(sum / symmetries)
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

/// The workers that so many threads would run to count the empty board. Their results add up to the
/// count. This is for `benches/cores.rs`, which decides by itself when each of them runs.
pub fn count_workers(n: usize, threads: usize) -> Vec<impl Future<Output = u128>> {
    let (grid, shard) = (Grid::empty(n), Shard::whole(Scheme::for_joining(n)));
    let join = Arc::new(finish(Join::new(&grid, shard, Backend::fastest(), threads)));
    let worker = |join: Arc<Join>| async move { join.work(&Progress::default()).await };
    vec![join; threads].into_iter().map(worker).collect()
}
