//! One completion of a position on a board too large for a [`Grid`](super::Grid).
//!
//! The given queens leave a smaller board: the vacant rows and columns, with the diagonals of the
//! original. A short [`Walk`] fills nearly all such boards. If it does not, the forced moves are
//! played, and the exact search takes what is left. Where that is still too much for it, the walk
//! goes on, and three cheaper arguments look for a proof that it is in vain: `spread` counts
//! diagonals, `matching` counts rows and columns, and a [`Knot`] searches the tightest lines alone.
//!
//! At most 17 bytes for each row are in use at once, the answer included. The exact search usually
//! adds a few megabytes, and its limits keep that below 60.

mod forced;
mod knot;
mod matching;
mod scan;
mod spread;
#[cfg(test)]
mod tests;
mod vacancies;
mod walk;

use self::forced::play_forced_moves;
use self::knot::Knot;
use self::matching::match_rows_to_columns;
use self::spread::check_spread;
use self::vacancies::Vacancies;
use self::walk::Walk;
use super::complete::{MOST_ROWS, MOST_SQUARES, complete_among};
use super::random::Random;
use crate::board::Position;

/// Squares that the first walk may try, for each vacant row.
const FIRST_WALK_TRIES: u64 = 256;

/// Proof that a position has no completion.
struct Refuted;

/// Each row's column, or `None` if it is proved that there is no completion.
pub async fn complete(position: &Position, seed: u64) -> Option<Vec<u32>> {
    let mut random = Random::new(seed);
    let mut vacancies = Vacancies::of(position, &mut random).await.ok()?;
    fill(&mut vacancies, random).await.ok()?;
    Some(vacancies.into_solution().await)
}

/// Pairs the rows with the columns so that queens on all the pairs complete the position.
async fn fill(vacancies: &mut Vacancies<'_>, mut random: Random) -> Result<(), Refuted> {
    check_spread(vacancies).await?;
    let mut tries = FIRST_WALK_TRIES * vacancies.len() as u64;
    if Walk::new(vacancies, &mut random).run(tries).await {
        return Ok(());
    }
    play_forced_moves(vacancies, &mut random).await?;
    if vacancies.len() <= MOST_ROWS
        && let Some(open) = vacancies.open_squares(MOST_SQUARES).await
    {
        let queens = complete_among(&open, vacancies.len(), random).await.ok_or(Refuted)?;
        vacancies.pair_as(&queens);
        return Ok(());
    }
    match_rows_to_columns(vacancies).await?;
    let mut knot = Knot::of(vacancies, &mut random).await;
    loop {
        tries = tries.saturating_mul(2);
        knot.check(tries).await?;
        if Walk::new(vacancies, &mut random).run(tries).await {
            return Ok(());
        }
    }
}
