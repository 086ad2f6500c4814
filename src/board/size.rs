use std::fmt;
use std::num::{NonZeroU32, ParseIntError};
use std::str::FromStr;

// Array lengths must use these and not `Size::get`. Calling a const fn for the length of an array
// inside a future makes rustc 1.95 fail with a query cycle (E0391), but only when it optimises.
pub const MAX_EXHAUSTIVE_N: usize = 32;
pub const MAX_COMPLETION_N: usize = 64;

/// The side of a board: the n of N-Queens. Never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "NonZeroU32"))]
pub struct Size(u32);

impl Size {
    /// The board of one square.
    pub const MIN: Size = Size(1);

    /// The largest board on which solutions can be listed or counted.
    pub const MAX_EXHAUSTIVE: Size = Size(MAX_EXHAUSTIVE_N as u32);

    /// The largest board on which a position is completed by the exact search alone. Larger boards
    /// can be completed too, by another method.
    pub const MAX_COMPLETION: Size = Size(MAX_COMPLETION_N as u32);

    /// Returns `None` for zero.
    pub const fn new(n: u32) -> Option<Self> {
        if n == 0 { None } else { Some(Self(n)) }
    }

    /// The number of rows, which is also the number of columns and of queens.
    pub const fn get(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse::<NonZeroU32>().map(Self::from)
    }
}

impl From<NonZeroU32> for Size {
    fn from(n: NonZeroU32) -> Self {
        Self(n.get())
    }
}
