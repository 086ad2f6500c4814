//! A classic search, step by step.

use super::TooLarge;
use super::replay::Replay;
use crate::board::Size;
use crate::solver::classic::{Algorithm, Steps};

/// Asks for every step of a textbook search, to give to [`Runner::steps`](super::Runner::steps).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trace {
    pub(crate) size: Size,
    pub(crate) algorithm: Algorithm,
    offset: u128,
}

impl Trace {
    /// Takes n up to 32.
    pub fn new(size: Size, algorithm: Algorithm) -> Result<Self, TooLarge> {
        TooLarge::FOR_EXHAUSTIVE.check(size)?;
        Ok(Self { size, algorithm, offset: 0 })
    }

    /// Leaves out this many steps.
    pub fn offset(self, offset: u128) -> Self {
        Self { offset, ..self }
    }

    pub(crate) fn source(&self) -> Replay {
        Replay::all(self.steps(), self.offset)
    }

    pub(crate) fn steps(&self) -> Steps {
        Steps::new(self.algorithm, self.size.get())
    }
}
