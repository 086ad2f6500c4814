//! How many completions have a queen on each square.

use super::Progress;
use super::list::SharedBatches;
use crate::board::Boards;

/// A number for each square, by row and then column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally(pub Vec<Vec<u64>>);

impl Tally {
    pub fn zero(n: usize) -> Self {
        Self(vec![vec![0; n]; n])
    }

    /// Adds the solutions of as many batches as this thread gets.
    pub async fn add(mut self, batches: &SharedBatches, progress: &Progress) -> Self {
        let add = |boards: Boards| {
            for (row, &column) in boards.iter().flat_map(|board| board.iter().enumerate()) {
                self.0[row][usize::from(column)] += 1;
            }
        };
        batches.for_each(progress, add).await;
        self
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.0
            .iter_mut()
            .flatten()
            .zip(other.0.iter().flatten())
            .for_each(|(own, more)| *own += more);
        self
    }

    /// Each completion has exactly one queen in the top row.
    pub fn completions(&self) -> u64 {
        self.0[0].iter().sum()
    }
}
