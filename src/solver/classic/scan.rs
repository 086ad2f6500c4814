//! Keep the board, and look along every line through a square before using it.

use super::Attempt;

#[derive(Clone)]
pub struct Scan {
    has_queen: Vec<Vec<bool>>,
}

impl Scan {
    pub fn new(n: usize) -> Self {
        Self { has_queen: vec![vec![false; n]; n] }
    }

    pub fn attempt(&mut self, row: usize, column: usize) -> Attempt {
        if self.is_attacked(row, column) {
            return Attempt::Rejected { column };
        }
        self.has_queen[row][column] = true;
        Attempt::Placed { column }
    }

    pub fn undo(&mut self, row: usize, column: usize) {
        self.has_queen[row][column] = false;
    }

    /// The rows below are still empty, so the column and the diagonals are scanned upwards only.
    fn is_attacked(&self, row: usize, column: usize) -> bool {
        let queen_on = |row: usize, column: usize| self.has_queen[row].get(column) == Some(&true);
        self.has_queen[row].contains(&true)
            || (1..=row).any(|up| {
                queen_on(row - up, column)
                    || queen_on(row - up, column + up)
                    || (up <= column && queen_on(row - up, column - up))
            })
    }
}
