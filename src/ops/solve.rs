//! One solution, by the fastest method.

use std::sync::Arc;

use super::{Error, Executor, Question};
use crate::board::{Position, Size, draw_columns};
use crate::solver::solve;

/// Asks for one completion of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solve {
    position: Arc<Position>,
    seed: Option<u64>,
}

/// A solution, or the verdict that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Solved {
    /// The size of the board.
    pub n: Size,
    /// False only if it is proved that there is no completion.
    pub solvable: bool,
    /// The column of each row's queen.
    #[cfg_attr(feature = "service", schema(required))]
    pub columns: Option<Vec<u32>>,
    /// A string for each row, with `Q` for a queen. There is none above n = 1,000.
    #[cfg_attr(feature = "service", schema(required))]
    pub board: Option<Vec<String>>,
}

impl Solve {
    pub(crate) const MAX_DRAWN_N: usize = 1_000;

    /// A seed picks a varied completion, the same on every CPU. Takes any n.
    pub fn new(position: Position, seed: Option<u64>) -> Self {
        Self { position: Arc::new(position), seed }
    }

    /// The position asked about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) async fn search(self) -> Option<Vec<u32>> {
        solve(&self.position, self.seed).await
    }
}

impl Question for Solve {
    type Answer = Solved;

    async fn answer(&self, executor: &Executor) -> Result<Solved, Error> {
        let (n, columns) = (self.position.size(), executor.run(self.clone().search()).await);
        let drawn = columns.as_ref().filter(|_| n.get() <= Self::MAX_DRAWN_N);
        let board = drawn.map(|columns| draw_columns(n, columns.iter().copied()));
        Ok(Solved { n, solvable: columns.is_some(), columns, board })
    }
}
