//! A whole board of at most 64 rows, on which each row and column keeps a mask of its open squares.

use super::board::{Board, DeadLine};
use super::lines::{Cell, Line, Lines};
use crate::solver::grid::{Grid, ones};

const N: usize = Grid::MAX_N;

const LINES: Lines =
    Lines { rows: 0..N, columns: N..2 * N, rising: 2 * N..4 * N, falling: 4 * N..LINE_COUNT };

const LINE_COUNT: usize = 6 * N;

#[derive(Clone)]
pub struct MaskBoard {
    rows: Axis,
    columns: Axis,
}

impl MaskBoard {
    pub fn new(grid: &Grid) -> Self {
        let mut columns = vec![0; grid.n()];
        for (row, column) in open_cells(grid).map(coordinates) {
            columns[column] |= 1 << row;
        }
        Self { rows: Axis::new(grid.rows()), columns: Axis::new(&columns) }
    }
}

impl Board for MaskBoard {
    type PerLine<T: Copy> = [T; LINE_COUNT];
    type Reach = Reach;

    fn reach(&self, cells: &[Cell]) -> Reach {
        let mut reach = Reach { rows: self.per_line(0), columns: self.per_line(0) };
        for &cell in cells {
            let (row, column) = coordinates(cell);
            for line in cell.lines() {
                reach.rows[line] |= 1 << row;
                reach.columns[line] |= 1 << column;
            }
        }
        reach
    }

    fn lines(&self) -> Lines {
        LINES
    }

    fn per_line<T: Copy>(&self, value: T) -> [T; LINE_COUNT] {
        [value; LINE_COUNT]
    }

    fn step_cost(&self) -> usize {
        300
    }

    fn is_open(&self, cell: Cell) -> bool {
        let (row, column) = coordinates(cell);
        (self.rows.open[row] >> column) & (self.rows.vacant >> row) & 1 == 1
    }

    fn vacant_rows(&self) -> impl Iterator<Item = Line> {
        ones(self.rows.vacant).map(|row| LINES.rows.start + row)
    }

    fn vacant_columns(&self) -> impl Iterator<Item = Line> {
        ones(self.columns.vacant).map(|column| LINES.columns.start + column)
    }

    fn solution(&self) -> Option<Vec<u32>> {
        let rows = self.rows.open.iter().take_while(|&&open| open != 0);
        (self.rows.vacant == 0).then(|| rows.map(|open| open.trailing_zeros()).collect())
    }

    fn close(&mut self, cell: Cell) {
        let (row, column) = coordinates(cell);
        self.rows.close(row, 1 << column);
        self.columns.close(column, 1 << row);
    }

    fn place(&mut self, cell: Cell, reach: &Reach) {
        let (row, column) = coordinates(cell);
        let [_, _, rising, falling] = cell.lines();
        let rows_hit = self.columns.open[column] | reach.rows[rising] | reach.rows[falling];
        let columns_hit = self.rows.open[row] | reach.columns[rising] | reach.columns[falling];
        self.rows.place(row, column, rows_hit);
        self.columns.place(column, row, columns_hit);
    }

    fn propagate(&mut self, reach: &Reach) -> Result<(), DeadLine> {
        loop {
            if let Some(row) = ones(self.rows.dead).next() {
                return Err(DeadLine(LINES.rows.start + row));
            }
            if let Some(column) = ones(self.columns.dead).next() {
                return Err(DeadLine(LINES.columns.start + column));
            }
            let cell = match (self.rows.forced_move(), self.columns.forced_move()) {
                (Some((row, column)), _) | (_, Some((column, row))) => cell_at(row, column),
                (None, None) => return Ok(()),
            };
            self.place(cell, reach);
        }
    }
}

/// All the rows, or all the columns. The last three masks have a bit for each line.
#[derive(Clone)]
struct Axis {
    /// Each line's open squares, or just its queen's.
    open: [u64; N],
    /// The lines without a queen.
    vacant: u64,
    /// The lines with at most one open square.
    forced: u64,
    /// The lines with none.
    dead: u64,
}

impl Axis {
    fn new(lines: &[u64]) -> Self {
        let mut axis = Self { open: [0; N], vacant: 0, forced: 0, dead: 0 };
        for (line, &open) in lines.iter().enumerate() {
            axis.open[line] = u64::MAX;
            axis.vacant |= 1 << line;
            axis.close(line, !open);
        }
        axis
    }

    fn close(&mut self, line: usize, squares: u64) {
        let open = self.open[line] & !squares;
        self.open[line] = open;
        self.forced |= u64::from(open & open.wrapping_sub(1) == 0) << line;
        self.dead |= u64::from(open == 0) << line;
    }

    /// Puts a queen on `square` of `line`. `hit` must include every line where she attacks an
    /// open square.
    fn place(&mut self, line: usize, square: usize, hit: u64) {
        let queen = 1 << square;
        self.open[line] = queen;
        self.vacant &= !(1 << line);
        for other in ones(hit & self.vacant) {
            let distance = other.abs_diff(line);
            self.close(other, queen | queen << distance | queen >> distance);
        }
    }

    /// A vacant line that has only one open square, and that square.
    fn forced_move(&self) -> Option<(usize, usize)> {
        let line = ones(self.forced & self.vacant).next()?;
        Some((line, self.open[line].trailing_zeros() as usize))
    }
}

/// For each line, the rows and columns where it had an open square at the start.
///
/// Hard boards are sparse, so this lets a new queen skip most rows and columns.
pub struct Reach {
    rows: [u64; LINE_COUNT],
    columns: [u64; LINE_COUNT],
}

/// The open squares of a grid, in reading order.
pub fn open_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    let rows = grid.rows().iter().enumerate();
    rows.flat_map(|(row, &open)| ones(open).map(move |column| cell_at(row, column)))
}

fn cell_at(row: usize, column: usize) -> Cell {
    let rising = LINES.rising.start + row + column;
    let falling = LINES.falling.start + N + row - column;
    Cell::on([LINES.rows.start + row, LINES.columns.start + column, rising, falling])
}

/// The row and the column.
fn coordinates(cell: Cell) -> (usize, usize) {
    let [row, column, ..] = cell.lines();
    (row % N, column % N)
}
