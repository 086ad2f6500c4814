//! Different solutions, each as likely as any other.

use std::sync::Arc;

use super::count::count_all;
use super::listing::Listing;
use super::source::Source;
use super::{Error, Executor, Question, TooLarge};
use crate::board::{Boards, Position, Size, Symmetry};
use crate::solver::pace::Pacer;
use crate::solver::{Draw, Join, Numbering, Round, SolutionSet, is_numbered_by_listing};

/// Asks for different completions of a position in random order, with equal chances for all. A
/// longer sample begins with the shorter one for the same seed, on every CPU.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    pub(crate) size: Size,
    set: SolutionSet,
    pub(crate) count: usize,
    pub(crate) seed: u64,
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
    /// The most solutions that can be asked for, as all of them are held in memory.
    pub const MAX: usize = 10_000_000;

    /// Asks for `count` of them, or all if there are fewer. Takes n up to 32.
    pub fn new(position: &Position, count: usize, seed: u64) -> Result<Self, Error> {
        if count > Self::MAX {
            return Err(Error::SampleTooLarge);
        }
        let set = SolutionSet::of(position).ok_or(TooLarge::FOR_EXHAUSTIVE)?;
        Ok(Self { size: position.size(), set, count, seed })
    }
}

impl Question for Sample {
    type Answer = Sampled;

    async fn answer(&self, executor: &Executor) -> Result<Sampled, Error> {
        let set = executor.run(self.set.clone().screened()).await;
        let (solutions, numbered) = Numbered::new(set, executor).await;
        let symmetries = match &numbered {
            Numbered::ByJoin(join, _) => join.symmetries().to_vec(),
            _ => vec![Symmetry::IDENTITY],
        };
        let mut draw = Draw::new(self.size.get(), solutions, symmetries, self.count, self.seed);
        while !draw.is_done() {
            let (round, drawn) = executor.run(async { (draw.round().await, draw) }).await;
            let round = numbered.fill(round, executor).await;
            draw = executor.run(drawn.keep(round)).await;
        }
        Ok(Sampled(draw.boards))
    }
}

/// Numbers the solutions, so that a random number can be turned into its solution.
enum Numbered {
    ByListing(SolutionSet),
    ByJoin(Arc<Join>, Arc<Numbering>),
}

impl Numbered {
    /// Also returns how many solutions there are.
    async fn new(set: SolutionSet, executor: &Executor) -> (u128, Self) {
        if !set.grid().is_empty() {
            let solutions = count_all(set.clone(), executor.without_progress()).await;
            if solutions == 0 || is_numbered_by_listing(set.grid(), solutions) {
                return (solutions, Self::ByListing(set));
            }
        }
        let Executor { backend, threads, .. } = *executor;
        let prepare = async move { Join::numbered(set.grid(), backend, threads).await };
        let join = Arc::new(executor.run(prepare).await);
        let parts = executor.count_on_all_threads(join.predicted_seconds(), |progress| {
            let join = join.clone();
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::num::NonZeroUsize;

    use proptest::prelude::*;

    use super::*;
    use crate::ops::Runner;
    use crate::solver::oracle::{completions, is_solution, positions, seeded};
    use crate::solver::{Backend, Grid};

    fn position(n: u32, queens: &str, blocked: &str) -> Position {
        Position::from_lists(Size::new(n).unwrap(), queens, "", blocked).unwrap()
    }

    fn on(threads: usize) -> Runner {
        Runner::new().threads(NonZeroUsize::new(threads).unwrap())
    }

    fn draw(runner: &Runner, position: &Position, count: usize, seed: u64) -> Vec<Vec<u32>> {
        runner.answer(&Sample::new(position, count, seed).unwrap()).unwrap().solutions().collect()
    }

    /// The last is numbered by listing, and the others by the join.
    fn of_each_kind() -> [Position; 4] {
        let kinds = [(7, "", ""), (8, "", ""), (9, "", "4:4,0:3"), (10, "3:4", "")];
        kinds.map(|(n, queens, blocked)| position(n, queens, blocked))
    }

    #[test]
    fn every_solution_is_as_likely_in_every_place() {
        const EXPECTED: usize = 12;
        let mut ways = Vec::new();
        for position in of_each_kind() {
            let all = completions(&position);
            ways.push(is_numbered_by_listing(&Grid::of(&position), all.len() as u128));
            let mut tallies = [(); 3].map(|()| BTreeMap::from_iter(all.iter().map(|one| (one, 0))));
            for seed in 0..EXPECTED * all.len() {
                for (tally, board) in
                    tallies.iter_mut().zip(draw(&on(1), &position, 3, seed as u64))
                {
                    *tally.get_mut(&board).unwrap() += 1;
                }
            }
            for tally in tallies {
                let squares: usize =
                    tally.values().map(|&times| EXPECTED.abs_diff(times).pow(2)).sum();
                // Chi-square has a mean of its degrees of freedom, and twice that as its variance.
                let (chi_square, degrees) =
                    (squares as f64 / EXPECTED as f64, all.len() as f64 - 1.0);
                assert!(
                    (chi_square - degrees).abs() < 4.0 * (2.0 * degrees).sqrt(),
                    "{chi_square}"
                );
            }
        }
        assert_eq!(ways, [false, false, false, true]);
    }

    #[test]
    fn a_large_enough_sample_is_every_solution() {
        for n in 1..=11 {
            let empty = position(n, "", "");
            let mut drawn = draw(&on(2), &empty, Sample::MAX, 1);
            drawn.sort();
            assert_eq!(drawn, completions(&empty));
        }
    }

    #[test]
    fn a_seed_gives_the_same_on_every_back_end_and_any_threads() {
        let larger = [position(15, "", ""), position(16, "", ""), position(17, "5:5,8:0", "1:3")];
        for position in of_each_kind().into_iter().chain(larger) {
            let longer = draw(&on(1), &position, 60, 7);
            assert!(longer.iter().all(|board| is_solution(board)));
            for (backend, threads) in Backend::available().zip([3, 2].into_iter().cycle()) {
                assert_eq!(draw(&on(threads).backend(backend), &position, 25, 7), longer[..25]);
            }
        }
    }

    /// Users rely on a seed giving the same sample in every release.
    #[test]
    fn seeds_keep_their_meaning() {
        let [.., by_join, by_listing] = of_each_kind();
        let positions =
            [position(8, "", ""), position(17, "", ""), position(18, "", ""), by_join, by_listing];
        let first = positions.map(|position| format!("{:?}", draw(&on(2), &position, 1, 7)[0]));
        let pinned = [
            "[5, 7, 1, 3, 0, 6, 4, 2]",
            "[13, 15, 6, 8, 11, 7, 0, 3, 1, 10, 16, 14, 2, 4, 9, 12, 5]",
            "[13, 1, 8, 4, 15, 12, 3, 16, 7, 11, 6, 0, 2, 5, 17, 9, 14, 10]",
            "[2, 6, 1, 3, 7, 0, 4, 8, 5]",
            "[3, 7, 2, 4, 8, 0, 5, 9, 1, 6]",
        ];
        assert_eq!(first, pinned);
    }

    #[test]
    fn a_sample_too_large_to_hold_is_refused() {
        let sample = Sample::new(&position(16, "", ""), Sample::MAX + 1, 0);
        assert_eq!(sample, Err(Error::SampleTooLarge));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn positions_give_the_oracles_solutions(position in positions(10), seed: u64) {
            let mut drawn = draw(&on(1), &position, 1_000, seed);
            drawn.sort();
            prop_assert_eq!(drawn, completions(&position));
        }
    }
}
