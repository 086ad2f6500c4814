//! Finds the open squares of a line that has few, without reading all of a line that has many.

use super::vacancies::{Side, Vacancies};
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// Random squares tried, for each one sought, before a line is read from end to end. Attacked
/// squares can come in long runs, which would make it slow to read every line.
const SAMPLES: usize = 128;

/// The pairs that cross one line of `pair` on an open square, unless more than `most` do.
pub async fn few_crossings(
    vacancies: &Vacancies<'_>,
    (pair, side): (usize, Side),
    most: usize,
    random: &mut Random,
    pacer: &mut Pacer,
) -> Option<Vec<usize>> {
    let pairs = vacancies.len();
    let samples = (0..pairs.min(SAMPLES * (most + 1))).map(|_| random.below(pairs));
    let mut found = Vec::new();
    for other in samples.chain(0..pairs) {
        pacer.spend(vacancies.try_cost()).await;
        if vacancies.is_open(vacancies.crossing(pair, side, other)) && !found.contains(&other) {
            if found.len() == most {
                return None;
            }
            found.push(other);
        }
    }
    Some(found)
}
