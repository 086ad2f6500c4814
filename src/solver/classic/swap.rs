//! Keep the columns as a permutation, so that only diagonals can ever clash.

use super::Attempt;

#[derive(Clone)]
pub struct Swap {
    /// Each row's column. The entries from the current row on are the unused columns.
    columns: Vec<usize>,
}

impl Swap {
    pub fn new(n: usize) -> Self {
        Self { columns: (0..n).collect() }
    }

    pub fn attempt(&mut self, row: usize, entry: usize) -> Attempt {
        if entry < row {
            return Attempt::Skipped;
        }
        self.columns.swap(row, entry);
        let column = self.columns[row];
        if (0..row).any(|above| self.columns[above].abs_diff(column) == row - above) {
            self.undo(row, entry);
            return Attempt::Rejected { column };
        }
        Attempt::Placed { column }
    }

    pub fn undo(&mut self, row: usize, entry: usize) {
        self.columns.swap(row, entry);
    }
}
