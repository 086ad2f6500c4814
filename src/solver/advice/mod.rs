//! One next move for a player, with its reason.

mod salvage;
#[cfg(test)]
mod tests;

use self::salvage::salvage;
use super::deduction::{Deduction, Line, Sheet};
use super::diagonals::attack;
use super::pace::Pacer;
use crate::board::{Position, Square};

/// What to do next. The first of these that applies is the one given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Advice {
    /// Nothing: the board is finished.
    Solved,
    /// Nothing: the givens and the blocked squares alone have no completion.
    Unsolvable,
    /// Take back this queen, which attacks another or stands on a blocked square.
    RemoveConflict(Square),
    /// Take back this queen: none is in conflict, but the position has no completion.
    RemoveDeadEnd(Square),
    /// Put a queen on the only open square of a row or column.
    PlaceOnlySquare {
        /// Where she goes.
        square: Square,
        /// Her row or her column.
        line: Line,
    },
    /// Block a square, since a queen on it would leave a row or column with no open square.
    RuleOut {
        /// The square to block.
        square: Square,
        /// The line that a queen there would empty.
        line: Line,
    },
    /// No rule applies. Put a queen on this square, which is part of a completion.
    PlaceBySearch(Square),
}

/// The next move on a board of at most 32 rows. The `givens` count as placed and are never taken
/// back, and of the other queens the fewest possible are.
pub async fn advise(position: &Position, givens: &[Square]) -> Advice {
    let mut pacer = Pacer::default();
    let Some(start) = starting_sheet(position, givens, &mut pacer).await else {
        return Advice::Unsolvable;
    };
    let mut played = position.queens().to_vec();
    played.retain(|&queen| !start.has_queen(queen));

    if let Some(current) = start.with_queens(&played)
        && let Some(completion) = current.completion(&mut pacer).await
    {
        return next_move(current, &completion);
    }
    match salvage(start, &played, &mut pacer).await {
        Some(completion) => take_back(start, &played, &completion),
        None => Advice::Unsolvable,
    }
}

/// The blocked squares and the givens, or `None` if a given is in conflict or off the board.
async fn starting_sheet(
    position: &Position,
    givens: &[Square],
    pacer: &mut Pacer,
) -> Option<Sheet> {
    let mut sheet = Sheet::empty(position.size().get());
    position.blocked().iter().for_each(|&square| sheet.rule_out(square));
    for &given in givens {
        if !given.is_on(position.size()) {
            return None;
        }
        if !sheet.has_queen(given) {
            sheet = sheet.with_queens(&[given])?;
        }
        pacer.spend(sheet.move_cost()).await;
    }
    Some(sheet)
}

fn next_move(sheet: Sheet, completion: &[u32]) -> Advice {
    let Some(tightest) = sheet.tightest_row() else { return Advice::Solved };
    if let Some(Deduction { square, line }) = sheet.only_square() {
        Advice::PlaceOnlySquare { square, line }
    } else if let Some(Deduction { square, line }) = sheet.exclusions().next() {
        Advice::RuleOut { square, line }
    } else {
        Advice::PlaceBySearch(Square::new(tightest as u32, completion[tightest]))
    }
}

/// Picks one of the queens that `completion` lacks. A conflict is plain to see, so it goes first.
fn take_back(start: Sheet, played: &[Square], completion: &[u32]) -> Advice {
    let mut misplaced =
        played.iter().copied().filter(|queen| completion[queen.row as usize] != queen.column);
    let is_in_conflict = |&queen: &Square| {
        !start.is_open(queen) || played.iter().any(|&other| other != queen && attack(queen, other))
    };
    match misplaced.clone().find(is_in_conflict) {
        Some(queen) => Advice::RemoveConflict(queen),
        None => Advice::RemoveDeadEnd(misplaced.next().expect("no completion has every queen")),
    }
}
