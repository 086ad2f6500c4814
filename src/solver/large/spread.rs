//! Refutes positions that leave too few diagonals near the middle, in one pass over the board.
//!
//! Since (r + c)² + (r − c)² = 2r² + 2c², the vacant rows and columns fix how widely the new
//! queens' diagonals are spread, whichever way they are paired. If even the free diagonals nearest
//! the middle are spread more widely than that, there is no completion.

use super::Refuted;
use super::vacancies::Vacancies;
use crate::solver::diagonals::Slope;
use crate::solver::pace::Pacer;

/// The work of adding one line to a sum, in the pacer's units.
const LINE_COST: usize = 5;

pub async fn check_spread(vacancies: &Vacancies<'_>) -> Result<(), Refuted> {
    if vacancies.len() == 0 {
        return Ok(());
    }
    let mut pacer = Pacer::default();
    let (mut sums, mut sum_of_squares) = ([0; 2], 0);
    for pair in 0..vacancies.len() {
        for (sum, slope) in sums.iter_mut().zip(Slope::BOTH) {
            let diagonal = slope.diagonal_through(vacancies.square(pair));
            *sum += i128::from(diagonal);
            sum_of_squares += i128::from(diagonal).pow(2);
        }
        pacer.spend(2 * LINE_COST).await;
    }

    // Any point would do as the middle, and the mean makes the test sharpest.
    let (mut spread, mut least_spread) = (sum_of_squares, 0);
    let count = vacancies.len() as i128;
    for (sum, slope) in sums.into_iter().zip(Slope::BOTH) {
        let middle = sum / count;
        spread += count * middle * middle - 2 * middle * sum;
        least_spread += least_spread_about(middle as i64, slope, vacancies, &mut pacer).await?;
    }
    if least_spread <= spread { Ok(()) } else { Err(Refuted) }
}

/// The sum of the squared distances from `middle` of the nearest free diagonals, one for each pair.
async fn least_spread_about(
    middle: i64,
    slope: Slope,
    vacancies: &Vacancies<'_>,
    pacer: &mut Pacer,
) -> Result<i128, Refuted> {
    let (mut needed, mut spread) = (vacancies.len(), 0);
    let offsets = (1..2 * vacancies.n() as i64).flat_map(|distance| [-distance, distance]);
    for offset in [0].into_iter().chain(offsets) {
        if vacancies.diagonals().is_free(slope, middle + offset) {
            spread += i128::from(offset).pow(2);
            needed -= 1;
            if needed == 0 {
                return Ok(spread);
            }
        }
        pacer.spend(LINE_COST).await;
    }
    Err(Refuted)
}
