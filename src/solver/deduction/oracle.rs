//! The two rules word for word, on lists of squares, for tests to compare with.

use super::Line;
use crate::board::Square;
use crate::solver::Difficulty;

#[derive(Clone)]
pub struct Player {
    n: u32,
    queens: Vec<Square>,
    open: Vec<Square>,
}

pub fn attacks(queen: Square, square: Square) -> bool {
    let (down, across) = (queen.row.abs_diff(square.row), queen.column.abs_diff(square.column));
    down == 0 || across == 0 || down == across
}

fn is_on(square: Square, line: Line) -> bool {
    line == Line::Row(square.row) || line == Line::Column(square.column)
}

impl Player {
    pub fn new(n: usize, queens: &[Square], blocked: &[Square]) -> Self {
        let n = n as u32;
        let squares = (0..n).flat_map(|row| (0..n).map(move |column| Square::new(row, column)));
        let open = squares.filter(|square| !blocked.contains(square)).collect();
        queens
            .iter()
            .fold(Self { n, queens: Vec::new(), open }, |player, &queen| player.with(queen))
    }

    /// Every square that rule 1 gives a queen, with the line that it is alone on.
    pub fn rule_one(&self) -> Vec<(Square, Line)> {
        let lone = |line| match self.open_on(line)[..] {
            [square] => Some((square, line)),
            _ => None,
        };
        self.lines_lacking_a_queen().filter_map(lone).collect()
    }

    /// Every square that rule 2 rules out, with each line that a queen on it would empty.
    pub fn rule_two(&self) -> Vec<(Square, Line)> {
        let mut found = Vec::new();
        for &square in &self.open {
            let after = self.with(square);
            let lines = after.lines_lacking_a_queen();
            found.extend(lines.filter(|&line| after.open_on(line).is_empty()).map(|l| (square, l)));
        }
        found
    }

    pub fn difficulty(mut self) -> Difficulty {
        let mut difficulty = Difficulty::Easy;
        while self.queens.len() < self.n as usize {
            if let Some(&(square, _)) = self.rule_one().first() {
                self = self.with(square);
            } else if let Some(&(square, _)) = self.rule_two().first() {
                self.open.retain(|&open| open != square);
                difficulty = Difficulty::Medium;
            } else {
                return Difficulty::Hard;
            }
        }
        difficulty
    }

    fn with(&self, queen: Square) -> Self {
        let open = self.open.iter().copied().filter(|&square| !attacks(queen, square)).collect();
        Self { n: self.n, queens: [&self.queens[..], &[queen]].concat(), open }
    }

    fn lines_lacking_a_queen(&self) -> impl Iterator<Item = Line> {
        let lines = (0..self.n).map(Line::Row).chain((0..self.n).map(Line::Column));
        lines.filter(|&line| !self.queens.iter().any(|&queen| is_on(queen, line)))
    }

    fn open_on(&self, line: Line) -> Vec<Square> {
        self.open.iter().copied().filter(|&square| is_on(square, line)).collect()
    }
}
