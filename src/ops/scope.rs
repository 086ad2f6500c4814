//! Which solutions to list or count, and by which method.

use super::{Error, TooLarge};
use crate::board::{Position, Size};
use crate::solver::SolutionSet;
use crate::solver::classic::Algorithm;

/// The solutions that a [`List`](super::List) or a [`Count`](super::Count) is about, on a board of
/// at most 32 rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub(super) size: Size,
    pub(super) method: Method,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    Fast(SolutionSet),
    Classic(Algorithm),
}

impl Scope {
    /// The completions of a position.
    pub fn completions(position: &Position) -> Result<Self, TooLarge> {
        Self::fast(position, false)
    }

    /// The least solution of each class under rotation and reflection.
    pub fn unique(size: Size) -> Result<Self, TooLarge> {
        Self::fast(&Position::empty(size), true)
    }

    /// All solutions, as a textbook search finds them.
    pub fn classic(size: Size, algorithm: Algorithm) -> Result<Self, TooLarge> {
        TooLarge::FOR_EXHAUSTIVE.check(size)?;
        Ok(Self { size, method: Method::Classic(algorithm) })
    }

    /// Whichever of the three these options mean, unless they have no meaning together.
    pub fn new(
        position: &Position,
        unique: bool,
        classic: Option<Algorithm>,
    ) -> Result<Self, Error> {
        match (unique, classic, position.is_empty()) {
            (true, Some(_), _) => Err(Error::UniqueWithClassic),
            (true, None, false) => Err(Error::UniqueWithPosition),
            (false, Some(_), false) => Err(Error::ClassicWithPosition),
            (false, Some(algorithm), true) => Ok(Self::classic(position.size(), algorithm)?),
            (_, None, _) => Ok(Self::fast(position, unique)?),
        }
    }

    /// `None` for a classic algorithm.
    #[cfg(feature = "service")]
    pub(crate) fn set(&self) -> Option<&SolutionSet> {
        match &self.method {
            Method::Fast(set) => Some(set),
            Method::Classic(_) => None,
        }
    }

    fn fast(position: &Position, unique: bool) -> Result<Self, TooLarge> {
        let set = SolutionSet::of(position).ok_or(TooLarge::FOR_EXHAUSTIVE)?;
        Ok(Self { size: position.size(), method: Method::Fast(set.with_unique(unique)) })
    }
}
