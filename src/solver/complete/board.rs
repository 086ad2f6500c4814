//! What the search asks of a board in mid-search.
//!
//! Rows and columns are treated alike: one that is down to a single open square gets its queen
//! there.

use std::ops::IndexMut;

use super::lines::{Cell, Line, Lines};

/// The most rows that the exact search takes, so that a byte can count a line's squares.
pub const MOST_ROWS: usize = u8::MAX as usize;

/// A row or column that needs a queen and has no square left for one.
pub struct DeadLine(pub Line);

pub trait Board: Clone {
    /// A table with a value for each line.
    type PerLine<T: Copy>: IndexMut<Line, Output = T> + Clone;

    /// Where each line had open squares at the start, which is all that a new queen can close.
    type Reach;

    fn reach(&self, cells: &[Cell]) -> Self::Reach;

    fn lines(&self) -> Lines;

    fn per_line<T: Copy>(&self, value: T) -> Self::PerLine<T>;

    /// The work of a step of the search however few squares are open, in the pacer's units.
    fn step_cost(&self) -> usize;

    /// Whether a queen could still be added on this square.
    fn is_open(&self, cell: Cell) -> bool;

    /// The rows that have no queen yet.
    fn vacant_rows(&self) -> impl Iterator<Item = Line>;

    /// The columns that have no queen yet.
    fn vacant_columns(&self) -> impl Iterator<Item = Line>;

    /// Each row's column, once every row has its queen.
    fn solution(&self) -> Option<Vec<u32>>;

    /// Rules out a queen on an open square.
    fn close(&mut self, cell: Cell);

    /// Puts a queen on an open square.
    fn place(&mut self, cell: Cell, reach: &Self::Reach);

    /// Plays forced moves until every vacant row and column has a choice.
    fn propagate(&mut self, reach: &Self::Reach) -> Result<(), DeadLine>;
}
