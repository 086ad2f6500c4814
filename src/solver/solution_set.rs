//! Which solutions to list or count.

use super::Grid;
use super::complete::complete;
use super::list::tree_size;
use crate::board::{MAX_EXHAUSTIVE_N, Position, Symmetry};

/// A tree of this many nodes is searched whole in about the time that a completion takes.
const SMALL_TREE: f64 = 4e6;

/// The completions of a grid of at most 32 rows, which is what a vector lane holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SolutionSet {
    grid: Grid,
    unique: bool,
    may_be_tight: bool,
}

impl SolutionSet {
    /// `None` if the board has more than 32 rows.
    pub fn of(position: &Position) -> Option<Self> {
        let fits = position.size().get() <= MAX_EXHAUSTIVE_N;
        fits.then(|| Self {
            grid: Grid::of(position),
            unique: false,
            may_be_tight: !position.is_empty(),
        })
    }

    /// With `unique`, only the least solution of each class under rotation and reflection.
    pub fn with_unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn is_unique(&self) -> bool {
        self.unique
    }

    /// Whether a dead end may lie far down. Queens on the first rows alone make none.
    pub fn may_be_tight(&self) -> bool {
        self.may_be_tight
    }

    /// Those of another grid of this size.
    pub fn of_grid(&self, grid: Grid) -> Self {
        Self { grid, ..*self }
    }

    /// The solutions whose first rows have their queens in these columns.
    pub fn beginning_with(&self, columns: &[u8]) -> Self {
        let mut subset = self.clone();
        for (row, &column) in columns.iter().enumerate() {
            subset.grid.place(row, column.into());
        }
        subset
    }

    /// A set with as many solutions, the same for both mirror images, so that a cache needs one.
    pub fn up_to_mirroring(self) -> Self {
        match self.unique {
            true => self,
            false => Self { grid: self.grid.image(Symmetry::LEFT_RIGHT).min(self.grid), ..self },
        }
    }

    /// Makes the emptiness of a set plain. Listing and counting take the rows in a fixed order,
    /// and would take hours to meet what the search for one completion sees at once.
    pub async fn screened(mut self) -> Self {
        let is_worth_it = !self.grid.is_empty() && tree_size(&self.grid) > SMALL_TREE;
        if is_worth_it && complete(&self.grid, None).await.is_none() {
            self.grid.restrict(0, 0);
        }
        self
    }
}
