//! Three textbook searches, told as a sequence of steps.
//!
//! All three fill the rows from the top and go back when a row runs out of candidates; [`Steps`]
//! is that loop. They differ in what a row's candidates are and in how one is tested.

mod mask;
mod scan;
mod swap;

use super::Progress;
use super::pace::Pacer;

/// A textbook search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[derive(strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Algorithm {
    /// Tries every square of a row, and looks along its lines for a queen.
    #[default]
    Scan,
    /// Keeps a grid of the squares still available, and tries only those.
    Mask,
    /// Permutes the columns, so that only diagonals need testing.
    Swap,
}

/// One move of a classic search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "op", rename_all = "lowercase"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub enum Step {
    /// A queen is put on a square.
    Place { row: usize, column: usize },
    /// A square is tried and found to be attacked.
    Reject { row: usize, column: usize },
    /// A queen is taken back.
    Remove { row: usize, column: usize },
    /// Every row has its queen.
    Solution {
        #[cfg_attr(feature = "service", schema(value_type = Vec<u32>))]
        columns: Vec<u8>,
    },
}

/// What became of one candidate.
enum Attempt {
    /// The algorithm knew better than to try it.
    Skipped,
    Rejected {
        column: usize,
    },
    Placed {
        column: usize,
    },
}

#[derive(Clone)]
enum Method {
    Scan(scan::Scan),
    Mask(mask::Mask),
    Swap(swap::Swap),
}

impl Method {
    fn attempt(&mut self, row: usize, candidate: usize) -> Attempt {
        match self {
            Self::Scan(scan) => scan.attempt(row, candidate),
            Self::Mask(mask) => mask.attempt(row, candidate),
            Self::Swap(swap) => swap.attempt(row, candidate),
        }
    }

    fn undo(&mut self, row: usize, candidate: usize) {
        match self {
            Self::Scan(scan) => scan.undo(row, candidate),
            Self::Mask(mask) => mask.undo(),
            Self::Swap(swap) => swap.undo(row, candidate),
        }
    }
}

/// A whole search, one step at a time, in memory that does not grow with the steps.
#[derive(Clone)]
pub struct Steps {
    method: Method,
    n: usize,
    /// For each row that has a queen: which candidate that was, and its column.
    placed: Vec<(usize, usize)>,
    /// The next candidate, from 0 to n, in the first row without a queen.
    candidate: usize,
}

/// What some steps add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "service", derive(serde::Serialize, utoipa::ToSchema), schema(as = Tally))]
pub struct Effort {
    /// The `place` and `reject` steps.
    pub tried: u64,
    /// The `place` steps.
    pub placed: u64,
    /// The `solution` steps.
    pub solutions: u64,
}

impl Effort {
    pub fn add(&mut self, step: &Step) {
        match step {
            Step::Place { .. } => (self.tried, self.placed) = (self.tried + 1, self.placed + 1),
            Step::Reject { .. } => self.tried += 1,
            Step::Solution { .. } => self.solutions += 1,
            Step::Remove { .. } => {}
        }
    }
}

impl Steps {
    /// What one step costs a [`Pacer`].
    pub const WORK: usize = 40;

    pub fn new(algorithm: Algorithm, n: usize) -> Self {
        let method = match algorithm {
            Algorithm::Scan => Method::Scan(scan::Scan::new(n)),
            Algorithm::Mask => Method::Mask(mask::Mask::new(n)),
            Algorithm::Swap => Method::Swap(swap::Swap::new(n)),
        };
        Self { method, n, placed: Vec::new(), candidate: 0 }
    }

    pub async fn effort(self, progress: &Progress) -> Effort {
        let (n, mut effort, mut pacer) = (self.n, Effort::default(), Pacer::default());
        for step in self {
            effort.add(&step);
            // The first two rows can be filled in (n - 1)(n - 2) ways.
            if let Step::Place { row: 1, .. } = step {
                progress.add(1.0 / ((n - 1) * (n - 2)) as f64);
            }
            pacer.spend(Self::WORK).await;
        }
        effort
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let row = self.placed.len();
        if row == self.n && self.candidate == 0 {
            self.candidate = self.n;
            let columns = self.placed.iter().map(|&(_, column)| column as u8).collect();
            return Some(Step::Solution { columns });
        }
        while self.candidate < self.n {
            let candidate = self.candidate;
            self.candidate += 1;
            match self.method.attempt(row, candidate) {
                Attempt::Skipped => {}
                Attempt::Rejected { column } => return Some(Step::Reject { row, column }),
                Attempt::Placed { column } => {
                    self.placed.push((candidate, column));
                    self.candidate = 0;
                    return Some(Step::Place { row, column });
                }
            }
        }
        let (candidate, column) = self.placed.pop()?;
        self.method.undo(row - 1, candidate);
        self.candidate = candidate + 1;
        Some(Step::Remove { row: row - 1, column })
    }
}
