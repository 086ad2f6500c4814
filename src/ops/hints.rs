//! How many completions use each square.

use std::sync::Arc;

use super::{Error, Executor, Question, TooLarge};
use crate::board::{Position, Size};
use crate::solver::list::SharedBatches;
use crate::solver::{SolutionSet, Tally};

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
    /// The completions. 0 is a dead end.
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
        let (n, batches) = (self.size.get(), Arc::new(SharedBatches::new(&set, executor.backend)));
        let parts = executor.on_all_threads(|| {
            let (batches, progress) = (batches.clone(), executor.progress.clone());
            async move { Tally::zero(n).add(&batches, &progress).await }
        });
        let tally = parts.await.into_iter().fold(Tally::zero(n), Tally::merge);
        Ok(Hints { n: self.size, count: tally.completions(), squares: tally.0 })
    }
}
