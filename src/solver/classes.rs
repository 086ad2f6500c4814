//! Narrows a grid to the solutions that can be the least of their class under the symmetries.
//!
//! A symmetry can put any queen of the edge first. So the least solution's first queen is at least
//! as near a corner as the other three are. Only if one is just as near do later rows decide.

use super::{Grid, SolutionSet};

/// Splits a grid by its first queen, in order, and closes the squares of the edge that are nearer
/// a corner than she is.
pub fn by_first_queen(grid: &Grid) -> Vec<Grid> {
    let n = grid.n();
    let with_first = |first: usize| {
        let mut grid = grid.clone();
        grid.place(0, first);
        grid.restrict(n - 1, (first..n - first).map(|column| 1 << column).sum());
        for row in (0..first).chain(n - first..n) {
            grid.restrict(row, !(1 | 1 << (n - 1)));
        }
        grid
    };
    (0..n.div_ceil(2)).map(with_first).collect()
}

/// Splits a set of unique solutions on at least two rows into sets with as many solutions in all.
/// Most of them are in plain sets, which can be counted without being listed.
pub fn mostly_plain(set: &SolutionSet) -> Vec<SolutionSet> {
    let n = set.grid().n();
    let mut sets = Vec::new();
    let plain = |grid| set.of_grid(grid).with_unique(false);
    for (first, mut grid) in by_first_queen(set.grid()).into_iter().enumerate() {
        if first == 0 {
            // Only the transposed solution also begins in the corner. It comes later if the second
            // column's queen is further down than the second row's is to the right.
            for second in 0..n {
                let mut grid = grid.clone();
                grid.place(1, second);
                (0..second).for_each(|row| grid.restrict(row, !(1 << 1)));
                sets.push(plain(grid));
            }
            continue;
        }
        // The first queen attacks the other squares that are as near a corner.
        for [row, column] in [[n - 1, n - 1 - first], [first, n - 1], [n - 1 - first, 0]] {
            let mut tied = grid.clone();
            tied.place(row, column);
            sets.push(set.of_grid(tied));
            grid.restrict(row, !(1 << column));
        }
        sets.push(plain(grid));
    }
    sets.retain(|set| !set.grid().is_dead());
    sets
}
