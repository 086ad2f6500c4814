//! Gives small numbers to the lines through a few squares of a large board.

use super::lines::{Cell, Lines};
use crate::board::Square;
use crate::solver::pace::Pacer;

/// The work of sorting or looking up one line of one square, in the pacer's units.
const LOOKUP_COST: usize = 25;

pub struct Numbering {
    /// For each family of lines, the [`places`] of those that have a square, in ascending order.
    families: [Vec<i64>; 4],
}

impl Numbering {
    /// `None` if the squares lie on too few rows or columns for so many queens.
    pub async fn of(squares: &[Square], queens: usize, pacer: &mut Pacer) -> Option<Self> {
        let mut families = [const { Vec::new() }; 4];
        for (family, used) in families.iter_mut().enumerate() {
            used.extend(squares.iter().map(|&square| places(square)[family]));
            used.sort_unstable();
            used.dedup();
            used.shrink_to_fit();
            pacer.spend(squares.len() * LOOKUP_COST).await;
        }
        let [rows, columns, ..] = &families;
        (rows.len() == queens && columns.len() == queens).then_some(Self { families })
    }

    pub fn lines(&self) -> Lines {
        let mut end = 0;
        let [rows, columns, rising, falling] = self.families.each_ref().map(|used| {
            end += used.len();
            end - used.len()..end
        });
        Lines { rows, columns, rising, falling }
    }

    pub async fn cells(&self, squares: &[Square], pacer: &mut Pacer) -> Vec<Cell> {
        let Lines { rows, columns, rising, falling } = self.lines();
        let starts = [rows.start, columns.start, rising.start, falling.start];
        let mut cells = Vec::with_capacity(squares.len());
        for &square in squares {
            let places = places(square);
            cells.push(Cell::on(std::array::from_fn(|family| {
                starts[family] + self.families[family].partition_point(|&at| at < places[family])
            })));
            pacer.spend(4 * LOOKUP_COST).await;
        }
        cells
    }

    /// Where on the large board the queens of a solution stand, in reading order.
    pub fn squares(&self, solution: &[u32]) -> Vec<Square> {
        let [rows, columns, ..] = &self.families;
        let square = |(&row, &column)| Square::new(row as u32, columns[column as usize] as u32);
        rows.iter().zip(solution).map(square).collect()
    }
}

/// Where a square's row, column, rising diagonal and falling one lie on the large board.
fn places(square: Square) -> [i64; 4] {
    let (row, column) = (i64::from(square.row), i64::from(square.column));
    [row, column, row + column, row - column]
}
