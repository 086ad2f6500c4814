//! How many solutions have a queen on each square.

use crate::board::{Boards, Symmetry};

/// A number for each square, by row and then column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally(pub Vec<Vec<u128>>);

impl Tally {
    pub fn zero(n: usize) -> Self {
        Self(vec![vec![0; n]; n])
    }

    pub fn add(&mut self, boards: &Boards) {
        for (row, &column) in boards.iter().flat_map(|board| board.iter().enumerate()) {
            self.0[row][usize::from(column)] += 1;
        }
    }

    pub fn combine(&mut self, other: &Self, operation: fn(u128, u128) -> u128) {
        let squares = self.0.iter_mut().flatten().zip(other.0.iter().flatten());
        squares.for_each(|(own, &other)| *own = operation(*own, other));
    }

    /// The mean of its images. If some solutions stood for all of their class, this spreads
    /// them over it.
    pub fn symmetrised(&self, symmetries: &[Symmetry]) -> Self {
        let n = self.0.len();
        let mean = |row, column| {
            let images = symmetries.iter().map(|symmetry| symmetry.of_square([row, column], n));
            images.map(|[row, column]| self.0[row][column]).sum::<u128>() / symmetries.len() as u128
        };
        Self((0..n).map(|row| (0..n).map(|column| mean(row, column)).collect()).collect())
    }

    /// Each solution has exactly one queen in the top row.
    pub fn solutions(&self) -> u128 {
        self.0[0].iter().sum()
    }
}
