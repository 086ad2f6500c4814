//! The operations. Each is a question that can't be built invalid, and its typed answer.
//!
//! Routes, commands and the library all use these. They differ only in the [`Executor`] that runs
//! the searches.

mod advice;
mod check;
mod compare;
mod compared;
mod count;
mod error;
mod executor;
#[cfg(feature = "service")]
mod grade;
mod grader;
mod hints;
mod list;
mod listing;
mod objects;
mod picture;
mod puzzle;
mod puzzles;
mod repair;
mod replay;
mod runner;
mod sample;
mod scope;
#[cfg(feature = "service")]
mod score;
mod solve;
mod source;
mod submission;
#[cfg(test)]
mod tests;
mod trace;
mod verdict;

pub use advice::{Action, Advice, Advise, Reason};
pub use check::{Check, Checked};
pub use compare::Compare;
pub use compared::{Compared, Duplicate, InvalidBoard, Solution};
pub use count::{Count, Counted};
pub use error::{Error, TooLarge};
pub use executor::Executor;
pub use grader::{Grader, Grading};
pub use hints::{Hint, Hints};
pub use list::List;
pub use picture::Picture;
pub use puzzle::{MakePuzzle, Puzzle};
pub use puzzles::{ListedPuzzle, MakePuzzles, PuzzlePage, Puzzles, StretchKey, Stretches};
pub use repair::{Repair, Repaired, RunSummary};
pub use runner::Runner;
pub use sample::{Sample, Sampled};
pub use scope::Scope;
pub use solve::{Solve, Solved};
pub use trace::Trace;
pub use verdict::{Mistake, Verdict};
#[cfg(feature = "service")]
pub use {
    count::{CountShard, count_each},
    executor::{Scheduler, Work},
    grade::Grade,
    score::Score,
    source::{Resume, Source},
};

/// A question with one answer, to give to [`Runner::answer`].
pub trait Question: Send + Sync {
    /// What it is answered with.
    type Answer;

    #[doc(hidden)]
    fn answer(
        &self,
        executor: &Executor,
    ) -> impl Future<Output = Result<Self::Answer, Error>> + Send;
}
