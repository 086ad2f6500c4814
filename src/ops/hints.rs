//! How many completions use each square.

use std::sync::Arc;

use super::{Error, Executor, Question, TooLarge};
use crate::board::{Position, Size};
use crate::solver::{SolutionSet, Tallier, Tally};

/// Asks how many completions of a position have a queen on each square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    size: Size,
    set: SolutionSet,
}

/// The completions of a position, by square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hints {
    /// The size of the board.
    pub n: Size,
    /// How many completions there are. With 0, the position is a dead end.
    pub count: u64,
    /// By row and column, how many completions have a queen there.
    pub squares: Vec<Vec<u64>>,
}

impl Hint {
    /// Takes n up to 32.
    pub fn new(position: &Position) -> Result<Self, TooLarge> {
        let set = SolutionSet::of(position).ok_or(TooLarge::FOR_EXHAUSTIVE)?;
        Ok(Self { size: position.size(), set })
    }
}

impl Question for Hint {
    type Answer = Hints;

    async fn answer(&self, executor: &Executor) -> Result<Hints, Error> {
        let set = executor.run(self.set.clone().screened()).await;
        let tally = tally_all(set, executor).await;
        // A count passes 64 bits only from n = 29, and such a tally would take centuries.
        let narrow = |count: u128| u64::try_from(count).expect("a finished tally fits 64 bits");
        let squares = tally.0.iter().map(|row| row.iter().copied().map(narrow).collect()).collect();
        Ok(Hints { n: self.size, count: narrow(tally.solutions()), squares })
    }
}

pub async fn tally_all(set: SolutionSet, executor: &Executor) -> Tally {
    let Executor { backend, threads, .. } = *executor;
    let prepare = async move { Tallier::new(&set, backend, threads).await };
    let tallier = Arc::new(executor.run(prepare).await);
    let parts = executor.count_on_all_threads(tallier.predicted_seconds(), |progress| {
        let tallier = tallier.clone();
        async move { tallier.work(&progress).await }
    });
    tallier.total(&parts.await)
}
