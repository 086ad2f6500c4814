//! A textbook local search, move by move.

use super::{Error, Executor, Question, TooLarge};
use crate::board::{Position, Size};
use crate::solver::local::{self, LocalSearch, RepairStep, Runs, Settings, Stop};

/// Asks for a local search, which starts with a queen in every row and moves them along their rows.
///
/// ```
/// use nqueens::{LocalSearch, Position, Repair, Runner};
///
/// let start = Position::read("4".parse()?, b"[1, 3, 0, 0]")?;
/// let search = Repair::new(&start, 1)?.algorithm(LocalSearch::HillClimbing);
/// assert_eq!(Runner::new().answer(&search)?.columns, [1, 3, 0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Repair {
    pub(crate) size: Size,
    given: Vec<Option<u32>>,
    seed: u64,
    pub(crate) settings: Settings,
    runs: usize,
    pub(crate) has_neighbours: bool,
}

/// The first run of a local search, and a summary of all.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Repaired {
    /// The size of the board.
    pub n: Size,
    /// The search that was run.
    pub algorithm: LocalSearch,
    /// The seed that gives these runs again.
    pub seed: u64,
    /// The column of each row's queen at the start.
    pub start: Vec<u32>,
    /// How many pairs of queens share a column or a diagonal at the start, even with another queen
    /// between them.
    pub start_conflicts: u32,
    /// By row and column, the number of conflicts after moving that row's queen there, if it was
    /// asked for. A queen's own square has the number at the start.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub neighbours: Option<Vec<Vec<u32>>>,
    /// The moves that were made, and the restarts.
    pub steps: Vec<RepairStep>,
    /// The column of each row's queen at the end.
    pub columns: Vec<u32>,
    /// The conflicts at the end.
    pub conflicts: u32,
    /// There are no conflicts at the end.
    pub solved: bool,
    /// Why the run ended. It is left out if the board is solved.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub stop: Option<Stop>,
    /// A summary of all the runs, including the first.
    pub runs: RunSummary,
}

/// How the runs of a local search ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RunSummary {
    /// How many runs were made.
    pub count: usize,
    /// How many found a solution.
    pub solved: usize,
    /// The mean number of moves in the runs that found a solution.
    #[cfg_attr(feature = "service", schema(required))]
    pub mean_moves_solved: Option<f64>,
    /// The mean number of moves in the runs that failed.
    #[cfg_attr(feature = "service", schema(required))]
    pub mean_moves_failed: Option<f64>,
}

impl Repair {
    /// The largest board.
    pub const MAX_SIZE: Size = Size::new(1_000).unwrap();
    /// The largest board with [`Repair::neighbours`].
    pub const MAX_NEIGHBOURS_SIZE: Size = Size::new(100).unwrap();

    /// One run of min-conflicts. Rows that `start` leaves empty are filled from the seed, which gives
    /// the same runs on every CPU.
    pub fn new(start: &Position, seed: u64) -> Result<Self, Error> {
        let size = start.size();
        TooLarge { max: Self::MAX_SIZE }.check(size)?;
        if !start.blocked().is_empty() {
            return Err(Error::BlockedInRepair);
        }
        let mut given = vec![None; size.get()];
        for queen in start.queens() {
            if given[queen.row as usize].replace(queen.column).is_some() {
                return Err(Error::CrowdedRow(queen.row));
            }
        }
        let settings = Settings {
            algorithm: LocalSearch::default(),
            sideways: 0,
            restarts: 0,
            schedule: Settings::default_schedule(size.get()).map(f64::to_bits),
            limit: None,
        };
        Ok(Self { size, given, seed, settings, runs: 1, has_neighbours: false })
    }

    /// Chooses the search.
    pub fn algorithm(self, algorithm: LocalSearch) -> Self {
        Self { settings: Settings { algorithm, ..self.settings }, ..self }
    }

    /// Lets hill climbing make this many moves in a row that gain nothing.
    pub fn sideways(self, sideways: usize) -> Self {
        Self { settings: Settings { sideways, ..self.settings }, ..self }
    }

    /// Lets a run that is stuck or at its limit start again this often, with every queen at random.
    pub fn restarts(self, restarts: usize) -> Self {
        Self { settings: Settings { restarts, ..self.settings }, ..self }
    }

    /// Sets annealing's first temperature, from 0, and its factor for each try, from 0 to 1.
    pub fn schedule(self, temperature: f64, cooling: f64) -> Result<Self, Error> {
        if !(0.0..f64::INFINITY).contains(&temperature) {
            return Err(Error::BadTemperature);
        } else if !(0.0..=1.0).contains(&cooling) {
            return Err(Error::BadCooling);
        }
        // Dividing by -0 would have every move taken.
        let schedule = [temperature, cooling].map(|number| number.abs().to_bits());
        Ok(Self { settings: Settings { schedule, ..self.settings }, ..self })
    }

    /// Allows this many tries from each start. The default is 10,000, and for annealing above
    /// n = 8 it grows with n².
    pub fn limit(self, limit: usize) -> Self {
        Self { settings: Settings { limit: Some(limit), ..self.settings }, ..self }
    }

    /// Sums up this many runs, and at least one. Each fills the empty rows anew.
    pub fn runs(self, runs: usize) -> Self {
        Self { runs: runs.max(1), ..self }
    }

    /// Adds the conflicts after each possible first move.
    pub fn neighbours(self) -> Result<Self, TooLarge> {
        TooLarge { max: Self::MAX_NEIGHBOURS_SIZE }.check(self.size)?;
        Ok(Self { has_neighbours: true, ..self })
    }
}

impl Question for Repair {
    type Answer = Repaired;

    async fn answer(&self, executor: &Executor) -> Result<Repaired, Error> {
        let Self { size: n, given, seed, settings, runs: count, has_neighbours } = self.clone();
        let progress = executor.progress.clone();
        let search = async move {
            // Progress is reported as a run begins, so that the queue can estimate the total even
            // during a long first run.
            let report_run = || progress.add(1.0 / count as f64);
            report_run();
            let (mut search, mut steps) = (Runs::new(settings, seed), Vec::new());
            let start = search.start(&given).await;
            let first = search.run(start.clone(), |step| steps.push(step)).await;
            // The number of runs and the sum of their moves, first for failed runs and then for
            // solved ones.
            let mut totals = [(0, 0); 2];
            totals[usize::from(first.stop.is_none())] = (1, first.moves);
            for _ in 1..count {
                report_run();
                let start = search.start(&given).await;
                let ending = search.run(start, drop).await;
                let (runs, moves) = &mut totals[usize::from(ending.stop.is_none())];
                (*runs, *moves) = (*runs + 1, *moves + ending.moves);
            }
            let [mean_moves_failed, mean_moves_solved] =
                totals.map(|(runs, moves)| (runs > 0).then(|| moves as f64 / runs as f64));
            Repaired {
                n,
                algorithm: settings.algorithm,
                seed,
                start_conflicts: local::conflicts(&start),
                neighbours: has_neighbours.then(|| local::neighbours(&start)),
                start,
                steps,
                columns: first.columns,
                conflicts: first.conflicts,
                solved: first.stop.is_none(),
                stop: first.stop,
                runs: RunSummary {
                    count,
                    solved: totals[1].0,
                    mean_moves_solved,
                    mean_moves_failed,
                },
            }
        };
        Ok(executor.run(search).await)
    }
}
