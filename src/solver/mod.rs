//! The searches. They know nothing of threads or time: see [`pace`] for how they are run.

pub mod classic;
mod complete;
mod construct;
mod count;
mod grid;
mod join;
pub mod list;
#[cfg(test)]
pub mod oracle;
pub mod pace;
mod progress;
mod puzzle;
mod random;
mod repair;
mod rotation;
mod simd;
mod solution_set;
mod tally;
#[cfg(test)]
mod tests;

pub use construct::construct;
pub use count::Counter;
pub use grid::Grid;
pub use join::Shard;
pub use progress::Progress;
pub use puzzle::{Puzzle, puzzle};
pub use simd::Backend;
pub use solution_set::SolutionSet;
pub use tally::Tally;

use crate::board::Position;

/// One completion of a position, or `None` if there is provably none. Only an empty board may be
/// larger than [`Grid::MAX_N`].
pub async fn solve(position: &Position, seed: Option<u64>) -> Option<Vec<u32>> {
    let n = position.size().get();
    match seed {
        _ if !position.is_empty() => complete::complete(&Grid::of(position), seed).await,
        Some(seed) => repair::repair(n, seed).await,
        None => construct(n),
    }
}
