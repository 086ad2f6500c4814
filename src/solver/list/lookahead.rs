//! Spots a dead end before the walk goes into it.
//!
//! The walk fills rows from the top, so it would meet a tight spot near the bottom again under
//! every way to fill the rows between. A short search that takes the tightest line first meets it
//! once.

use super::estimate::nodes;
use crate::solver::grid::{Grid, ones};

/// Looking ahead may place one queen for this many nodes that it could save.
const NODES_PER_PLACEMENT: f64 = 100_000.0;

/// Fewer than this settle nothing, and more would not fit one piece of work.
const PLACEMENTS: std::ops::RangeInclusive<usize> = 20..=1_000;

pub struct Lookahead {
    grid: Grid,
    /// By the length of a prefix: how many queens may be placed to judge it.
    budgets: Vec<usize>,
}

impl Lookahead {
    pub fn new(grid: &Grid, branching: &[f64]) -> Self {
        let budget = |depth| (nodes(&branching[depth..]) / NODES_PER_PLACEMENT) as usize;
        let budgets = (0..grid.n()).map(budget).take_while(|budget| budget >= PLACEMENTS.start());
        let budgets = budgets.map(|budget| budget.min(*PLACEMENTS.end())).collect();
        Self { grid: grid.clone(), budgets }
    }

    /// Whether it is proved that no solution begins so, or `None` if too little is at stake to try.
    pub fn is_dead_end(&self, prefix: &[u8]) -> Option<bool> {
        let mut budget = *self.budgets.get(prefix.len())?;
        let mut grid = self.grid.clone();
        for (row, &column) in prefix.iter().enumerate() {
            grid.place(row, column.into());
        }
        Some(is_refuted(&grid, &mut budget))
    }
}

/// False if there is a completion, or if the budget runs out.
fn is_refuted(grid: &Grid, budget: &mut usize) -> bool {
    let (grid, [rows, columns]) = grid.settled();
    if grid.is_dead() {
        return true;
    }
    let in_row = |row: usize| grid.rows()[row];
    let in_column = |column| ones(rows).map(|row| (in_row(row) >> column & 1) << row).sum::<u64>();
    let row = ones(rows).min_by_key(|&row| in_row(row).count_ones());
    let column = ones(columns).min_by_key(|&column| in_column(column).count_ones());
    let Some((row, column)) = row.zip(column) else { return false };

    let is_refuted_with = |(row, column)| {
        let Some(left) = budget.checked_sub(1) else { return false };
        *budget = left;
        let mut grid = grid.clone();
        grid.place(row, column);
        is_refuted(&grid, budget)
    };
    match in_row(row).count_ones() <= in_column(column).count_ones() {
        true => ones(in_row(row)).map(|column| (row, column)).all(is_refuted_with),
        false => ones(in_column(column)).map(|row| (row, column)).all(is_refuted_with),
    }
}
