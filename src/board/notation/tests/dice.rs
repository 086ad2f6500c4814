//! Seeded choices, so that a failure names the seed that repeats it.

use crate::board::{Position, Size, Square};

pub struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.usize(..limit)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Half are small, because that is where one form most looks like another.
    pub fn size(&mut self) -> Size {
        let largest = self.pick(&[6, 30]);
        Size::new(1 + self.below(largest) as u32).unwrap()
    }

    /// A queen in every row and column, or some rows with a queen anywhere.
    pub fn queens_by_row(&mut self, size: Size) -> Position {
        let n = size.get();
        let mut unused: Vec<usize> = (0..n).collect();
        let is_full = self.one_in(2);
        let queens = (0..n as u32).filter_map(|row| {
            let column = match is_full {
                true => unused.swap_remove(self.below(unused.len())),
                false => self.below(2 * n),
            };
            (column < n).then_some(Square::new(row, column as u32))
        });
        Position::new(size, queens.collect(), Vec::new()).unwrap()
    }

    /// Any position that can be drawn, from empty to crowded.
    pub fn position(&mut self, size: Size, with_blocked: bool) -> Position {
        let n = size.get();
        let mut queens = self.queens_by_row(size).queens().to_vec();
        queens.truncate(self.pick(&[0, 1, n, n, n]));
        let mut squares = |most: &[usize]| -> Vec<Square> {
            let count = self.pick(most);
            (0..count).map(|_| Square::new(self.below(n) as u32, self.below(n) as u32)).collect()
        };
        queens.extend(squares(&[0, 0, 0, 2, 2 * n]));
        let mut blocked = squares(if with_blocked { &[0, 1, 4, 90] } else { &[0] });
        blocked.retain(|square| !queens.contains(square));
        Position::new(size, queens, blocked).unwrap()
    }
}
