//! Which diagonals of a board of any size have a queen, in half a byte for each row.

use crate::board::Square;

#[derive(Clone, Copy)]
pub enum Slope {
    Rising,
    Falling,
}

impl Slope {
    pub const BOTH: [Self; 2] = [Self::Rising, Self::Falling];

    /// The number of a square's diagonal, which for a falling one may be negative.
    pub fn diagonal_through(self, square: Square) -> i64 {
        match self {
            Self::Rising => i64::from(square.row) + i64::from(square.column),
            Self::Falling => i64::from(square.row) - i64::from(square.column),
        }
    }
}

/// A bit for each diagonal, set if a queen is on it: first the rising ones, then the falling.
pub struct Diagonals {
    n: i64,
    taken: Vec<u64>,
}

impl Diagonals {
    pub fn new(n: usize) -> Self {
        Self { n: n as i64, taken: vec![0; n.div_ceil(16)] }
    }

    /// Whether the board has this diagonal, and no queen on it.
    pub fn is_free(&self, slope: Slope, diagonal: i64) -> bool {
        let on_board = match slope {
            Slope::Rising => 0..2 * self.n - 1,
            Slope::Falling => 1 - self.n..self.n,
        };
        on_board.contains(&diagonal) && self.is_clear(self.word_and_bit(slope, diagonal))
    }

    pub fn are_free(&self, square: Square) -> bool {
        self.through(square).into_iter().all(|place| self.is_clear(place))
    }

    /// Takes both diagonals of a square if both are free.
    pub fn claim(&mut self, square: Square) -> bool {
        let free = self.are_free(square);
        if free {
            self.toggle(square);
        }
        free
    }

    pub fn toggle(&mut self, square: Square) {
        for (word, bit) in self.through(square) {
            self.taken[word] ^= bit;
        }
    }

    fn is_clear(&self, (word, bit): (usize, u64)) -> bool {
        self.taken[word] & bit == 0
    }

    fn through(&self, square: Square) -> [(usize, u64); 2] {
        Slope::BOTH.map(|slope| self.word_and_bit(slope, slope.diagonal_through(square)))
    }

    fn word_and_bit(&self, slope: Slope, diagonal: i64) -> (usize, u64) {
        let index = match slope {
            Slope::Rising => diagonal,
            Slope::Falling => 3 * self.n + diagonal,
        } as usize;
        (index / 64, 1 << (index % 64))
    }
}

pub fn share_a_diagonal(one: Square, other: Square) -> bool {
    one.row.abs_diff(other.row) == one.column.abs_diff(other.column)
}

/// Whether two squares share a row, a column or a diagonal.
pub fn attack(one: Square, other: Square) -> bool {
    one.row == other.row || one.column == other.column || share_a_diagonal(one, other)
}
