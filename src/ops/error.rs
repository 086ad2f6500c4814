use crate::board::{PositionError, Size};

/// Why a question can't be asked, or was not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger than the operation can take.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A square is off the board.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// Unique solutions were asked of a position.
    #[error("unique is for the empty board, as a position breaks its symmetry")]
    UniqueWithPosition,
    /// Unique solutions were asked of a classic algorithm.
    #[error("the classic algorithms do not take unique")]
    UniqueWithClassic,
    /// A position was given to a classic algorithm.
    #[error("the classic algorithms do not take a position")]
    ClassicWithPosition,
    /// A classic algorithm was asked to start after a solution.
    #[error("the classic algorithms page by offset, not by after")]
    ClassicWithAfter,
    /// What a list should start after is no solution, for the reason given.
    #[error("after must be a solution, as columns: {0}")]
    NotASolution(&'static str),
    /// A sample was to have more than [`Sample::MAX`](super::Sample::MAX) solutions.
    #[error("sample must be at most {}, as a sample is held in memory", super::Sample::MAX)]
    SampleTooLarge,
    /// A puzzle was asked for a size that has no solution.
    #[error("a board of n = {0} has no solution, so it has no puzzle")]
    Unsolvable(Size),
    /// A puzzle was to give n queens or more.
    #[error("givens must be from 0 to {max}")]
    TooManyGivens {
        /// One less than n.
        max: usize,
    },
    /// The search for puzzles gave up before it had found as many as were asked for.
    #[error("{}; try another n, difficulty or number of givens", match found {
        0 => "no puzzle of that kind was found".to_owned(),
        found => format!("no more than {found} of that kind were found, so ask for no more, counting any offset"),
    })]
    TooFew {
        /// How many it found.
        found: usize,
    },
    /// A local search was to start with several queens in this row.
    #[error("row {0} has more than one queen, but a local search keeps one in each row")]
    CrowdedRow(u32),
    /// A local search was to start with blocked squares.
    #[error("a local search takes no blocked squares")]
    BlockedInRepair,
    /// Annealing's temperature is negative, infinite or not a number.
    #[error("temperature must be a number from 0, such as 0.5")]
    BadTemperature,
    /// Annealing was to cool by a factor outside 0 to 1.
    #[error("cooling must be a number from 0 to 1, such as 0.999")]
    BadCooling,
    /// An object to grade is broken JSON, or has a puzzle that can't be read.
    #[error("object {object}: {cause}")]
    BadSubmission {
        /// Its number, from 1.
        object: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// An object to grade has an `n` above [`Grading::max_n`](super::Grading::max_n).
    #[error("object {object}: n must be from 1 to {max}")]
    SubmissionTooLarge {
        /// Its number, from 1.
        object: u64,
        /// The largest n.
        max: usize,
    },
    /// The input to grade is blank.
    #[error("there is nothing to grade; send objects such as {{\"answer\":[1,3,0,2]}}")]
    NothingToGrade,
    /// The flag given to [`Runner::cancel_on`](super::Runner::cancel_on) was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// The time given to [`Runner::deadline`](super::Runner::deadline) came first.
    #[error("the deadline passed")]
    DeadlinePassed,
    /// The system refused to start the threads of a [`Runner`](super::Runner).
    #[error("cannot start {threads} threads: {cause}; ask for fewer")]
    NoThreads {
        /// How many were wanted.
        threads: usize,
        /// What the system said.
        cause: String,
    },
}

impl Error {
    pub(super) fn broken(object: u64, cause: &str) -> Self {
        Self::BadSubmission { object, cause: cause.to_owned() }
    }
}

/// The board is larger than a function can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("n must be at most {max}")]
#[non_exhaustive]
pub struct TooLarge {
    /// The largest size that it takes.
    pub max: Size,
}

impl TooLarge {
    pub(crate) const FOR_EXHAUSTIVE: Self = Self { max: Size::MAX_EXHAUSTIVE };

    /// Refuses a size above this one.
    pub(crate) fn check(self, size: Size) -> Result<(), Self> {
        if size <= self.max { Ok(()) } else { Err(self) }
    }
}
