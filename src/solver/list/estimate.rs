//! Guesses the size of a backtracking tree. A bad guess costs speed, never correctness.

use crate::solver::grid::Grid;

/// How many of a row's squares each earlier queen takes through one diagonal, on average. Fitted
/// to the growth of the number of solutions.
const DIAGONAL_REACH: f64 = 0.69;

/// For each row, how many squares are expected to be free once the rows above are filled.
pub fn branching(grid: &Grid) -> Vec<f64> {
    let (grid, [free_rows, _]) = grid.settled();
    let (n, to_place) = (grid.n() as f64, f64::from(free_rows.count_ones()));
    let mut placed = 0.0;
    let rows = grid.rows().iter().enumerate().map(|(row, open)| {
        if free_rows >> row & 1 == 0 {
            return 1.0;
        }
        let off_diagonal = 1.0 - DIAGONAL_REACH * placed / n;
        let free = f64::from(open.count_ones()) * (1.0 - placed / to_place) * off_diagonal.powi(2);
        placed += 1.0;
        free
    });
    rows.collect()
}

/// The nodes in a tree whose levels branch like this.
pub fn nodes(branching: &[f64]) -> f64 {
    branching.iter().rev().fold(1.0, |below, factor| 1.0 + factor * below)
}

pub fn tree_size(grid: &Grid) -> f64 {
    nodes(&branching(grid))
}
