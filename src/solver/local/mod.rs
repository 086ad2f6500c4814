//! The textbook local searches, move by move. Every row has one queen, who moves along it.

mod board;
mod rules;

use board::Board;
use rules::{Attempt, Rule};

use super::pace::Pacer;
use super::random::Random;

/// A way to choose the next move. Ties are broken at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[derive(strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum LocalSearch {
    /// A random queen in conflict goes to her least attacked square, which may be her own.
    #[default]
    MinConflicts,
    /// The best of all moves.
    HillClimbing,
    /// A random move, taken by the Metropolis rule.
    Annealing,
}

/// One step of a local search, with the conflicts after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "op", rename_all = "lowercase"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub enum RepairStep {
    /// A row's queen goes to another column.
    Move { row: u32, column: u32, conflicts: u32 },
    /// All queens are put down again at random.
    Restart { columns: Vec<u32>, conflicts: u32 },
}

/// Why a local search ended without a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Stop {
    /// Every move that the search could make adds conflicts.
    LocalMinimum,
    /// The best move gains nothing, and no more sideways moves are allowed.
    Plateau,
    /// It is too cold for any move to be taken.
    Frozen,
    /// It has tried as many moves as it may.
    Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    pub algorithm: LocalSearch,
    pub sideways: usize,
    pub restarts: usize,
    /// The bits of the first temperature and of the factor for each try, so that they can be a key.
    pub schedule: [u64; 2],
    /// The most tries from one start. Without it there is a default for the search and the size.
    pub limit: Option<usize>,
}

impl Settings {
    /// The defaults up to n = 8.
    pub const SMALL_LIMIT: usize = 10_000;
    pub const SMALL_SCHEDULE: [f64; 2] = [0.5, 0.9999];

    /// A larger board has more moves that do harm, so annealing starts colder. It also has n² moves
    /// to try, so the cooling is slower by that much.
    pub fn default_schedule(n: usize) -> [f64; 2] {
        let ([temperature, cooling], scale) = (Self::SMALL_SCHEDULE, n.max(8) as f64 / 8.0);
        [temperature / scale.sqrt(), 1.0 - (1.0 - cooling) / (scale * scale)]
    }

    fn tries(&self, n: usize) -> usize {
        self.limit.unwrap_or(match self.algorithm {
            LocalSearch::Annealing => Self::SMALL_LIMIT * n.max(8).pow(2) / 64,
            _ => Self::SMALL_LIMIT,
        })
    }

    /// The steps of a run are kept, so however often it restarts they are bounded.
    pub fn most_steps(&self, n: usize) -> usize {
        let each_start = self.tries(n).saturating_add(restart_steps(n));
        let all = each_start.saturating_mul(self.restarts.saturating_add(1));
        all.min(self.limit.unwrap_or(0).max(100_000))
    }
}

/// A restart holds a whole board, so it counts as this many steps.
fn restart_steps(n: usize) -> usize {
    1 + n / 16
}

/// Runs one after another, from one seed.
pub struct Runs {
    settings: Settings,
    random: Random,
    pacer: Pacer,
}

pub struct Ending {
    pub columns: Vec<u32>,
    pub conflicts: u32,
    pub moves: u64,
    /// `None` if it is solved.
    pub stop: Option<Stop>,
}

impl Runs {
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self { settings, random: Random::new(seed), pacer: Pacer::default() }
    }

    /// Gives each empty row a random column.
    pub async fn start(&mut self, given: &[Option<u32>]) -> Vec<u32> {
        self.pacer.spend(100 + 10 * given.len()).await;
        let any =
            |column: &Option<u32>| column.unwrap_or_else(|| self.random.below(given.len()) as u32);
        given.iter().map(any).collect()
    }

    pub async fn run(&mut self, start: Vec<u32>, mut on_step: impl FnMut(RepairStep)) -> Ending {
        let (mut board, mut rule) = (Board::new(start), Rule::new(&self.settings));
        let n = board.n();
        let (most_tries, most_steps) = (self.settings.tries(n), self.settings.most_steps(n));
        let (mut tries, mut moves, mut restarts) = (0, 0, 0);
        let stop = loop {
            if board.conflicts() == 0 {
                break None;
            } else if moves as usize + restarts * restart_steps(n) >= most_steps {
                break Some(Stop::Limit);
            }
            tries += 1;
            let attempt = match tries <= most_tries {
                true => rule.attempt(&board, &mut self.random, &mut self.pacer).await,
                false => Attempt::Stuck(Stop::Limit),
            };
            match attempt {
                Attempt::Stay => {}
                Attempt::Move { row, column } => {
                    board.move_queen(row, column);
                    moves += 1;
                    let (row, column, conflicts) = (row as u32, column as u32, board.conflicts());
                    on_step(RepairStep::Move { row, column, conflicts });
                }
                Attempt::Stuck(_) if restarts < self.settings.restarts => {
                    let columns = self.start(&vec![None; n]).await;
                    (board, rule) = (Board::new(columns.clone()), Rule::new(&self.settings));
                    tries = 0;
                    restarts += 1;
                    on_step(RepairStep::Restart { columns, conflicts: board.conflicts() });
                }
                Attempt::Stuck(why) => break Some(why),
            }
        };
        let (columns, conflicts) = (board.columns().to_vec(), board.conflicts());
        Ending { columns, conflicts, moves, stop }
    }
}

pub fn conflicts(columns: &[u32]) -> u32 {
    Board::new(columns.to_vec()).conflicts()
}

/// By row and column, the conflicts if that row's queen stood there.
pub fn neighbours(columns: &[u32]) -> Vec<Vec<u32>> {
    let board = Board::new(columns.to_vec());
    (0..board.n()).map(|row| board.conflicts_along(row).collect()).collect()
}
