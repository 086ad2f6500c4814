//! A random solution of the empty board, by local search, in linear time and memory.
//!
//! The queens are always a permutation, so only diagonals can clash. A greedy pass gives each row
//! a random unused column that is safe. That fails for a few dozen rows at most, however large the
//! board, and each of those then trades columns with a settled row so that both end up safe.
//!
//! The method is from Sosič and Gu, "Efficient Local Search with Conflict Minimization" (1994).
//! They count the queens on each diagonal. Here a queen joins the board only once it is safe, so a
//! bit for each diagonal is enough, and those of a million queens stay in cache.

use super::diagonals::Diagonals;
use super::pace::Pacer;
use super::random::Random;
use crate::board::Square;

/// A row draws its column from this many rows ahead, which stay in cache. They start out shuffled,
/// so they are as good as any.
const WINDOW: usize = 1_024;

/// Columns tried for a row before it is left for a trade.
const GREEDY_TRIES: usize = 128;

/// Partners tried for a row before starting afresh. Only small boards run out of them.
const TRADE_TRIES: usize = 10_000;

/// The work of one try, for the pacer.
const TRY_COST: usize = 10;

/// Each row's column, or `None` for the two sizes that have no solution.
pub async fn repair(n: usize, seed: u64) -> Option<Vec<u32>> {
    if matches!(n, 2 | 3) {
        return None;
    }
    let mut search = Search { random: Random::new(seed), pacer: Pacer::default() };
    // The greedy pass alone can hit any solution, so some attempt succeeds.
    loop {
        if let Some(columns) = search.attempt(n).await {
            return Some(columns);
        }
    }
}

struct Search {
    random: Random,
    pacer: Pacer,
}

impl Search {
    async fn attempt(&mut self, n: usize) -> Option<Vec<u32>> {
        let columns = self.shuffled_columns(n).await;
        let mut board = Board { columns, diagonals: Diagonals::new(n), unsettled: Vec::new() };
        for row in 0..n {
            let donors = WINDOW.min(n - row);
            if !self.retry(donors, GREEDY_TRIES, |ahead| board.take(row, row + ahead)).await {
                board.unsettled.push(row);
            }
        }
        while let Some(&row) = board.unsettled.last() {
            if !self.retry(n, TRADE_TRIES, |partner| board.trade(row, partner)).await {
                return None;
            }
            board.unsettled.pop();
        }
        Some(board.columns)
    }

    async fn shuffled_columns(&mut self, n: usize) -> Vec<u32> {
        let mut columns = Vec::with_capacity(n);
        for column in 0..n {
            columns.push(column as u32);
            columns.swap(column, self.random.below(column + 1));
            self.pacer.spend(TRY_COST).await;
        }
        columns
    }

    /// Offers `accept` random numbers below `choices` until it takes one or the tries run out.
    async fn retry(
        &mut self,
        choices: usize,
        most_tries: usize,
        mut accept: impl FnMut(usize) -> bool,
    ) -> bool {
        // After a few tries for each choice, more would only repeat them.
        let tries = most_tries.min(4 * choices);
        let accepted = (1..=tries).find(|_| accept(self.random.below(choices)));
        self.pacer.spend(accepted.unwrap_or(tries) * TRY_COST).await;
        accepted.is_some()
    }
}

struct Board {
    /// Each row's column: always a permutation.
    columns: Vec<u32>,
    /// The diagonals of the settled queens, which never attack each other.
    diagonals: Diagonals,
    /// The rows that the greedy pass left holding an unsafe column.
    unsettled: Vec<usize>,
}

impl Board {
    /// Settles `row` on the column of `donor`, a row not yet reached, if it is safe there.
    fn take(&mut self, row: usize, donor: usize) -> bool {
        let safe = self.diagonals.claim(queen(row, self.columns[donor]));
        if safe {
            self.columns.swap(row, donor);
        }
        safe
    }

    /// Settles `row` by swapping columns with a settled `partner`, if both are safe afterwards.
    fn trade(&mut self, row: usize, partner: usize) -> bool {
        if self.unsettled.contains(&partner) {
            return false;
        }
        let (ours, theirs) = (self.columns[row], self.columns[partner]);
        self.diagonals.toggle(queen(partner, theirs));
        if self.diagonals.claim(queen(row, theirs)) {
            if self.diagonals.claim(queen(partner, ours)) {
                self.columns.swap(row, partner);
                return true;
            }
            self.diagonals.toggle(queen(row, theirs));
        }
        self.diagonals.toggle(queen(partner, theirs));
        false
    }
}

fn queen(row: usize, column: u32) -> Square {
    Square::new(row as u32, column)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::{Position, Size};
    use crate::solver::oracle::{completions, is_solution};
    use crate::solver::pace::finish;

    #[test]
    fn solves_every_size_but_two_and_three() {
        for n in (1..=64).chain([100, 1_000]) {
            for seed in (0..20).chain([u64::MAX]) {
                let solved =
                    finish(repair(n, seed)).map(|found| (found.len(), is_solution(&found)));
                assert_eq!(solved, (n != 2 && n != 3).then_some((n, true)), "seed {seed}");
            }
        }
    }

    #[test]
    fn seeds_reach_every_solution() {
        for n in 4..=8 {
            let found: BTreeSet<_> = (0..2_000).flat_map(|seed| finish(repair(n, seed))).collect();
            let empty = Position::empty(Size::new(n as u32).unwrap());
            assert_eq!(Vec::from_iter(found), completions(&empty));
        }
    }

    #[test]
    fn solves_a_large_board() {
        let n = 100_000;
        let columns = finish(repair(n, 1)).unwrap();
        for slope in [-1, 0, 1] {
            let lines =
                columns.iter().zip(0..).map(|(&column, row)| i64::from(column) + slope * row);
            assert_eq!(lines.collect::<BTreeSet<_>>().len(), n);
        }
    }

    #[test]
    fn a_seed_fixes_the_solution() {
        assert_eq!(finish(repair(8, 7)).unwrap(), [3, 7, 0, 4, 6, 1, 5, 2]);
        assert_eq!(finish(repair(1_000, 7)).unwrap()[995..], [653, 477, 520, 599, 275]);
    }
}
