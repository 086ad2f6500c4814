//! Makes the placements of one quarter: the squares whose row and column have given parities.

use super::cells::{Cells, Row};
use super::frontier::Frontier;
use crate::solver::grid::{Grid, ones};
use crate::solver::pace::Pacer;
use crate::solver::simd::Backend;

/// A lane's count is at most 32 for each placement of a cell, and must fit 32 bits.
const MAX_CELL: usize = 1 << 27;

/// Small cells are searched together to fill the vectors, up to about this many permutations of
/// their columns. Refit at n = 16, as [`tuning`](super::tuning) describes.
const TOGETHER: usize = 4_096;

/// How many placements are sorted between two chances to pause.
const STRETCH: usize = 1 << 14;

pub struct Quarter {
    rows: Vec<Row>,
    /// The number of columns.
    width: usize,
}

/// What outlives one call of [`Quarter::place`].
pub struct Scratch {
    frontier: Frontier,
    pub pacer: Pacer,
}

impl Scratch {
    pub fn new(backend: Backend) -> Self {
        Self { frontier: Frontier::new(backend), pacer: Pacer::default() }
    }
}

impl Quarter {
    pub fn new(grid: &Grid, row_parity: usize, column_parity: usize) -> Self {
        let n = grid.n();
        let rows = (row_parity..n).step_by(2).map(|row| Row {
            row,
            first_column: column_parity,
            open: of_parity(grid.rows()[row], column_parity),
            // Rounded up, so that an odd row can be raised above the board.
            rising: (row + column_parity).div_ceil(2),
            falling: (n - 1 - row + column_parity) / 2,
        });
        Self { rows: rows.collect(), width: (n + 1 - column_parity) / 2 }
    }

    /// Every way to put a queen in each of `rows`, for each set of columns in turn.
    pub async fn place(&self, rows: u32, column_sets: Vec<u32>, scratch: &mut Scratch) -> Cells {
        let rows: Vec<Row> = ones(rows.into()).map(|row| self.rows[row]).collect();
        let together = (1..=rows.len()).fold(TOGETHER, |share, queens| share / queens).max(1);
        let ends = Vec::with_capacity(column_sets.len());
        let mut cells = Cells { rows, width: self.width, placements: Vec::new(), ends };
        for column_sets in column_sets.chunks(together) {
            scratch.frontier.search(&cells.rows, column_sets, &mut scratch.pacer).await;
            sort_into(&mut cells, column_sets.len(), scratch).await;
        }
        cells
    }
}

/// Appends the frontier's placements as `added` more cells, by a counting sort.
async fn sort_into(cells: &mut Cells, added: usize, Scratch { frontier, pacer }: &mut Scratch) {
    let (first, start, len) = (cells.ends.len(), cells.placements.len(), frontier.len());
    assert!(len < MAX_CELL, "a cell of {len} placements could overflow a lane");
    let stretches = || (0..len).step_by(STRETCH).map(|at| at..len.min(at + STRETCH));

    cells.ends.resize(first + added, 0);
    let next_free = &mut cells.ends[first..];
    for stretch in stretches() {
        frontier.cells(stretch.clone()).for_each(|cell| next_free[cell] += 1);
        pacer.spend(stretch.len()).await;
    }
    next_free.iter_mut().fold(start, |at, size| at + std::mem::replace(size, at));

    cells.placements.resize(start + len, Default::default());
    for stretch in stretches() {
        let placements = frontier.placements(stretch.clone(), cells.width);
        for (cell, placement) in frontier.cells(stretch.clone()).zip(placements) {
            cells.placements[next_free[cell]] = placement;
            next_free[cell] += 1;
        }
        pacer.spend(2 * stretch.len()).await;
    }
}

/// The bits of `mask` at even or odd indexes, closed up.
pub fn of_parity(mask: u64, parity: usize) -> u32 {
    ones(mask).filter(|bit| bit % 2 == parity).fold(0, |half, bit| half | 1 << (bit / 2))
}
