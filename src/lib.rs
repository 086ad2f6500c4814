//! The solver behind the `nqueens` service, for use from Rust.
//!
//! ```
//! use nqueens::Position;
//!
//! // Franz Nauck's puzzle of 1850.
//! let position: Position = "
//!     . . . . . . . .
//!     . . . . . . . .
//!     . . . . . . . .
//!     . . . Q . . . .
//!     . Q . . . . . .
//!     . . . . . . . .
//!     . . . . . . . .
//!     . . . . . . . .
//! ".parse()?;
//! assert!(nqueens::check(&position).valid);
//! assert_eq!(nqueens::count(&position)?, 2);
//! assert_eq!(nqueens::solutions(&position)?.next(), Some(vec![4, 0, 7, 3, 1, 6, 2, 5]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The functions here block until they have their answer. To choose the threads, follow progress,
//! cancel or set a deadline, build the same [`Question`] and give it to a [`Runner`].
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `serde` | `Serialize` and `Deserialize` for positions and answers, in the service's JSON |
//! | `service` (default) | The `nqueens` command, with the web stack that it needs |

// Parts of the lower layers, such as shards and bookmarks, have no user but the service.
#![cfg_attr(not(feature = "service"), allow(dead_code, unused_imports))]

#[cfg(feature = "service")]
mod api;
mod board;
#[cfg(feature = "service")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "service")]
mod config;
#[cfg(feature = "service")]
mod encode;
#[cfg(feature = "service")]
mod engine;
#[cfg(feature = "service")]
mod http;
#[cfg(feature = "service")]
mod net;
mod ops;
#[cfg(feature = "service")]
mod playground;
#[cfg(feature = "service")]
mod shards;
mod shortcuts;
mod solver;

pub use board::{
    Base, Cells, Conflict, Extract, Notation, Position, PositionError, PositionErrorKind, Size,
    Square,
};
pub use ops::{
    Action, Advice, Advise, Check, Checked, Compare, Compared, Count, Counted, Duplicate, Error,
    Grader, Grading, Hint, Hints, InvalidBoard, List, ListedPuzzle, MakePuzzle, MakePuzzles,
    Mistake, Picture, Puzzle, PuzzlePage, Puzzles, Question, Reason, Repair, Repaired, RunSummary,
    Runner, Sample, Sampled, Scope, Solution, Solve, Solved, TooLarge, Trace, Verdict,
};
pub use shortcuts::*;
pub use solver::Difficulty;
pub use solver::classic::{Algorithm, Step};
#[doc(hidden)]
pub use solver::count_workers;
pub use solver::local::{LocalSearch, RepairStep, Stop};

/// Compiles and runs the examples of the manual's page on the library.
#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/library.md")]
struct Manual;
