//! One next move, with its reason.

use std::sync::Arc;

use super::{Error, Executor, Question, TooLarge};
use crate::board::{Position, Size, Square};
use crate::solver::{self, Line, advise};

/// Asks what a player should do next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Advise {
    position: Arc<Position>,
    givens: Arc<Position>,
}

/// One next move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Advice {
    /// The size of the board.
    pub n: Size,
    /// What the player should do.
    pub action: Action,
    /// Why that is the next move.
    pub reason: Reason,
    /// The square that the move is about. It is left out if there is nothing to do.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub square: Option<Square>,
    /// For a square that is ruled out, the row or column that a queen there would leave with no
    /// open square.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub line: Option<u32>,
    /// The move and its reason, as a sentence for a player.
    pub detail: String,
}

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
pub enum Action {
    /// Nothing.
    None,
    /// Take the queen back. Following the advice takes back as few as possible.
    Remove,
    /// Put a queen there.
    Place,
    /// Add the square to those blocked.
    RuleOut,
}

/// The reason for a move. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Reason {
    /// The board is finished.
    Solved,
    /// The givens and the blocked squares alone have no completion.
    Unsolvable,
    /// The queen attacks another, or stands on a blocked square.
    Conflict,
    /// The position has no completion.
    DeadEnd,
    /// Its row has no other open square.
    OnlySquareInRow,
    /// Its column has no other open square.
    OnlySquareInColumn,
    /// A queen there would leave a row with no open square.
    EmptiesRow,
    /// A queen there would leave a column with no open square.
    EmptiesColumn,
    /// No rule applies, but the square is in a completion.
    Search,
}

impl Advise {
    /// The `givens` are queens that can't be taken back, and count as placed. Takes n up to 32.
    pub fn new(position: Position, givens: Vec<Square>) -> Result<Self, Error> {
        TooLarge::FOR_EXHAUSTIVE.check(position.size())?;
        let givens = Position::new(position.size(), givens, Vec::new())?;
        Ok(Self { position: Arc::new(position), givens: Arc::new(givens) })
    }

    /// The position asked about.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl Question for Advise {
    type Answer = Advice;

    async fn answer(&self, executor: &Executor) -> Result<Advice, Error> {
        let Self { position, givens } = self.clone();
        let found = executor.run(async move { advise(&position, givens.queens()).await }).await;
        Ok(Advice::of(self.position.size(), found))
    }
}

impl Advice {
    fn of(n: Size, found: solver::Advice) -> Self {
        use solver::Advice::*;
        let (action, reason, square, detail) = match found {
            Solved => (Action::None, Reason::Solved, None, "The board is solved.".to_owned()),
            Unsolvable => {
                let detail = "The given queens and blocked squares allow no solution.".to_owned();
                (Action::None, Reason::Unsolvable, None, detail)
            }
            RemoveConflict(queen) => {
                let why = "it attacks another or stands on a blocked square";
                let detail = format!("Take back the queen at {queen:#}: {why}.");
                (Action::Remove, Reason::Conflict, Some(queen), detail)
            }
            RemoveDeadEnd(queen) => {
                let detail = format!("Take back the queen at {queen:#}: this is a dead end.");
                (Action::Remove, Reason::DeadEnd, Some(queen), detail)
            }
            PlaceOnlySquare { square, line } => {
                let (reason, kind) = match line {
                    Line::Row(_) => (Reason::OnlySquareInRow, "row"),
                    Line::Column(_) => (Reason::OnlySquareInColumn, "column"),
                };
                let detail =
                    format!("Place a queen at {square:#}: its {kind} has no other open square.");
                (Action::Place, reason, Some(square), detail)
            }
            RuleOut { square, line } => {
                let (reason, line) = match line {
                    Line::Row(row) => (Reason::EmptiesRow, format!("row {row}")),
                    Line::Column(column) => (Reason::EmptiesColumn, format!("column {column}")),
                };
                let detail = format!(
                    "Rule out {square:#}: a queen there would leave {line} no open square."
                );
                (Action::RuleOut, reason, Some(square), detail)
            }
            PlaceBySearch(square) => {
                let detail = format!(
                    "Try a queen at {square:#}: no move is forced, but this leads to a solution."
                );
                (Action::Place, Reason::Search, Some(square), detail)
            }
        };
        let line = match found {
            RuleOut { line: Line::Row(line) | Line::Column(line), .. } => Some(line),
            _ => None,
        };
        Self { n, action, reason, square, line, detail }
    }
}
