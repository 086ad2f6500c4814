//! A board in mid-search, and the moves that are forced on it.
//!
//! Rows and columns are treated alike: each keeps a mask of its open squares, and one that is down
//! to a single square gets its queen there.

use super::lines::{COLUMNS, Cell, Line, PerLine, ROWS};
use crate::solver::grid::{Grid, ones};

#[derive(Clone)]
pub struct Board {
    rows: Axis,
    columns: Axis,
}

/// A row or column that needs a queen and has no square left for one.
pub struct DeadLine(pub Line);

impl Board {
    pub fn new(grid: &Grid) -> Self {
        let mut columns = vec![0; grid.n()];
        for cell in open_cells(grid) {
            columns[cell.column()] |= 1 << cell.row();
        }
        Self { rows: Axis::new(grid.rows()), columns: Axis::new(&columns) }
    }

    /// Whether a queen could still be added on this square.
    pub fn is_open(&self, cell: Cell) -> bool {
        let (row, column) = (cell.row(), cell.column());
        (self.rows.open[row] >> column) & (self.rows.vacant >> row) & 1 == 1
    }

    /// The rows that have no queen yet.
    pub fn vacant_rows(&self) -> impl Iterator<Item = Line> + use<> {
        ones(self.rows.vacant).map(|row| ROWS.start + row)
    }

    /// The columns that have no queen yet.
    pub fn vacant_columns(&self) -> impl Iterator<Item = Line> + use<> {
        ones(self.columns.vacant).map(|column| COLUMNS.start + column)
    }

    /// Each row's column, once every row has its queen.
    pub fn solution(&self) -> Option<Vec<u32>> {
        let rows = self.rows.open.iter().take_while(|&&open| open != 0);
        (self.rows.vacant == 0).then(|| rows.map(|open| open.trailing_zeros()).collect())
    }

    /// Rules out a queen on an open square.
    pub fn close(&mut self, cell: Cell) {
        self.rows.close(cell.row(), 1 << cell.column());
        self.columns.close(cell.column(), 1 << cell.row());
    }

    /// Puts a queen on an open square.
    pub fn place(&mut self, cell: Cell, reach: &Reach) {
        let (row, column) = (cell.row(), cell.column());
        let [_, _, rising, falling] = cell.lines();
        let rows_hit = self.columns.open[column] | reach.rows[rising] | reach.rows[falling];
        let columns_hit = self.rows.open[row] | reach.columns[rising] | reach.columns[falling];
        self.rows.place(row, column, rows_hit);
        self.columns.place(column, row, columns_hit);
    }

    /// Plays forced moves until every vacant row and column has a choice.
    pub fn propagate(&mut self, reach: &Reach) -> Result<(), DeadLine> {
        loop {
            if let Some(row) = ones(self.rows.dead).next() {
                return Err(DeadLine(ROWS.start + row));
            }
            if let Some(column) = ones(self.columns.dead).next() {
                return Err(DeadLine(COLUMNS.start + column));
            }
            let cell = match (self.rows.forced_move(), self.columns.forced_move()) {
                (Some((row, column)), _) | (_, Some((column, row))) => Cell::new(row, column),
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
    open: [u64; Grid::MAX_N],
    /// The lines without a queen.
    vacant: u64,
    /// The lines with at most one open square.
    forced: u64,
    /// The lines with none.
    dead: u64,
}

impl Axis {
    fn new(lines: &[u64]) -> Self {
        let mut axis = Self { open: [0; Grid::MAX_N], vacant: 0, forced: 0, dead: 0 };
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
    rows: PerLine<u64>,
    columns: PerLine<u64>,
}

impl Reach {
    pub fn new(cells: &[Cell]) -> Self {
        let mut reach = Self { rows: PerLine::all(0), columns: PerLine::all(0) };
        for cell in cells {
            for line in cell.lines() {
                reach.rows[line] |= 1 << cell.row();
                reach.columns[line] |= 1 << cell.column();
            }
        }
        reach
    }
}

/// The open squares of a grid, in reading order.
pub fn open_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    let rows = grid.rows().iter().enumerate();
    rows.flat_map(|(row, &open)| ones(open).map(move |column| Cell::new(row, column)))
}
