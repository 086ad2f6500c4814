//! The two rules by which a player deduces, shared by the rating of puzzles and by advice.
//!
//! 1. A vacant row or column with one open square gets its queen there.
//! 2. An open square is ruled out if a queen on it would leave another vacant row or column with no
//!    open square.

#[cfg(test)]
pub mod oracle;

use std::sync::LazyLock;

use super::complete::complete;
use super::grid::{Grid, ones};
use super::pace::{Pacer, pause};
use crate::board::{MAX_EXHAUSTIVE_N, Square};

/// A row or a column, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// Counted from the top, from 0.
    Row(u32),
    /// Counted from the left, from 0.
    Column(u32),
}

/// A square that a rule decides, and the line that is the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub square: Square,
    pub line: Line,
}

/// A board of at most 32 rows as a player marks it up.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Sheet {
    /// Each row's open squares, or just its queen's. They begin a cache line, for the vectors.
    rows: [u32; MAX_EXHAUSTIVE_N],
    vacant_rows: u32,
    vacant_columns: u32,
    n: usize,
}

impl Sheet {
    pub fn empty(n: usize) -> Self {
        assert!((1..=MAX_EXHAUSTIVE_N).contains(&n), "no sheet has {n} rows");
        let all = u32::MAX >> (32 - n);
        Self { n, rows: [all; MAX_EXHAUSTIVE_N], vacant_rows: all, vacant_columns: all }
    }

    /// The sheet with these queens added, or `None` if one of them finds her square closed.
    pub fn with_queens(mut self, queens: &[Square]) -> Option<Self> {
        for &queen in queens {
            if !self.is_open(queen) {
                return None;
            }
            self.place(queen);
        }
        Some(self)
    }

    pub fn is_solved(&self) -> bool {
        self.vacant_rows == 0
    }

    pub fn is_open(&self, square: Square) -> bool {
        (self.vacant_rows >> square.row) & (self.rows[square.row as usize] >> square.column) & 1
            == 1
    }

    pub fn has_queen(&self, square: Square) -> bool {
        self.vacant_rows >> square.row & 1 == 0
            && self.rows[square.row as usize] == 1 << square.column
    }

    pub fn vacant_rows(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        ones(self.vacant_rows.into())
    }

    /// The open squares of a vacant row.
    pub fn open_in(&self, row: usize) -> u32 {
        self.rows[row]
    }

    pub fn open_squares_in(&self, row: usize) -> impl Iterator<Item = Square> + use<> {
        ones(self.rows[row].into()).map(move |column| Square::new(row as u32, column as u32))
    }

    /// The first of the vacant rows that have the fewest open squares, unless the sheet is dead.
    ///
    /// Puzzles spend most of their time here, so it takes all rows alike, which vectorises.
    #[inline(always)]
    pub fn tightest_row(&self) -> Option<usize> {
        let (mut least, mut columns) = (u32::MAX, 0);
        for row in 0..MAX_EXHAUSTIVE_N as u32 {
            let if_vacant = (self.vacant_rows >> row & 1).wrapping_neg();
            let open = self.rows[row as usize];
            least = least.min(open.count_ones() << 5 | row | !if_vacant);
            columns |= open & if_vacant;
        }
        let is_alive = (1 << 5..u32::MAX).contains(&least) && columns == self.vacant_columns;
        is_alive.then_some(least as usize % 32)
    }

    /// Each row's column, once every row has its queen.
    pub fn solution(&self) -> Option<Vec<u32>> {
        let columns = self.rows[..self.n].iter().map(|queen| queen.trailing_zeros());
        self.is_solved().then(|| columns.collect())
    }

    /// The work of placing a queen or of applying a rule once, in the pacer's units.
    pub fn move_cost(&self) -> usize {
        10 + 4 * self.vacant_rows.count_ones() as usize
    }

    /// Puts a queen on an open square.
    #[inline(always)]
    pub fn place(&mut self, queen: Square) {
        self.vacant_rows ^= 1 << queen.row;
        self.vacant_columns ^= 1 << queen.column;
        for (open, closed) in self.rows.iter_mut().zip(closed_by(queen)) {
            *open &= !closed;
        }
    }

    /// The sheet with one more queen, on an open square.
    #[inline(always)]
    pub fn with(mut self, queen: Square) -> Self {
        self.place(queen);
        self
    }

    /// Closes a square that has no queen.
    pub fn rule_out(&mut self, square: Square) {
        self.rows[square.row as usize] &= !(1 << square.column);
    }

    /// Applies rule 1 for as long as it gives a move.
    pub async fn play_only_squares(&mut self, pacer: &mut Pacer) {
        while let Some(forced) = self.only_square() {
            self.place(forced.square);
            pacer.spend(2 * self.move_cost()).await;
        }
    }

    /// Applies both rules for as long as they give a move, or until the sheet is dead.
    pub async fn deduce(&mut self, pacer: &mut Pacer) {
        loop {
            self.play_only_squares(pacer).await;
            if self.is_dead() {
                return;
            }
            pacer.spend(self.exclusions_cost()).await;
            let before = self.rows;
            self.exclusions().for_each(|excluded| self.rule_out(excluded.square));
            if self.rows == before {
                return;
            }
        }
    }

    /// The first square that rule 1 gives a queen, looking at the rows and then at the columns.
    pub fn only_square(&self) -> Option<Deduction> {
        let (mut once, mut twice) = (0, 0);
        for row in self.vacant_rows() {
            let open = self.rows[row];
            if open.is_power_of_two() {
                let square = Square::new(row as u32, open.trailing_zeros());
                return Some(Deduction { square, line: Line::Row(square.row) });
            }
            twice |= once & open;
            once |= open;
        }
        let column = ones((once & !twice).into()).next()? as u32;
        let row = self.vacant_rows().find(|&row| self.rows[row] >> column & 1 == 1)?;
        Some(Deduction { square: Square::new(row as u32, column), line: Line::Column(column) })
    }

    /// The squares that rule 2 rules out, in reading order.
    pub fn exclusions(self) -> impl Iterator<Item = Deduction> {
        let open = self.vacant_rows().flat_map(move |row| self.open_squares_in(row));
        open.filter_map(move |square| Some(Deduction { square, line: self.emptied_by(square)? }))
    }

    /// The work of listing all the [`Self::exclusions`], in the pacer's units.
    fn exclusions_cost(&self) -> usize {
        let open: u32 = self.vacant_rows().map(|row| self.rows[row].count_ones()).sum();
        open as usize * self.move_cost()
    }

    /// Whether some vacant row or column has no open square.
    pub fn is_dead(&self) -> bool {
        let rows = self.vacant_rows().map(|row| self.rows[row]);
        rows.clone().any(|open| open == 0)
            || rows.fold(0, |columns, open| columns | open) != self.vacant_columns
    }

    /// Each row's column in some completion, or `None` if it is proved that there is none.
    pub async fn completion(mut self, pacer: &mut Pacer) -> Option<Vec<u32>> {
        // The rules refute most sheets in less time than the search takes to set up.
        self.deduce(pacer).await;
        if self.is_dead() {
            return None;
        }
        if self.is_solved() {
            return self.solution();
        }
        let mut grid = Grid::empty(self.n);
        for (row, &open) in self.rows[..self.n].iter().enumerate() {
            grid.restrict(row, open.into());
        }
        // The search has a pacer of its own, so it starts and ends a piece.
        pause().await;
        let completion = complete(&grid, None).await;
        pause().await;
        completion
    }

    /// The first other row, or else column, that a queen here would leave with no open square.
    fn emptied_by(&self, queen: Square) -> Option<Line> {
        let mut emptied_columns = self.vacant_columns ^ 1 << queen.column;
        for row in ones((self.vacant_rows ^ 1 << queen.row).into()) {
            match self.rows[row] & !closed_by(queen)[row] {
                0 => return Some(Line::Row(row as u32)),
                open => emptied_columns &= !open,
            }
        }
        (emptied_columns != 0).then(|| Line::Column(emptied_columns.trailing_zeros()))
    }
}

/// By a queen's column, the squares that she closes in the 31 rows above, her own and the 31 below.
static CLOSED: LazyLock<[[u32; 63]; MAX_EXHAUSTIVE_N]> = LazyLock::new(|| {
    std::array::from_fn(|column| {
        let queen = 1u32 << column;
        std::array::from_fn(|row| match row.abs_diff(31) {
            0 => !queen,
            distance => queen | queen << distance | queen >> distance,
        })
    })
});

/// The squares of each row that a queen closes, which are all that she attacks.
#[inline(always)]
fn closed_by(queen: Square) -> &'static [u32; MAX_EXHAUSTIVE_N] {
    let rows = CLOSED[queen.column as usize][31 - queen.row as usize..].first_chunk();
    rows.expect("the queen is on the board")
}
