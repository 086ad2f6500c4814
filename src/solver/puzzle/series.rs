//! Puzzles one after another, with none repeated.

use std::collections::BTreeSet;

use super::setter::Setter;
use super::uniform::UniformSolutions;
use super::{Puzzle, Wanted};
use crate::board::Square;
use crate::solver::Backend;
use crate::solver::random::Random;

/// Orders of removal tried on each solution. With many, a solution is seldom passed over just
/// because few of its puzzles are of the kind wanted.
const ORDERS_PER_SOLUTION: usize = 32;

/// Different puzzles of one kind, built on solutions that are drawn with equal chances.
pub struct Puzzles {
    n: usize,
    backend: Backend,
    random: Random,
    /// Made by the first search, since that takes a while.
    solutions: Option<UniformSolutions>,
    setter: Setter,
    seen: BTreeSet<Vec<Square>>,
    has_ended: bool,
}

/// Some consecutive puzzles of a series: all that it needs to go on without making them again.
pub struct Stretch {
    pub queens: Vec<Vec<Square>>,
    /// As it was after the last of them.
    random: Random,
}

impl Puzzles {
    /// The series for this seed, on a board of at most 32 rows.
    pub fn new(n: usize, seed: u64, wanted: Wanted, backend: Backend) -> Self {
        Self {
            n,
            backend,
            random: Random::new(seed),
            solutions: None,
            setter: Setter::new(n, wanted),
            seen: BTreeSet::new(),
            has_ended: false,
        }
    }

    /// The next puzzle, or from now on `None` if a fixed effort finds no new one.
    pub async fn next(&mut self) -> Option<Puzzle> {
        let found = if self.has_ended { None } else { self.search().await };
        self.has_ended = found.is_none();
        found
    }

    /// Takes the queens of the latest puzzles.
    pub fn stretch(&self, queens: Vec<Vec<Square>>) -> Stretch {
        Stretch { queens, random: self.random.clone() }
    }

    /// Goes on after this stretch, which must be what would have come next.
    pub fn skip(&mut self, stretch: &Stretch) {
        self.seen.extend(stretch.queens.iter().cloned());
        self.random = stretch.random.clone();
    }

    async fn search(&mut self) -> Option<Puzzle> {
        let solutions = match &mut self.solutions {
            Some(solutions) => solutions,
            unmade => unmade.insert(UniformSolutions::new(self.n, self.backend).await),
        };
        for _ in 0..solutions_per_puzzle(self.n) {
            let solution = solutions.draw(&mut self.random).await?;
            for _ in 0..ORDERS_PER_SOLUTION {
                let order = self.random.permutation(self.n);
                if let Some(puzzle) = self.setter.set(&solution, &order).await
                    && self.seen.insert(puzzle.queens.clone())
                {
                    return Some(puzzle);
                }
            }
        }
        None
    }
}

/// Solutions tried for one puzzle. A small board's last few puzzles take many, and a large board's
/// solutions are dear.
fn solutions_per_puzzle(n: usize) -> usize {
    if n <= 14 { 1_024 } else { 128 }
}
