//! One completion of a position on a board too large for a [`Grid`](super::Grid).
//!
//! The given queens leave a smaller board: the vacant rows and columns, with the diagonals of the
//! original. A short [`Walk`] fills nearly all such boards. If it does not, the forced moves are
//! played, and the exact search takes what is left. Where that is still too much for it, the walk
//! goes on, and three cheaper arguments look for a proof that it is in vain: `spread` counts
//! diagonals, `matching` counts rows and columns, and a [`Knot`] searches the tightest lines alone.
//! Up to a few hundred vacant rows, [`dive_among`] takes turns with the walk.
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

use std::pin::pin;

use futures_util::future::{Either, select};

use self::forced::play_forced_moves;
use self::knot::Knot;
use self::matching::match_rows_to_columns;
use self::spread::check_spread;
use self::vacancies::Vacancies;
use self::walk::Walk;
use super::complete::{
    MOST_DIVED_ROWS, MOST_DIVED_SQUARES, MOST_ROWS, MOST_SQUARES, complete_among, dive_among,
};
use super::pace::{advance, pause};
use super::random::Random;
use crate::board::Position;

/// Squares that the first walk may try, for each vacant row.
const FIRST_WALK_TRIES: u64 = 256;

/// Users rely on the completion that a seed gives. So the walk's is taken if it comes within this
/// many pieces, about a third of a second, of the dive's.
const WALK_PREFERRED_PIECES: usize = 10_000;

/// Proof that a position has no completion.
struct Refuted;

/// Each row's column, or `None` if it is proved that there is no completion.
pub async fn complete(position: &Position, seed: u64) -> Option<Vec<u32>> {
    let mut random = Random::new(seed);
    let mut vacancies = Vacancies::of(position, &mut random).await.ok()?;
    fill(&mut vacancies, random, seed).await.ok()?;
    Some(vacancies.into_solution().await)
}

/// Pairs the rows with the columns so that queens on all the pairs complete the position.
async fn fill(vacancies: &mut Vacancies<'_>, mut random: Random, seed: u64) -> Result<(), Refuted> {
    check_spread(vacancies).await?;
    let tries = FIRST_WALK_TRIES * vacancies.len() as u64;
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
    let rows = vacancies.len();
    let open = if rows <= MOST_DIVED_ROWS {
        vacancies.open_squares(MOST_DIVED_SQUARES).await
    } else {
        None
    };
    let Some(open) = open else { return walk_on(vacancies, random, tries).await };
    let queens = {
        // Each poll runs one piece of both, so which of them ends first is the same on every CPU.
        let walk = pin!(walk_on(vacancies, random, tries));
        let (queens, mut walk) =
            match select(walk, pin!(dive_among(open, rows, Random::new(seed)))).await {
                Either::Left((walked, _)) => return walked,
                Either::Right((dived, walk)) => (dived.ok_or(Refuted)?, walk),
            };
        for _ in 0..WALK_PREFERRED_PIECES {
            if let Some(walked) = advance(walk.as_mut()) {
                return walked;
            }
            pause().await;
        }
        queens
    };
    vacancies.pair_as(&queens);
    Ok(())
}

/// Walks that are longer and longer, with a look at the tightest lines before each.
async fn walk_on(
    vacancies: &mut Vacancies<'_>,
    mut random: Random,
    mut tries: u64,
) -> Result<(), Refuted> {
    let mut knot = Knot::of(vacancies, &mut random).await;
    loop {
        tries = tries.saturating_mul(2);
        knot.check(tries).await?;
        if Walk::new(vacancies, &mut random).run(tries).await {
            return Ok(());
        }
    }
}
