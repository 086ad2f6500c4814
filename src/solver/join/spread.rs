//! Rules out the families that put too many queens on one colour.
//!
//! Measure rows `x`, columns `y` and the two kinds of diagonal `u` and `v` from the middle of the
//! board. Then `u² + v² = 2(x² + y²)` for every square, so a colour's lines fix the sum of that over
//! its queens. But they stand on different diagonals, which makes the sum at least that of the
//! diagonals nearest the middle. What this rules out has no solutions, and by far the largest cells.

use super::lines::{Colour, Lines};
use crate::solver::grid::ones;

/// For the lists of a family.
pub fn is_too_crowded([a, b, c, d]: &[Vec<Lines>; 4], n: usize) -> bool {
    [Colour::Light, Colour::Dark].into_iter().any(|colour| {
        // In half squares, so that these are whole numbers.
        let squares = |set: &Lines, parity: usize| -> usize {
            ones(colour.of(*set).into())
                .map(|line| (4 * line + 2 * parity).abs_diff(n - 1).pow(2))
                .sum()
        };
        let most = [(a, 0), (b, 1), (c, 0), (d, 1)]
            .map(|(sets, parity)| sets.iter().map(|set| squares(set, parity)).max().unwrap_or(0));
        let queens = [a[0], b[0]].map(|set| colour.of(set).count_ones() as usize);
        let odd = usize::from(colour == Colour::Dark);
        let least = [odd, (odd + n - 1) % 2].map(|parity| nearest(queens[0] + queens[1], parity));
        most.iter().sum::<usize>() < 2 * (least[0] + least[1])
    })
}

/// The least sum of the squares of so many different numbers of one parity: 0, ±2, ±4 and so on,
/// or ±1, ±3 and so on.
fn nearest(numbers: usize, parity: usize) -> usize {
    (0..numbers).map(|index| (index + (index + parity) % 2).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use crate::solver::Grid;
    use crate::solver::join::plan::Plan;
    use crate::solver::pace::finish;

    /// Fourteen dark queens need 1,834, and their lines allow at most 1,358.
    #[test]
    fn sixteen_queens_have_at_least_four_on_each_colour() {
        let plan = finish(Plan::new(&Grid::empty(16)));
        let verdicts =
            plan.families.iter().map(|it| (2 * it.a[0].light.count_ones(), it.is_too_crowded));
        let verdicts = Vec::from_iter(verdicts);
        assert_eq!(verdicts, [(8, false), (6, false), (4, false), (2, true), (0, true)]);
    }
}
