//! How each local search chooses its next move.

use super::board::Board;
use super::{LocalSearch, Settings, Stop};
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// Annealing is frozen once each move has been refused about this often since the last was taken.
const REFUSALS_PER_MOVE: usize = 20;

pub enum Attempt {
    Move { row: usize, column: usize },
    Stay,
    Stuck(Stop),
}

/// A search, and what it remembers since it last started.
pub enum Rule {
    MinConflicts {
        /// The rows of the queens in conflict. It is empty until a try after the last move fills it.
        attacked: Vec<usize>,
        /// Those of them that have turned out to have no other square as good.
        stuck: Vec<usize>,
    },
    HillClimbing {
        most_sideways: usize,
        sideways: usize,
    },
    Annealing {
        temperature: f64,
        cooling: f64,
        refusals: usize,
    },
}

impl Rule {
    pub fn new(settings: &Settings) -> Self {
        match settings.algorithm {
            LocalSearch::MinConflicts => {
                Self::MinConflicts { attacked: Vec::new(), stuck: Vec::new() }
            }
            LocalSearch::HillClimbing => {
                Self::HillClimbing { most_sideways: settings.sideways, sideways: 0 }
            }
            LocalSearch::Annealing => {
                let [temperature, cooling] = settings.schedule.map(f64::from_bits);
                Self::Annealing { temperature, cooling, refusals: 0 }
            }
        }
    }

    /// The board must have a conflict.
    pub async fn attempt(
        &mut self,
        board: &Board,
        random: &mut Random,
        pacer: &mut Pacer,
    ) -> Attempt {
        let n = board.n();
        match self {
            Self::MinConflicts { attacked, stuck } => {
                pacer.spend(50 + 8 * n).await;
                if attacked.is_empty() {
                    board.list_attacked(attacked);
                }
                let (row, mut best) = (attacked[random.below(attacked.len())], Least::new());
                for (column, conflicts) in board.conflicts_along(row).enumerate() {
                    best.offer(conflicts, column, random);
                }
                if best.choice != board.column(row) {
                    attacked.clear();
                    stuck.clear();
                    return Attempt::Move { row, column: best.choice };
                }
                if best.ties == 1 && !stuck.contains(&row) {
                    stuck.push(row);
                }
                if stuck.len() == attacked.len() {
                    Attempt::Stuck(Stop::LocalMinimum)
                } else {
                    Attempt::Stay
                }
            }
            Self::HillClimbing { most_sideways, sideways } => {
                let mut best = Least::new();
                for row in 0..n {
                    pacer.spend(20 + 4 * n).await;
                    for (column, conflicts) in board.conflicts_along(row).enumerate() {
                        if column != board.column(row) {
                            best.offer(conflicts, (row, column), random);
                        }
                    }
                }
                *sideways = if best.value < board.conflicts() { 0 } else { *sideways + 1 };
                match best.choice {
                    _ if best.value > board.conflicts() => Attempt::Stuck(Stop::LocalMinimum),
                    _ if sideways > most_sideways => Attempt::Stuck(Stop::Plateau),
                    (row, column) => Attempt::Move { row, column },
                }
            }
            Self::Annealing { temperature, cooling, refusals } => {
                pacer.spend(50).await;
                let row = random.below(n);
                let column = (board.column(row) + 1 + random.below(n - 1)) % n;
                let [now, then] = [board.column(row), column].map(|at| board.attackers(row, at));
                let is_taken = then <= now
                    || random.fraction() < (-f64::from(then - now) / *temperature).exp();
                *temperature *= *cooling;
                *refusals = if is_taken { 0 } else { *refusals + 1 };
                match *refusals {
                    0 => Attempt::Move { row, column },
                    refusals if refusals < REFUSALS_PER_MOVE * n * n => Attempt::Stay,
                    _ => Attempt::Stuck(Stop::Frozen),
                }
            }
        }
    }
}

/// The choice with the least value so far. Those that tie have equal chances.
struct Least<T> {
    value: u32,
    choice: T,
    ties: usize,
}

impl<T: Default> Least<T> {
    fn new() -> Self {
        Self { value: u32::MAX, choice: T::default(), ties: 0 }
    }

    fn offer(&mut self, value: u32, choice: T, random: &mut Random) {
        if value < self.value {
            *self = Self { value, choice, ties: 1 };
        } else if value == self.value {
            self.ties += 1;
            if random.below(self.ties) == 0 {
                self.choice = choice;
            }
        }
    }
}
