//! A position to look at.

use std::fmt;
use std::sync::Arc;

use super::TooLarge;
use crate::board::{Position, Size, Svg};

/// A position that is displayed as a self-contained SVG, with its conflicts marked. It takes no
/// search.
///
/// ```
/// let position = "Q.\n.Q".parse()?;
/// let svg = nqueens::Picture::new(position)?.labels(true).to_string();
/// assert!(svg.contains("<title>2×2 board with 2 queens and 1 conflict</title>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    position: Arc<Position>,
    has_labels: bool,
}

impl Picture {
    /// The largest board that is drawn.
    pub const MAX_SIZE: Size = Size::new(100).unwrap();

    /// Takes n up to 100.
    pub fn new(position: Position) -> Result<Self, TooLarge> {
        TooLarge { max: Self::MAX_SIZE }.check(position.size())?;
        Ok(Self { position: Arc::new(position), has_labels: false })
    }

    /// Adds coordinates: as in chess up to n = 26, and above that rows and columns from 0.
    pub fn labels(self, has_labels: bool) -> Self {
        Self { has_labels, ..self }
    }

    /// The position shown.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Svg { position: &self.position, has_labels: self.has_labels }.fmt(f)
    }
}
