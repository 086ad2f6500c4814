//! Puzzles: positions with exactly one completion.
//!
//! A seed gives the same puzzles for good. They follow from the random stream and from facts about
//! positions, and effort is counted in attempts, so how a fact is found out makes no difference.

mod difficulty;
mod series;
mod setter;
#[cfg(test)]
mod tests;
mod uniform;

pub use self::difficulty::Difficulty;
pub use self::series::{Puzzles, Stretch};
use self::setter::Setter;
use super::random::Random;
use super::repair::repair;
use crate::board::Square;

/// Solutions that [`puzzle`] tries before it gives up.
const ATTEMPTS: usize = 4_096;

/// A position with exactly one completion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The queens given, in reading order.
    pub queens: Vec<Square>,
    /// The completion, as each row's column.
    pub solution: Vec<u32>,
    /// What it takes to find the completion.
    pub difficulty: Difficulty,
}

/// The kind of puzzle to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wanted {
    /// Any will do if there is none.
    pub difficulty: Option<Difficulty>,
    /// Exactly this many queens. Without it, a puzzle has none to spare: with one fewer it would
    /// have several completions.
    pub givens: Option<usize>,
}

/// The puzzle of this kind for this seed, on a board of at most 32 rows. `None` if a fixed effort
/// finds none, as for the two sizes that have no solution.
pub async fn puzzle(n: usize, seed: u64, wanted: Wanted) -> Option<Puzzle> {
    let mut random = Random::new(seed);
    let mut setter = Setter::new(n, wanted);
    for _ in 0..ATTEMPTS {
        let order = random.permutation(n);
        let solution = repair(n, random.below(u32::MAX as usize) as u64).await?;
        if let Some(puzzle) = setter.set(&solution, &order).await {
            return Some(puzzle);
        }
    }
    None
}
