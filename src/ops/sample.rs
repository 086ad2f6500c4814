//! Different solutions, each as likely as any other.

use std::sync::Arc;

use super::count::count_all;
use super::listing::Listing;
use super::source::Source;
use super::{Error, Executor, Question, TooLarge};
use crate::board::{Boards, Position, Size};
use crate::solver::pace::Pacer;
use crate::solver::{Draw, Join, Numbering, Round, Shard, SolutionSet, is_numbered_by_listing};

/// Asks for different completions of a position in random order, with equal chances for all. A
/// longer sample begins with the shorter one for the same seed, on every CPU.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    size: Size,
    set: SolutionSet,
    count: usize,
    seed: u64,
}

/// The answer to [`Sample`].
#[derive(Clone, Debug)]
pub struct Sampled(pub(crate) Boards);

impl Sampled {
    /// The solutions, each as the column of every row's queen.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<u32>> {
        self.0.iter().map(|board| board.iter().copied().map(u32::from).collect())
    }
}

impl Sample {
    /// The most solutions that are drawn, as all of them are held in memory.
    pub const MAX: usize = 10_000_000;

    /// Asks for `count` of them, or all if there are fewer. Takes n up to 32.
    pub fn new(position: &Position, count: usize, seed: u64) -> Result<Self, TooLarge> {
        let set = SolutionSet::of(position).ok_or(TooLarge::FOR_EXHAUSTIVE)?;
        Ok(Self { size: position.size(), set, count, seed })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// What the draw and the written answer together need.
    pub(crate) fn working_bytes(&self) -> usize {
        self.count.min(Self::MAX) * ((self.size.get() + 2).pow(2) + 200)
    }
}

impl Question for Sample {
    type Answer = Sampled;

    async fn answer(&self, executor: &Executor) -> Result<Sampled, Error> {
        let set = executor.run(self.set.clone().screened()).await;
        let is_reduced = set.grid().is_empty();
        let (solutions, numbered) = Numbered::new(set, executor).await;
        if solutions.min(self.count as u128) > Self::MAX as u128 {
            return Err(Error::SampleTooLarge);
        }
        let mut draw = Draw::new(self.size.get(), solutions, is_reduced, self.count, self.seed);
        while !draw.is_done() {
            let (round, drawn) = executor.run(async { (draw.round().await, draw) }).await;
            let round = numbered.fill(round, executor).await;
            draw = executor.run(drawn.keep(round)).await;
        }
        Ok(Sampled(draw.boards))
    }
}

/// A way from a number to its solution.
enum Numbered {
    ByListing(SolutionSet),
    ByJoin(Arc<Join>, Arc<Numbering>),
}

impl Numbered {
    /// Also returns how many solutions there are.
    async fn new(set: SolutionSet, executor: &Executor) -> (u128, Self) {
        if !set.grid().is_empty() {
            let solutions = count_all(set.clone(), executor.clone()).await;
            if solutions == 0 || is_numbered_by_listing(set.grid(), solutions) {
                return (solutions, Self::ByListing(set));
            }
        }
        let Executor { backend, threads, .. } = *executor;
        let prepare = async move { Join::new(set.grid(), Shard::WHOLE, backend, threads).await };
        let join = Arc::new(executor.run(prepare).await);
        let parts = executor.on_all_threads(|| {
            let (join, progress) = (join.clone(), executor.progress.clone());
            async move { join.survey(&progress).await }
        });
        let numbering = executor.run(Numbering::new(parts.await)).await;
        (numbering.solutions, Self::ByJoin(join, Arc::new(numbering)))
    }

    async fn fill(&self, round: Round, executor: &Executor) -> Round {
        match self {
            Self::ByListing(set) => by_listing(set, round, executor).await,
            Self::ByJoin(join, numbering) => {
                by_join(join, numbering.clone(), round, executor).await
            }
        }
    }
}

async fn by_listing(set: &SolutionSet, mut round: Round, executor: &Executor) -> Round {
    let mut listing = Listing::new(set.clone(), None, 0);
    let (mut wanted, mut number) = (round.boards.iter_mut().peekable(), 0);
    while wanted.peek().is_some() && listing.refill(executor).await {
        while let Some(listed) = listing.pop() {
            if let Some((_, board)) = wanted.next_if(|(wanted, _)| **wanted == number) {
                *board = listed.to_vec();
            }
            number += 1;
        }
    }
    round
}

async fn by_join(
    join: &Arc<Join>,
    numbering: Arc<Numbering>,
    round: Round,
    executor: &Executor,
) -> Round {
    let group = async move { (numbering.look_up(round.boards.keys().copied()).await, round) };
    let (lookup, mut round) = executor.run(group).await;
    let lookup = Arc::new(lookup);
    let parts = executor.on_all_threads(|| {
        let (lookup, join) = (lookup.clone(), join.clone());
        async move { lookup.work(&join).await }
    });
    let parts = parts.await;
    let gather = async move {
        let mut pacer = Pacer::default();
        for (number, board) in parts.into_iter().flatten() {
            round.boards.insert(number, board);
            pacer.spend(100).await;
        }
        round
    };
    executor.run(gather).await
}
