//! What a position leaves to be filled: its vacant rows and columns, and which squares are open.

use super::Refuted;
use crate::board::{Position, Square};
use crate::solver::diagonals::Diagonals;
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// The work of a visit to a random entry of a large array, in the pacer's units.
pub const VISIT_COST: usize = 20;

/// One of the two lines of a pair.
#[derive(Clone, Copy)]
pub enum Side {
    Row,
    Column,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Row, Self::Column];
}

/// The vacant rows, each paired with a vacant column. Pairs are known by their index, and the
/// searches work by trading their columns.
pub struct Vacancies<'a> {
    position: &'a Position,
    /// The vacant pairs, and after them the forced queens.
    pairs: Vec<Square>,
    vacant: usize,
    /// Those of the given and the forced queens.
    diagonals: Diagonals,
}

impl<'a> Vacancies<'a> {
    /// Pairs the lines at random. Fails if the given queens are in conflict.
    pub async fn of(position: &'a Position, random: &mut Random) -> Result<Self, Refuted> {
        let n = position.size().get();
        let vacant = n.checked_sub(position.queens().len()).ok_or(Refuted)?;
        let pairs = Vec::with_capacity(vacant);
        let mut vacancies = Self { position, pairs, vacant, diagonals: Diagonals::new(n) };
        let mut pacer = Pacer::default();

        let (mut taken_rows, mut taken_columns) = (vec![false; n], vec![false; n]);
        for &queen in position.queens() {
            let (row, column) = (queen.row as usize, queen.column as usize);
            if taken_rows[row] || taken_columns[column] || !vacancies.is_open(queen) {
                return Err(Refuted);
            }
            (taken_rows[row], taken_columns[column]) = (true, true);
            vacancies.diagonals.toggle(queen);
            pacer.spend(VISIT_COST + vacancies.try_cost()).await;
        }

        // As many columns as rows are vacant, so neither runs out first.
        let (mut row, mut column) = (0, 0);
        while vacancies.pairs.len() < vacant {
            let (skip_row, skip_column) = (taken_rows[row], taken_columns[column]);
            if skip_row || skip_column {
                row += usize::from(skip_row);
                column += usize::from(skip_column);
            } else {
                let pair = vacancies.pairs.len();
                vacancies.pairs.push(Square::new(row as u32, column as u32));
                vacancies.trade(pair, random.below(pair + 1));
                (row, column) = (row + 1, column + 1);
            }
            pacer.spend(VISIT_COST).await;
        }
        Ok(vacancies)
    }

    pub fn n(&self) -> usize {
        self.position.size().get()
    }

    pub fn len(&self) -> usize {
        self.vacant
    }

    pub fn diagonals(&self) -> &Diagonals {
        &self.diagonals
    }

    /// Where a pair's row and column cross.
    pub fn square(&self, pair: usize) -> Square {
        self.pairs[pair]
    }

    /// Where one line of `pair` crosses the opposite line of `other`.
    pub fn crossing(&self, pair: usize, side: Side, other: usize) -> Square {
        let (pair, other) = (self.pairs[pair], self.pairs[other]);
        match side {
            Side::Row => Square::new(pair.row, other.column),
            Side::Column => Square::new(other.row, pair.column),
        }
    }

    /// Whether a square of a vacant row and column is neither attacked nor blocked.
    pub fn is_open(&self, square: Square) -> bool {
        self.diagonals.are_free(square) && self.position.blocked().binary_search(&square).is_err()
    }

    /// The work of trying one square, in the pacer's units.
    pub fn try_cost(&self) -> usize {
        VISIT_COST + 8 * (self.position.blocked().len() + 1).ilog2() as usize
    }

    pub fn trade(&mut self, pair: usize, other: usize) {
        let (ours, theirs) = (self.pairs[pair].column, self.pairs[other].column);
        (self.pairs[pair].column, self.pairs[other].column) = (theirs, ours);
    }

    /// Trades columns so that one of the two pairs meets on their crossing, and returns that one.
    pub fn meet(&mut self, pair: usize, side: Side, other: usize) -> usize {
        self.trade(pair, other);
        match side {
            Side::Row => pair,
            Side::Column => other,
        }
    }

    /// Puts a queen on a pair's square for good. The last pair takes over its index.
    pub fn fix(&mut self, pair: usize) {
        self.diagonals.toggle(self.pairs[pair]);
        self.vacant -= 1;
        self.pairs.swap(pair, self.vacant);
    }

    /// All the open squares, unless there are more than `most`.
    pub async fn open_squares(&self, most: usize) -> Option<Vec<Square>> {
        let mut pacer = Pacer::default();
        let mut open = Vec::new();
        for pair in 0..self.vacant {
            let row = (0..self.vacant).map(|other| self.crossing(pair, Side::Row, other));
            open.extend(row.filter(|&square| self.is_open(square)));
            if open.len() > most {
                return None;
            }
            pacer.spend(self.vacant * self.try_cost()).await;
        }
        Some(open)
    }

    /// Pairs the lines as these queens do.
    pub fn pair_as(&mut self, queens: &[Square]) {
        self.pairs[..self.vacant].copy_from_slice(queens);
    }

    /// Each row's column, with a queen on the square of every pair.
    pub async fn into_solution(self) -> Vec<u32> {
        let mut pacer = Pacer::default();
        let mut columns = vec![0; self.n()];
        for queen in self.position.queens().iter().chain(&self.pairs) {
            columns[queen.row as usize] = queen.column;
            pacer.spend(VISIT_COST).await;
        }
        columns
    }
}
