//! The solver behind the `nqueens` service, for use from Rust.
//!
//! ```
//! use nqueens::{Position, Size};
//!
//! // Franz Nauck's puzzle of 1850.
//! let position = Position::read(Size::new(8).unwrap(), b"
//!     . . . . . . . .
//!     . . . . . . . .
//!     . . . . . . . .
//!     . . . Q . . . .
//!     . Q . . . . . .
//!     . . . . . . . .
//!     . . . . . . . .
//!     . . . . . . . .
//! ")?;
//! assert_eq!(nqueens::count(&position)?, 2);
//! assert_eq!(nqueens::solutions(&position)?.next(), Some(vec![4, 0, 7, 3, 1, 6, 2, 5]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! These functions block until they have their answer.

mod board;
#[doc(hidden)]
pub mod cli;
mod config;
mod engine;
mod http;
mod shards;
mod solver;

pub use board::{Position, PositionError, Size, Square};
use solver::list::Batches;
use solver::pace::finish;
use solver::{Backend, Count, Grid, Progress, Search};

/// The board is larger than a function can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("n must be at most {max}")]
#[non_exhaustive]
pub struct TooLarge {
    /// The largest size that it takes.
    pub max: Size,
}

/// Counts the completions of a position, on all cores. Takes n up to 32.
pub fn count(position: &Position) -> Result<u128, TooLarge> {
    Ok(count_on_all_cores(&search(position, false)?))
}

/// Counts the solutions that differ under rotation and reflection, on all cores. Takes n up to 32.
///
/// ```
/// assert_eq!(nqueens::count_unique(nqueens::Size::new(8).unwrap()), Ok(12));
/// ```
pub fn count_unique(size: Size) -> Result<u128, TooLarge> {
    Ok(count_on_all_cores(&search(&Position::empty(size), true)?))
}

/// The completions of a position in lexicographic order, each as the column of every row's queen.
/// They are found as they are asked for, on the calling thread. Takes n up to 32.
pub fn solutions(position: &Position) -> Result<impl Iterator<Item = Vec<u32>> + use<>, TooLarge> {
    let backend = Backend::fastest();
    Ok(Batches::new(&search(position, false)?, &[]).flat_map(move |batch| {
        let widen = |board: &[u8]| board.iter().copied().map(u32::from).collect();
        finish(batch.solve(backend)).iter().map(widen).collect::<Vec<_>>()
    }))
}

/// One completion of a position, or `None` if it has none. A seed picks a varied one, the same on
/// every CPU. Takes an empty board of any size, and other positions up to n = 64.
pub fn solve(position: &Position, seed: Option<u64>) -> Result<Option<Vec<u32>>, TooLarge> {
    if !position.is_empty() {
        at_most(Size::MAX_COMPLETION, position)?;
    }
    Ok(finish(solver::solve(position, seed)))
}

fn search(position: &Position, unique: bool) -> Result<Search, TooLarge> {
    at_most(Size::MAX_EXHAUSTIVE, position)?;
    Ok(Search { grid: Grid::of(position), unique })
}

fn at_most(max: Size, position: &Position) -> Result<(), TooLarge> {
    if position.size() <= max { Ok(()) } else { Err(TooLarge { max }) }
}

fn count_on_all_cores(search: &Search) -> u128 {
    let threads = config::allowed_cores();
    let count = finish(Count::new(search, Backend::fastest(), threads));
    count.total(count.sum_on(threads, &Progress::default()))
}
