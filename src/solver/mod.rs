//! The searches. They know nothing of threads or time: see [`pace`] for how they are run.

mod advice;
mod classes;
pub mod classic;
mod complete;
mod construct;
mod count;
mod deduction;
mod diagonals;
mod grid;
mod join;
mod large;
pub mod list;
pub mod local;
mod numbering;
#[cfg(test)]
pub mod oracle;
pub mod pace;
mod parts;
mod progress;
mod puzzle;
mod random;
mod repair;
mod rotation;
mod sample;
mod shard;
mod simd;
mod solution_set;
mod tally;
mod terms;
#[cfg(test)]
mod tests;

pub use advice::{Advice, advise};
pub use construct::construct;
pub use count::{Counter, Tallier, count_workers};
pub use deduction::Line;
pub use grid::Grid;
pub use join::Join;
pub use numbering::{Numbering, is_numbered_by_listing};
pub use parts::Route;
pub use progress::Progress;
pub use puzzle::{Difficulty, Puzzle, Puzzles, Stretch, Wanted, puzzle};
pub use sample::{Draw, Round};
pub use shard::{Scheme, Shard};
pub use simd::Backend;
pub use solution_set::SolutionSet;
pub use tally::Tally;

use crate::board::Position;

/// One completion of a position, or `None` if there is provably none. A large position that can be
/// neither completed nor refuted is searched until the future is dropped.
pub async fn solve(position: &Position, seed: Option<u64>) -> Option<Vec<u32>> {
    let n = position.size().get();
    match seed {
        None if position.is_empty() => construct(n),
        Some(seed) if position.is_empty() => repair::repair(n, seed).await,
        _ if n <= Grid::MAX_N => complete::complete(&Grid::of(position), seed).await,
        _ => large::complete(position, seed.unwrap_or(0)).await,
    }
}
