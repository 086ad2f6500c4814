//! An exact search among only the rows and columns that have the fewest open squares.
//!
//! A completion gives each of them a queen, so if they cannot all have one the position is refuted,
//! however loose the rest of the board is.

use super::Refuted;
use super::scan::few_crossings;
use super::vacancies::{Side, Vacancies};
use crate::board::Square;
use crate::solver::diagonals::attack;
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

const MOST_LINES: usize = 64;
const MOST_SQUARES_PER_LINE: usize = 12;

pub struct Knot {
    /// The tightest first.
    lines: Vec<TightLine>,
}

struct TightLine {
    open: Vec<Square>,
    /// How often a branch has left it no square. The search forks on such lines early.
    failures: u64,
}

impl Knot {
    pub async fn of(vacancies: &Vacancies<'_>, random: &mut Random) -> Self {
        let mut pacer = Pacer::default();
        let mut lines: Vec<TightLine> = Vec::new();
        for pair in 0..vacancies.len() {
            for side in Side::BOTH {
                let line = (pair, side);
                let few = few_crossings(vacancies, line, MOST_SQUARES_PER_LINE, random, &mut pacer);
                let Some(others) = few.await else { continue };
                let open = others.iter().map(|&other| vacancies.crossing(pair, side, other));
                let rank = lines.partition_point(|line| line.open.len() <= others.len());
                lines.insert(rank, TightLine { open: open.collect(), failures: 0 });
                lines.truncate(MOST_LINES);
            }
        }
        Self { lines }
    }

    /// Searches afresh, until every line has a queen or about `most_tries` squares were tried.
    pub async fn check(&mut self, most_tries: u64) -> Result<(), Refuted> {
        let mut pacer = Pacer::default();
        let squares: usize = self.lines.iter().map(|line| line.open.len()).sum();
        let mut stack = vec![Vec::new()];
        for _ in 0..most_tries / squares.max(1) as u64 {
            let queens = stack.pop().ok_or(Refuted)?;
            let vacant = self.lines.iter_mut().filter(|line| line.is_vacant(&queens));
            let Some(line) = vacant.min_by_key(|line| line.slack(&queens)) else { break };
            let before = stack.len();
            stack.extend(line.choices(&queens).map(|queen| [&queens[..], &[queen]].concat()));
            line.failures += u64::from(stack.len() == before);
            pacer.spend(2 * squares * (1 + queens.len())).await;
        }
        Ok(())
    }
}

impl TightLine {
    fn is_vacant(&self, queens: &[Square]) -> bool {
        !self.open.iter().any(|square| queens.contains(square))
    }

    fn choices(&self, queens: &[Square]) -> impl Iterator<Item = Square> {
        let is_safe = |square: &Square| !queens.iter().any(|&queen| attack(queen, *square));
        self.open.iter().copied().filter(is_safe)
    }

    fn slack(&self, queens: &[Square]) -> u64 {
        ((self.choices(queens).count() as u64) << 32) / (1 + self.failures)
    }
}
