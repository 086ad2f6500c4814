//! Keep a grid of the squares still available, and give each placement its own copy.

use super::Attempt;

#[derive(Clone)]
pub struct Mask {
    n: usize,
    /// `grids[r]` is what the first `r` queens leave available, row after row.
    grids: Vec<Vec<bool>>,
}

impl Mask {
    pub fn new(n: usize) -> Self {
        Self { n, grids: vec![vec![true; n * n]] }
    }

    pub fn attempt(&mut self, row: usize, column: usize) -> Attempt {
        if !self.grids[row][row * self.n + column] {
            return Attempt::Skipped;
        }
        let mut available = self.grids[row].clone();
        for (other_row, squares) in available.chunks_mut(self.n).enumerate() {
            let distance = other_row.abs_diff(row);
            for (other_column, square) in squares.iter_mut().enumerate() {
                let sideways = other_column.abs_diff(column);
                *square &= distance != 0 && sideways != 0 && sideways != distance;
            }
        }
        self.grids.push(available);
        Attempt::Placed { column }
    }

    pub fn undo(&mut self) {
        self.grids.pop();
    }
}
