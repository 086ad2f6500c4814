//! A position as the searches see it: for each row, a bitmask of the squares open to a queen.

use crate::board::{MAX_COMPLETION_N, Position, Square, Symmetry};

/// The open squares of a board. Bit `c` of a row is column `c`.
///
/// A placed queen is a row with one open square, so no search treats queens specially.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    rows: Vec<u64>,
}

impl Grid {
    /// The largest board whose rows fit a mask.
    pub const MAX_N: usize = MAX_COMPLETION_N;

    pub fn empty(n: usize) -> Self {
        assert!((1..=Self::MAX_N).contains(&n), "no grid has {n} rows");
        Self { rows: vec![u64::MAX >> (64 - n); n] }
    }

    pub fn of(position: &Position) -> Self {
        let mut grid = Self::empty(position.size().get());
        for &Square { row, column } in position.blocked() {
            grid.restrict(row as usize, !(1 << column));
        }
        for &Square { row, column } in position.queens() {
            grid.place(row as usize, column as usize);
        }
        grid
    }

    pub fn n(&self) -> usize {
        self.rows.len()
    }

    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    /// Whether every square is open, which gives the board all eight symmetries.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| row.count_ones() as usize == self.n())
    }

    /// Whether some row or column has no open square, so that there is nothing to search.
    pub fn is_dead(&self) -> bool {
        let open_columns = self.rows.iter().fold(0, |columns, row| columns | row);
        self.rows.contains(&0) || (open_columns.count_ones() as usize) < self.n()
    }

    /// Places the queen of every row that has one open square, until there is no such row.
    /// Returns the result, with masks of the rows and of the columns that still need a queen.
    pub fn settled(&self) -> (Self, [u64; 2]) {
        let mut grid = self.clone();
        let [mut rows, mut columns] = [u64::MAX >> (64 - self.n()); 2];
        while let Some(row) = ones(rows).find(|&row| grid.rows[row].is_power_of_two()) {
            rows ^= 1 << row;
            columns ^= grid.rows[row];
            grid.place(row, grid.rows[row].trailing_zeros() as usize);
        }
        (grid, [rows, columns])
    }

    /// It has as many completions.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let mut rows = vec![0; self.n()];
        for square in self.open_squares() {
            let [row, column] = symmetry.of_square(square, self.n());
            rows[row] |= 1 << column;
        }
        Self { rows }
    }

    /// Those that leave it as it is.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let keeps = |&symmetry: &Symmetry| {
            self.open_squares().all(|square| self.is_open(symmetry.of_square(square, self.n())))
        };
        Symmetry::ALL.into_iter().filter(keeps).collect()
    }

    /// By row and column, in reading order.
    pub fn open_squares(&self) -> impl Iterator<Item = [usize; 2]> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, &open)| ones(open).map(move |column| [row, column]))
    }

    pub fn is_open(&self, [row, column]: [usize; 2]) -> bool {
        self.rows[row] >> column & 1 == 1
    }

    /// Opens the squares that are open in `other`.
    pub fn open(&mut self, other: &Self) {
        self.rows.iter_mut().zip(&other.rows).for_each(|(row, other)| *row |= other);
    }

    /// Closes the squares of `row` that are not in `columns`.
    pub fn restrict(&mut self, row: usize, columns: u64) {
        self.rows[row] &= columns;
    }

    /// Closes every square that a queen here attacks. On a closed square, that leaves a dead row.
    pub fn place(&mut self, row: usize, column: usize) {
        let queen = 1u64 << column;
        for (other, open) in self.rows.iter_mut().enumerate() {
            *open &= match other.abs_diff(row) {
                0 => queen,
                distance => !(queen | queen << distance | queen >> distance),
            };
        }
    }
}

/// The indexes of the set bits, from the lowest.
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
