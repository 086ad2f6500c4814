//! Whether a position answers a puzzle.

use serde_json::value::RawValue;

use crate::board::{Conflict, Conflicts, Position};

/// Whether an answer is right, and if not, why.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// The object's own `id`, if it had one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(value_type = Value, required = false))]
    pub id: Option<Box<RawValue>>,
    /// Any valid completion of the puzzle is correct.
    pub correct: bool,
    /// The first mistake that applies.
    #[cfg_attr(feature = "service", schema(required, inline))]
    pub reason: Option<Mistake>,
    /// The verdict in words.
    pub detail: String,
    /// How many queens and blocked squares the puzzle had. With 0, any solution was correct.
    pub given_count: usize,
}

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Mistake {
    /// It is not a position on this board.
    Unreadable,
    /// It lacks a queen that the puzzle gives.
    MovedGiven,
    /// Two queens attack each other, or one stands on a square that the puzzle blocks.
    Conflict,
    /// It has fewer than n queens.
    Incomplete,
}

impl Verdict {
    /// The verdict on an answer, or on the reason why it could not be read.
    pub(super) fn on(puzzle: &Position, answer: Result<&Position, String>) -> Self {
        let mistake = answer.map_or_else(
            |cause| Some((Mistake::Unreadable, cause)),
            |it| first_mistake(puzzle, it),
        );
        let (reason, detail) = mistake.unzip();
        let detail = detail.unwrap_or_else(|| "it is a solution".to_owned());
        let given_count = puzzle.squares_named();
        Self { id: None, correct: reason.is_none(), reason, detail, given_count }
    }
}

pub(super) fn first_mistake(puzzle: &Position, answer: &Position) -> Option<(Mistake, String)> {
    let (queens, n) = (answer.queens(), answer.size().get());
    if let Some(given) = puzzle.queens().iter().find(|given| queens.binary_search(given).is_err()) {
        let detail = format!("the given queen at {given:#} is missing");
        return Some((Mistake::MovedGiven, detail));
    }
    let conflict = match Conflicts::among(answer.size(), queens, puzzle.blocked(), 1).first.pop() {
        Some(Conflict::Blocked([queen])) => {
            format!("the queen at {queen:#} is on a blocked square")
        }
        Some(Conflict::Row([a, b]) | Conflict::Column([a, b]) | Conflict::Diagonal([a, b])) => {
            format!("the queens at {a:#} and at {b:#} attack each other")
        }
        None if queens.len() < n => {
            let detail = format!("it has {} of the {n} queens", queens.len());
            return Some((Mistake::Incomplete, detail));
        }
        None => return None,
    };
    Some((Mistake::Conflict, conflict))
}
