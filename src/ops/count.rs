//! How many solutions there are.

use std::sync::Arc;

use super::hints::tally_all;
use super::scope::Method;
use super::{Error, Executor, Question, Scope};
use crate::board::Size;
use crate::solver::classic::Steps;
use crate::solver::list::Subtrees;
use crate::solver::{Counter, SolutionSet};

/// Asks for the number of solutions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count(pub Scope);

/// The number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema), schema(as = Count))]
#[non_exhaustive]
pub struct Counted {
    /// The size of the board.
    pub n: Size,
    /// How many there are.
    pub count: u128,
    /// Squares that a classic algorithm tried.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub tried: Option<u64>,
    /// Queens that it placed.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub placed: Option<u64>,
}

impl Question for Count {
    type Answer = Counted;

    async fn answer(&self, executor: &Executor) -> Result<Counted, Error> {
        let n = self.0.size;
        Ok(match self.0.method.clone() {
            Method::Fast(mut set) => {
                if !set.grid().is_empty() {
                    set = executor.run(set.screened()).await;
                }
                let count = count_all(set, executor.clone()).await;
                Counted { n, count, tried: None, placed: None }
            }
            Method::Classic(algorithm) => {
                let (steps, progress) = (Steps::new(algorithm, n.get()), executor.progress.clone());
                let effort = executor.run(async move { steps.effort(&progress).await }).await;
                let (tried, placed) = (Some(effort.tried), Some(effort.placed));
                Counted { n, count: effort.solutions.into(), tried, placed }
            }
        })
    }
}

/// Asks for one shard's part of a count.
#[cfg(feature = "service")]
pub struct CountShard {
    pub set: SolutionSet,
    pub shard: crate::solver::Shard,
    pub route: crate::solver::Route,
}

#[cfg(feature = "service")]
impl Question for CountShard {
    type Answer = i128;

    async fn answer(&self, executor: &Executor) -> Result<i128, Error> {
        let Executor { backend, threads, .. } = *executor;
        let (set, shard, route) = (self.set.clone(), self.shard, self.route);
        let prepare = async move { Counter::of_shard(&set, shard, route, backend, threads).await };
        Ok(sum(&Arc::new(executor.run(prepare).await), executor).await)
    }
}

pub async fn count_all(set: SolutionSet, executor: Executor) -> u128 {
    let Executor { backend, threads, .. } = executor;
    let prepare = async move { Counter::new(&set, backend, threads).await };
    let counter = Arc::new(executor.run(prepare).await);
    counter.total(sum(&counter, &executor).await)
}

pub async fn count_each(subtrees: Subtrees, executor: Executor) -> Vec<u128> {
    match subtrees {
        Subtrees::One(set) => vec![count_all(set, executor).await],
        Subtrees::BelowTopRow(set) => tally_all(set, &executor).await.0.swap_remove(0),
    }
}

async fn sum(counter: &Arc<Counter>, executor: &Executor) -> i128 {
    let parts = executor.count_on_all_threads(counter.predicted_seconds(), |progress| {
        let counter = counter.clone();
        async move { counter.work(&progress).await }
    });
    parts.await.into_iter().sum()
}
