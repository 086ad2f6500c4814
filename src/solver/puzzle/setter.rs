//! Makes a puzzle out of a solution.
//!
//! As Sudoku setters do, take away, in random order, each queen that the others imply. One pass is
//! enough: a queen that is needed stays needed as others go. For an easy or a medium puzzle, a
//! queen also stays if it would be too hard without her.

use super::difficulty::rate;
use super::{Difficulty, Puzzle, Wanted};
use crate::board::Square;
use crate::solver::deduction::Sheet;
use crate::solver::pace::Pacer;

pub struct Setter {
    n: usize,
    wanted: Wanted,
    pacer: Pacer,
}

impl Setter {
    pub fn new(n: usize, wanted: Wanted) -> Self {
        Self { n, wanted, pacer: Pacer::default() }
    }

    /// Takes away what queens it can, from the rows in this `order`. `None` if what is left is not
    /// of the kind wanted.
    pub async fn set(&mut self, solution: &[u32], order: &[u32]) -> Option<Puzzle> {
        let queen_of = |row| Square::new(row, solution[row as usize]);
        let mut queens = Vec::from_iter((0..self.n as u32).map(queen_of));
        let mut needed = 0;
        for &row in order {
            if Some(queens.len()) == self.wanted.givens {
                break;
            }
            let candidate = queen_of(row);
            queens.retain(|&queen| queen != candidate);
            if !self.can_spare(candidate, &queens).await {
                queens.push(candidate);
                needed += 1;
            }
            if self.wanted.givens.is_some_and(|givens| needed > givens) {
                return None;
            }
        }
        queens.sort_unstable();

        let difficulty = rate(self.sheet_with(&queens).await, &mut self.pacer).await;
        let is_wanted = self.wanted.difficulty.is_none_or(|wanted| wanted == difficulty)
            && match self.wanted.givens {
                Some(givens) => givens == queens.len(),
                None => self.ceiling().is_none() || self.are_all_needed(&queens).await,
            };
        is_wanted.then(|| Puzzle { queens, solution: solution.to_vec(), difficulty })
    }

    /// The difficulty wanted, if taking away queens can go past it.
    fn ceiling(&self) -> Option<Difficulty> {
        self.wanted.difficulty.filter(|&difficulty| difficulty < Difficulty::Hard)
    }

    /// Whether the `others` make a puzzle no harder than wanted, as they do with `candidate`.
    async fn can_spare(&mut self, candidate: Square, others: &[Square]) -> bool {
        match self.ceiling() {
            Some(ceiling) => rate(self.sheet_with(others).await, &mut self.pacer).await <= ceiling,
            None => self.is_implied(candidate, others).await,
        }
    }

    /// Whether none of the queens was kept only to make the puzzle easier.
    async fn are_all_needed(&mut self, queens: &[Square]) -> bool {
        for (index, &queen) in queens.iter().enumerate() {
            if self.is_implied(queen, &[&queens[..index], &queens[index + 1..]].concat()).await {
                return false;
            }
        }
        true
    }

    /// Whether every completion of the `others` has a queen on `candidate`.
    async fn is_implied(&mut self, candidate: Square, others: &[Square]) -> bool {
        let mut sheet = self.sheet_with(others).await;
        sheet.rule_out(candidate);
        sheet.completion(&mut self.pacer).await.is_none()
    }

    async fn sheet_with(&mut self, queens: &[Square]) -> Sheet {
        let empty = Sheet::empty(self.n);
        self.pacer.spend(self.n * empty.move_cost()).await;
        empty.with_queens(queens).expect("they are part of a solution")
    }
}
