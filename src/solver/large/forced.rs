//! Gives a queen to each row or column that has one open square, without a list of the squares.

use super::Refuted;
use super::scan::few_crossings;
use super::vacancies::{Side, Vacancies};
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// Plays forced moves until every vacant row and column has a choice.
pub async fn play_forced_moves(
    vacancies: &mut Vacancies<'_>,
    random: &mut Random,
) -> Result<(), Refuted> {
    let mut pacer = Pacer::default();
    loop {
        let vacant_before = vacancies.len();
        for side in Side::BOTH {
            for pair in (0..vacancies.len()).rev() {
                let few = few_crossings(vacancies, (pair, side), 1, random, &mut pacer).await;
                if let Some(others) = few {
                    let forced = vacancies.meet(pair, side, *others.first().ok_or(Refuted)?);
                    vacancies.fix(forced);
                }
            }
        }
        if vacancies.len() == vacant_before {
            return Ok(());
        }
    }
}
