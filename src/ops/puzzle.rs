//! A few queens that have exactly one completion.

use super::{Error, Executor, Question, TooLarge};
use crate::board::notation::draw;
use crate::board::{Size, Square};
use crate::solver::{self, construct};

/// Asks for a position with exactly one completion, which it would lose with any of its queens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MakePuzzle {
    size: Size,
    seed: u64,
}

/// A puzzle and its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Puzzle {
    /// The size of the board.
    pub n: Size,
    /// The seed that gives this puzzle again.
    pub seed: u64,
    /// The queens given, in reading order.
    pub queens: Vec<Square>,
    /// The same, as a string for each row.
    pub board: Vec<String>,
    /// The completion, as the column of each row's queen.
    pub solution: Vec<u32>,
}

impl MakePuzzle {
    /// A seed gives the same puzzle on every CPU. Takes n up to 32, except 2 and 3.
    pub fn new(size: Size, seed: u64) -> Result<Self, Error> {
        TooLarge::FOR_EXHAUSTIVE.check(size)?;
        construct(size.get()).ok_or(Error::Unsolvable(size))?;
        Ok(Self { size, seed })
    }
}

impl Question for MakePuzzle {
    type Answer = Puzzle;

    async fn answer(&self, executor: &Executor) -> Result<Puzzle, Error> {
        let Self { size, seed } = *self;
        let found = executor.run(solver::puzzle(size.get(), seed, Default::default())).await;
        let solver::Puzzle { queens, solution, .. } = found.ok_or(Error::Unsolvable(size))?;
        Ok(Puzzle { n: size, seed, board: draw(size, queens.iter().copied()), queens, solution })
    }
}
