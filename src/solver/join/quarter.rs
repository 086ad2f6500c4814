//! Backtracking over one quarter: the squares whose row and column have given parities.

use std::ops::Range;

use crate::solver::grid::{Grid, ones};
use crate::solver::pace::Pacer;

/// The most rows or columns that a quarter has.
pub const MAX_SIDE: usize = 16;

/// A lane's count is at most 32 for each placement of a cell, and must fit 32 bits.
const MAX_CELL: usize = 1 << 27;

/// One row of a quarter. Its squares are numbered from 0: square `s` is in column `2s` or `2s + 1`.
#[derive(Clone, Copy)]
pub struct Row {
    pub open: u32,
    /// The rising diagonal of square 0, among those of its colour. Square `s` is on `rising + s`.
    pub rising: usize,
    /// The same for the falling diagonals.
    pub falling: usize,
}

pub struct Quarter {
    rows: Vec<Row>,
    /// The number of columns.
    pub width: usize,
}

impl Quarter {
    pub fn new(grid: &Grid, row_parity: usize, column_parity: usize) -> Self {
        let n = grid.n();
        let rows = (row_parity..n).step_by(2).map(|row| Row {
            open: of_parity(grid.rows()[row], column_parity),
            rising: (row + column_parity) / 2,
            falling: (n - 1 - row + column_parity) / 2,
        });
        Self { rows: rows.collect(), width: (n + 1 - column_parity) / 2 }
    }

    /// Every way to put a queen in each of `rows`, for each set of columns in turn.
    ///
    /// The search goes a row at a time over all partial placements, and writes each candidate
    /// before it knows whether to keep it. That leaves no branch to mispredict.
    pub async fn place(&self, rows: u32, column_sets: Vec<u32>, scratch: &mut Scratch) -> Cells {
        let rows: Vec<Row> = ones(rows.into()).map(|row| self.rows[row]).collect();
        let steps: Vec<Step> =
            (0..rows.len()).map(|depth| Step::new(&rows, depth, self.width)).collect();
        let mut cells = Cells { rows, width: self.width, placements: Vec::new(), ends: Vec::new() };
        let Scratch { parents, children, pacer } = scratch;
        for columns in column_sets {
            grow(parents, 1)[0] = Partial { columns_left: columns, ..Partial::default() };
            let mut len = 1;
            for step in &steps {
                let mut kept = 0;
                for parents in parents[..len].chunks(4096) {
                    let room = grow(children, kept + parents.len() * step.choices);
                    kept += step.extend(parents, &mut room[kept..]);
                    pacer.spend(parents.len() * step.choices).await;
                }
                std::mem::swap(parents, children);
                len = kept;
            }
            assert!(len < MAX_CELL, "a cell of {len} placements could overflow a lane");
            cells.placements.extend(parents[..len].iter().map(|done| done.code.to_le_bytes()));
            cells.ends.push(cells.placements.len());
        }
        cells
    }
}

/// The bits of `mask` at even or odd indexes, closed up.
pub fn of_parity(mask: u64, parity: usize) -> u32 {
    ones(mask).filter(|bit| bit % 2 == parity).fold(0, |half, bit| half | 1 << (bit / 2))
}

/// The queens of one placement. Byte `i` is `s + width × t`, for their squares `s` and `t` in rows
/// `2i` and `2i + 1` of the placement.
pub type Placement = [u8; MAX_SIDE / 2];

/// Placements on one set of rows. A cell holds those that use one set of columns.
pub struct Cells {
    pub rows: Vec<Row>,
    pub width: usize,
    pub placements: Vec<Placement>,
    /// Where each cell ends in `placements`.
    pub ends: Vec<usize>,
}

impl Cells {
    /// Where a cell starts in `placements`.
    pub fn start(&self, cell: usize) -> usize {
        cell.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end))
    }
}

/// Buffers that outlive one call of [`Quarter::place`].
#[derive(Default)]
pub struct Scratch {
    parents: Vec<Partial>,
    children: Vec<Partial>,
    pub pacer: Pacer,
}

#[derive(Clone, Copy, Default)]
struct Partial {
    /// The [`Placement`] so far.
    code: u64,
    /// The rising diagonals in use, and in the high half the falling ones.
    diagonals: u64,
    columns_left: u32,
}

/// The work of one row.
struct Step {
    open: u32,
    /// What a queen on each square adds to a partial placement's code and diagonals.
    squares: [(u64, u64); MAX_SIDE],
    /// How many columns every parent has left.
    choices: usize,
}

impl Step {
    fn new(rows: &[Row], depth: usize, width: usize) -> Self {
        let Row { open, rising, falling } = rows[depth];
        let code = (if depth.is_multiple_of(2) { 1 } else { width as u64 }) << (depth / 2 * 8);
        let diagonals = 1 << rising | 1 << (32 + falling);
        let squares = std::array::from_fn(|square| (code * square as u64, diagonals << square));
        Self { open, squares, choices: rows.len() - depth }
    }

    fn extend(&self, parents: &[Partial], children: &mut [Partial]) -> usize {
        // Most parents are in the last rows, where a constant lets the inner loop unroll.
        match self.choices {
            1 => self.try_each(1, parents, children),
            2 => self.try_each(2, parents, children),
            3 => self.try_each(3, parents, children),
            choices => self.try_each(choices, parents, children),
        }
    }

    #[inline(always)]
    fn try_each(&self, choices: usize, parents: &[Partial], children: &mut [Partial]) -> usize {
        let mut kept = 0;
        for &parent in parents {
            let mut untried = parent.columns_left;
            for _ in 0..choices {
                let (code, diagonals) = self.squares[untried.trailing_zeros() as usize % MAX_SIDE];
                let queen = untried & untried.wrapping_neg();
                untried ^= queen;
                children[kept] = Partial {
                    code: parent.code + code,
                    diagonals: parent.diagonals | diagonals,
                    columns_left: parent.columns_left ^ queen,
                };
                kept +=
                    usize::from(parent.diagonals & diagonals | u64::from(queen & !self.open) == 0);
            }
        }
        kept
    }
}

fn grow(buffer: &mut Vec<Partial>, len: usize) -> &mut [Partial] {
    if buffer.len() < len {
        buffer.resize(len, Partial::default());
    }
    buffer
}
