//! Which queens attack each other.

use std::sync::Arc;

use super::{Error, Executor, Question};
use crate::board::{Conflict, Conflicts, Position, Size};

const LISTED_CONFLICTS: usize = 1_000;

/// A position with up to this many rows and squares is judged within one piece of work.
const QUICK: usize = 10_000;

/// Asks for the conflicts of a position. It takes no search, and time linear in n.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Check(Arc<Position>);

/// The verdict on a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Checked {
    /// The size of the board.
    pub n: Size,
    /// There are no conflicts.
    pub valid: bool,
    /// Valid, with n queens.
    pub solved: bool,
    /// How many conflicts there are in all.
    pub conflict_count: u64,
    /// The first 1,000, in reading order of their queens.
    #[cfg_attr(feature = "service", schema(max_items = 1000))]
    pub conflicts: Vec<Conflict>,
    /// How many queens were read.
    pub queen_count: usize,
    /// How many blocked squares were read.
    pub blocked_count: usize,
}

impl Check {
    /// Takes any n.
    pub fn new(position: Position) -> Self {
        Self(Arc::new(position))
    }

    /// The position asked about.
    pub fn position(&self) -> &Position {
        &self.0
    }

    #[cfg(feature = "service")]
    pub(crate) fn most_conflicts_listed(&self) -> usize {
        self.0.queens().len().saturating_pow(2).min(LISTED_CONFLICTS)
    }
}

impl Checked {
    pub(crate) fn of(position: &Position) -> Self {
        let Conflicts { count, first } = Conflicts::of(position, LISTED_CONFLICTS);
        let (n, valid) = (position.size(), count == 0);
        let (queen_count, blocked_count) = (position.queens().len(), position.blocked().len());
        let solved = valid && queen_count == n.get();
        Self {
            n,
            valid,
            solved,
            conflict_count: count,
            conflicts: first,
            queen_count,
            blocked_count,
        }
    }
}

impl Question for Check {
    type Answer = Checked;

    async fn answer(&self, executor: &Executor) -> Result<Checked, Error> {
        let position = self.0.clone();
        let is_quick = position.size().get().max(position.squares_named()) <= QUICK;
        Ok(executor.run_unbroken(is_quick, move || Checked::of(&position)).await)
    }
}
