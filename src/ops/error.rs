use crate::board::Size;

/// Why a question can't be asked, or was not answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger than the operation can take.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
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
    /// A puzzle was asked for a size that has no solution.
    #[error("a board of n = {0} has no solution, so it has no puzzle")]
    Unsolvable(Size),
    /// The flag given to [`Runner::cancel_on`](super::Runner::cancel_on) was set.
    #[error("the search was cancelled")]
    Cancelled,
    /// The time given to [`Runner::deadline`](super::Runner::deadline) came first.
    #[error("the deadline passed")]
    DeadlinePassed,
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
    pub(crate) const FOR_COMPLETION: Self = Self { max: Size::MAX_COMPLETION };

    /// Refuses a size above this one.
    pub(crate) fn check(self, size: Size) -> Result<(), Self> {
        if size <= self.max { Ok(()) } else { Err(self) }
    }
}
