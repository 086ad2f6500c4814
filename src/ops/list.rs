//! The solutions themselves.

use super::listing::Listing;
use super::replay::Replay;
use super::scope::Method;
use super::source::{Resume, Source};
use super::{Error, Executor, Scope};
use crate::board::{Conflicts, Position, Size, Square};
use crate::solver::classic::{Step, Steps};

/// Asks for solutions, to give to [`Runner::solutions`](super::Runner::solutions). They come in
/// lexicographic order, except from [`Algorithm::Swap`](crate::Algorithm::Swap).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct List {
    scope: Scope,
    after: Option<Vec<u8>>,
    offset: u128,
}

impl List {
    /// All of them, from the first.
    pub fn new(scope: Scope) -> Self {
        Self { scope, after: None, offset: 0 }
    }

    /// Starts after this solution, given as the column of each row's queen.
    pub fn after(self, columns: &[u32]) -> Result<Self, Error> {
        let queens = (0..).zip(columns).map(|(row, &column)| Square::new(row, column)).collect();
        let board = Position::new(self.size(), queens, Vec::new())
            .or(Err(Error::NotASolution("a queen is off the board")))?;
        if columns.len() < self.size().get() {
            return Err(Error::NotASolution("a row is empty"));
        }
        if Conflicts::of(&board, 0).count > 0 {
            return Err(Error::NotASolution("these queens attack each other"));
        }
        if let Method::Classic(_) = self.scope.method {
            return Err(Error::ClassicWithAfter);
        }
        Ok(Self { after: Some(columns.iter().map(|&column| column as u8).collect()), ..self })
    }

    /// Leaves out this many, counted from [`List::after`] if that is given.
    pub fn offset(self, offset: u128) -> Self {
        Self { offset, ..self }
    }

    pub(crate) fn size(&self) -> Size {
        self.scope.size
    }

    pub(crate) fn source(&self) -> Solutions {
        match self.scope.method.clone() {
            Method::Fast(set) => {
                Solutions::Listed(Listing::new(set, self.after.clone(), self.offset))
            }
            Method::Classic(algorithm) => {
                let steps = Steps::new(algorithm, self.size().get());
                Solutions::Replayed(Replay::solutions(steps, self.offset))
            }
        }
    }
}

pub enum Solutions {
    Listed(Listing),
    Replayed(Replay),
}

impl Source for Solutions {
    type Item = [u8];

    async fn refill(&mut self, executor: &Executor) -> bool {
        match self {
            Self::Listed(listing) => listing.refill(executor).await,
            Self::Replayed(replay) => replay.refill(executor).await,
        }
    }

    fn pop(&mut self) -> Option<&[u8]> {
        match self {
            Self::Listed(listing) => listing.pop(),
            Self::Replayed(replay) => match replay.pop()? {
                Step::Solution { columns } => Some(columns),
                step => unreachable!("a replay of solutions gave {step:?}"),
            },
        }
    }

    fn bookmark(&self) -> Self {
        match self {
            Self::Listed(listing) => Self::Listed(listing.bookmark()),
            Self::Replayed(replay) => Self::Replayed(replay.bookmark()),
        }
    }

    fn resume(&self) -> Resume<'_> {
        match self {
            Self::Listed(listing) => listing.resume(),
            Self::Replayed(replay) => replay.resume(),
        }
    }
}
