//! Which queens attack each other.

use std::sync::Arc;

use super::{Error, Executor, Question};
use crate::board::{Conflict, Conflicts, Position, Size, Square};

/// A position with up to this many squares is judged within one piece of work.
const QUICK: usize = 10_000;

/// Asks for the conflicts of a position. It needs no search, and its time depends only on the
/// number of queens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    position: Arc<Position>,
    pub(crate) echoes: bool,
}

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
    /// The position is valid and has n queens.
    pub solved: bool,
    /// How many conflicts there are in all.
    pub conflict_count: u64,
    /// The first 1,000 conflicts, in the reading order of their queens.
    #[cfg_attr(feature = "service", schema(max_items = 1000))]
    pub conflicts: Vec<Conflict>,
    /// How many queens were read.
    pub queen_count: usize,
    /// How many blocked squares were read.
    pub blocked_count: usize,
    /// The queens that were read, in reading order, if they were asked for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub queens: Option<Vec<Square>>,
    /// The blocked squares that were read, if they were asked for.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub blocked: Option<Vec<Square>>,
}

impl Check {
    pub(crate) const LISTED_CONFLICTS: usize = 1_000;

    /// Takes any n.
    pub fn new(position: Position) -> Self {
        Self { position: Arc::new(position), echoes: false }
    }

    /// Whether the answer lists the position's squares.
    pub fn echo(self, echoes: bool) -> Self {
        Self { echoes, ..self }
    }

    /// The position asked about.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl Checked {
    pub(crate) fn of(position: &Position) -> Self {
        let Conflicts { count, first } = Conflicts::of(position, Check::LISTED_CONFLICTS);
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
            queens: None,
            blocked: None,
        }
    }
}

impl Question for Check {
    type Answer = Checked;

    async fn answer(&self, executor: &Executor) -> Result<Checked, Error> {
        let Self { position, echoes } = self.clone();
        let is_quick = position.squares_named() <= QUICK;
        let check = move || {
            let [queens, blocked] =
                [position.queens(), position.blocked()].map(|all| echoes.then(|| all.to_vec()));
            Checked { queens, blocked, ..Checked::of(&position) }
        };
        Ok(executor.run_unbroken(is_quick, check).await)
    }
}
