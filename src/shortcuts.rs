//! A function for each operation, for callers that need no [`Runner`] of their own.

use crate::board::{Position, Size, Square};
use crate::ops::{
    Advice, Advise, Checked, Count, Error, Hint, Hints, MakePuzzle, Puzzle, Question, Runner,
    Scope, Solve, TooLarge, Trace,
};
use crate::solver::classic::{Algorithm, Step};
use crate::solver::list::Batches;
use crate::solver::pace::finish;
use crate::solver::{Backend, SolutionSet};

/// Counts the completions of a position, on all cores. Takes n up to 32.
pub fn count(position: &Position) -> Result<u128, TooLarge> {
    Ok(answer(&Count(Scope::completions(position)?)).count)
}

/// Counts the solutions that differ under rotation and reflection, on all cores. Takes n up to 32.
///
/// ```
/// assert_eq!(nqueens::count_unique(nqueens::Size::new(8).unwrap()), Ok(12));
/// ```
pub fn count_unique(size: Size) -> Result<u128, TooLarge> {
    Ok(answer(&Count(Scope::unique(size)?)).count)
}

/// The completions of a position in lexicographic order, each as the column of every row's queen.
/// They are found as they are asked for, on the calling thread. Takes n up to 32.
pub fn solutions(position: &Position) -> Result<impl Iterator<Item = Vec<u32>> + use<>, TooLarge> {
    let set = SolutionSet::of(position).ok_or(TooLarge::FOR_EXHAUSTIVE)?;
    let batches = std::iter::once(set).flat_map(|set| Batches::new(&finish(set.screened()), &[]));
    let backend = Backend::fastest();
    Ok(batches.flat_map(move |batch| {
        let widen = |board: &[u8]| board.iter().copied().map(u32::from).collect();
        finish(batch.solve(backend)).iter().map(widen).collect::<Vec<_>>()
    }))
}

/// One completion of a position, or `None` if it has none. A seed picks a varied one, the same on
/// every CPU. It takes any n. A contrived position may be searched for ever,
/// unless it is given to a [`Runner`] with a deadline.
pub fn solve(position: &Position, seed: Option<u64>) -> Option<Vec<u32>> {
    finish(Solve::new(position.clone(), seed).search())
}

/// Finds the queens that attack each other or stand on blocked squares, in time linear in n.
pub fn check(position: &Position) -> Checked {
    Checked::of(position)
}

/// Counts the completions that have a queen on each square, on all cores. Takes n up to 32.
pub fn hints(position: &Position) -> Result<Hints, TooLarge> {
    Ok(answer(&Hint::new(position)?))
}

/// A position with exactly one completion. Takes n up to 32, except 2 and 3.
///
/// ```
/// let puzzle = nqueens::puzzle("4".parse()?, 7)?;
/// assert_eq!(puzzle.board, [".Q..", "....", "....", "...."]);
/// assert_eq!(puzzle.solution, [1, 3, 0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn puzzle(size: Size, seed: u64) -> Result<Puzzle, Error> {
    Runner::new().answer(&MakePuzzle::new(size, seed)?)
}

/// One next move, with its reason. The `givens` are queens that can't be taken back. Takes n up to 32.
pub fn advice(position: &Position, givens: &[Square]) -> Result<Advice, Error> {
    Runner::new().answer(&Advise::new(position.clone(), givens.to_vec())?)
}

/// The steps of a textbook search, taken as they are asked for. Takes n up to 32.
pub fn trace(size: Size, algorithm: Algorithm) -> Result<impl Iterator<Item = Step>, TooLarge> {
    Ok(Trace::new(size, algorithm)?.steps())
}

fn answer<Q: Question>(question: &Q) -> Q::Answer {
    Runner::new().answer(question).expect("the system starts a thread for each core")
}
