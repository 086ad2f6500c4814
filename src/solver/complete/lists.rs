//! The vacant rows and columns of a large board. They are unevenly spaced, so no shift of a mask
//! follows a diagonal, and each line lists its squares instead.

use std::ops::Range;

use super::board::{Board, DeadLine};
use super::lines::{Cell, Line, Lines};

#[derive(Clone)]
pub struct ListBoard {
    lines: Lines,
    /// For each row, a bit for each column where it is open.
    open: Vec<[u64; WORDS_PER_ROW]>,
    /// The rows, and then the columns.
    straights: Vec<Straight>,
}

const WORDS_PER_ROW: usize = 5;
pub const MOST_LISTED_ROWS: usize = 64 * WORDS_PER_ROW;

#[derive(Clone, Copy, Default)]
struct Straight {
    open_squares: u16,
    /// The column of its queen.
    queen: Option<u16>,
}

impl ListBoard {
    pub fn new(lines: Lines, cells: &[Cell]) -> Self {
        assert!(lines.rows.len() <= MOST_LISTED_ROWS, "no board has {} rows", lines.rows.len());
        let open = vec![[0; WORDS_PER_ROW]; lines.rows.len()];
        let straights = vec![Straight::default(); lines.straights().len()];
        let mut board = Self { lines, open, straights };
        for &cell in cells {
            let [row, column, ..] = cell.lines();
            let (word, bit) = board.word_and_bit(column);
            board.open[row][word] |= bit;
            board.straights[row].open_squares += 1;
            board.straights[column].open_squares += 1;
        }
        board
    }

    fn word_and_bit(&self, column: Line) -> (usize, u64) {
        let index = column - self.lines.columns.start;
        (index / 64, 1 << (index % 64))
    }

    fn vacant(&self, lines: Range<Line>) -> impl Iterator<Item = Line> {
        lines.filter(|&line| self.straights[line].queen.is_none())
    }
}

impl Board for ListBoard {
    type PerLine<T: Copy> = Vec<T>;
    type Reach = Reach;

    fn reach(&self, cells: &[Cell]) -> Reach {
        Reach::new(cells, self.lines.falling.end)
    }

    fn lines(&self) -> Lines {
        self.lines.clone()
    }

    fn per_line<T: Copy>(&self, value: T) -> Vec<T> {
        vec![value; self.lines.falling.end]
    }

    fn step_cost(&self) -> usize {
        10 * self.lines.falling.end
    }

    fn is_open(&self, cell: Cell) -> bool {
        let [row, column, ..] = cell.lines();
        let (word, bit) = self.word_and_bit(column);
        self.open[row][word] & bit != 0
    }

    fn vacant_rows(&self) -> impl Iterator<Item = Line> {
        self.vacant(self.lines.rows.clone())
    }

    fn vacant_columns(&self) -> impl Iterator<Item = Line> {
        self.vacant(self.lines.columns.clone())
    }

    fn solution(&self) -> Option<Vec<u32>> {
        self.lines.rows.clone().map(|row| self.straights[row].queen.map(u32::from)).collect()
    }

    fn close(&mut self, cell: Cell) {
        let [row, column, ..] = cell.lines();
        let (word, bit) = self.word_and_bit(column);
        self.open[row][word] &= !bit;
        self.straights[row].open_squares -= 1;
        self.straights[column].open_squares -= 1;
    }

    fn place(&mut self, cell: Cell, reach: &Reach) {
        for &attacked in cell.lines().into_iter().flat_map(|line| reach.along(line)) {
            if self.is_open(attacked) {
                self.close(attacked);
            }
        }
        let [row, column, ..] = cell.lines();
        let queen = Some((column - self.lines.columns.start) as u16);
        self.straights[row].queen = queen;
        self.straights[column].queen = queen;
    }

    fn propagate(&mut self, reach: &Reach) -> Result<(), DeadLine> {
        let is_forced = |line: &Straight| line.open_squares < 2 && line.queen.is_none();
        while let Some(line) = self.straights.iter().position(is_forced) {
            let last = reach.along(line).iter().find(|&&cell| self.is_open(cell));
            self.place(*last.ok_or(DeadLine(line))?, reach);
        }
        Ok(())
    }
}

/// The squares of each line that were open at the start.
pub struct Reach {
    /// Line after line.
    cells: Vec<Cell>,
    /// Where each line's squares start, and then where the last one's end.
    starts: Vec<usize>,
}

impl Reach {
    fn new(open: &[Cell], line_count: usize) -> Self {
        // A counting sort: each start begins at the end of its line, and is filled backwards.
        let mut starts = vec![0; line_count + 1];
        for line in open.iter().flat_map(|cell| cell.lines()) {
            starts[line] += 1;
        }
        for line in 0..line_count {
            starts[line + 1] += starts[line];
        }
        let mut cells = open.repeat(4);
        for &cell in open {
            for line in cell.lines() {
                starts[line] -= 1;
                cells[starts[line]] = cell;
            }
        }
        Self { cells, starts }
    }

    fn along(&self, line: Line) -> &[Cell] {
        &self.cells[self.starts[line]..self.starts[line + 1]]
    }
}
