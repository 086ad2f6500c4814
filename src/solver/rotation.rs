//! Counts the solutions that a rotation leaves unchanged. Their queens come in whole orbits, so
//! these searches are half or a quarter as deep as a full one.

use super::grid::ones;
use super::pace::Pacer;

#[derive(Clone, Copy)]
pub enum Turn {
    Quarter = 1,
    Half = 2,
}

/// The lines that have a queen.
#[derive(Clone, Copy, Default)]
struct Taken {
    rows: u64,
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Taken {
    fn attacked_in(self, row: usize, n: usize) -> u64 {
        self.columns | self.rising >> row | self.falling >> (n - 1 - row)
    }

    /// Adds a queen and all its images under `turn`, unless one of them is attacked.
    fn with_orbit(mut self, first: (usize, usize), turn: Turn, n: usize) -> Option<Self> {
        let (mut row, mut column) = first;
        loop {
            if (self.rows >> row | self.attacked_in(row, n) >> column) & 1 == 1 {
                return None;
            }
            self.rows |= 1 << row;
            self.columns |= 1 << column;
            self.rising |= 1 << (row + column);
            self.falling |= 1 << (n - 1 - row + column);
            for _ in 0..turn as usize {
                (row, column) = (column, n - 1 - row);
            }
            if (row, column) == first {
                return Some(self);
            }
        }
    }
}

/// How many solutions with their top queen in `first_column` look the same after `turn`.
pub async fn unchanged_by(turn: Turn, n: usize, first_column: usize) -> u128 {
    let all = u64::MAX >> (64 - n);
    let mut stack = Vec::from_iter(Taken::default().with_orbit((0, first_column), turn, n));
    let (mut found, mut pacer) = (0, Pacer::default());
    while let Some(taken) = stack.pop() {
        let row = taken.rows.trailing_ones() as usize;
        if row == n {
            found += 1;
        } else {
            let free = ones(all & !taken.attacked_in(row, n));
            stack.extend(free.filter_map(|column| taken.with_orbit((row, column), turn, n)));
        }
        pacer.spend(20).await;
    }
    found
}
