//! What every stage is given, and what it gives back.

use super::alphabet::{Alphabet, Mark};
use super::punctuation::{LINE_ENDS, offset};
use super::{Base, Notation};
use crate::board::PositionErrorKind::{Inconsistent, SeveralBoards};
use crate::board::{Position, PositionError, Size, Square};

pub type Reading = Result<Found, PositionError>;

/// The stages pass slices of `source` around, so a line number is only worked out for a message.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub size: Size,
    pub base: Option<Base>,
    pub alphabet: Alphabet,
    pub takes_givens: bool,
    pub source: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(notation: Notation, size: Size, source: &'a str) -> Self {
        Self {
            size,
            base: notation.base,
            alphabet: Alphabet(notation.cells),
            takes_givens: false,
            source,
        }
    }

    pub fn n(&self) -> usize {
        self.size.get()
    }

    pub fn area(&self) -> usize {
        self.n().saturating_mul(self.n())
    }

    pub fn line_number(&self, part: &str) -> usize {
        let before = &self.source[..offset(self.source, part)];
        1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count()
    }

    /// Such as `line 2`, for a slice of the source.
    pub fn line_of(&self, part: &str) -> String {
        format!("line {}", self.line_number(part))
    }

    /// Such as `line 2 to line 5`, for slices of the source in order.
    pub fn lines_of(&self, parts: &[&str]) -> String {
        let line = |part: Option<&&str>| self.line_of(part.unwrap_or(&self.source));
        match (line(parts.first()), line(parts.last())) {
            (first, last) if first == last => first,
            (first, last) => format!("{first} to {last}"),
        }
    }

    /// Such as `line 2, character 5`, for a slice of the source.
    pub fn place_of(&self, part: &str) -> String {
        let before = self.source[..offset(self.source, part)].chars().rev();
        let character = 1 + before.take_while(|end| !LINE_ENDS.contains(end)).count();
        format!("{}, character {character}", self.line_of(part))
    }
}

pub(super) fn another_board(place: impl std::fmt::Display) -> PositionError {
    SeveralBoards.because(format!(
        "there are several boards, and the second starts at {place}; send one at a time"
    ))
}

/// The squares that a part of the input names.
#[derive(Debug, Default)]
pub struct Found {
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    pub givens: Vec<Square>,
    pub numbered: Numbered,
}

/// Which of the queens' coordinates were written as numbers that depend on the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Numbered {
    #[default]
    Neither,
    Both,
    Columns,
}

impl Found {
    /// From the cells of a board of side n, in reading order.
    pub fn drawn(n: usize, marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut found = Self::default();
        let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
        squares.zip(marks).for_each(|((row, column), mark)| found.put(mark, row, column));
        found
    }

    pub fn into_blocked(self) -> Self {
        Self { blocked: self.queens, ..Self::default() }
    }

    pub fn into_givens(self) -> Self {
        Self { givens: self.queens, numbered: self.numbered, ..Self::default() }
    }

    pub fn put(&mut self, mark: Mark, row: usize, column: usize) {
        let square = Square::new(row as u32, column as u32);
        match mark {
            Mark::Queen => self.queens.push(square),
            Mark::Blocked => self.blocked.push(square),
            Mark::Empty | Mark::Blank => {}
        }
    }

    /// Takes one more way of saying where the queens are, which must agree with any other.
    pub fn merge(&mut self, mut other: Self, name: &str) -> Result<(), PositionError> {
        if self.queens.is_empty() {
            self.queens = other.queens;
        } else if !other.queens.is_empty() && !self.has_the_queens_of(&other) {
            return Err(Inconsistent.because(format!(
                "{name} disagrees with the other queens given; send only one of them"
            )));
        }
        self.blocked.append(&mut other.blocked);
        self.givens.append(&mut other.givens);
        self.numbered = self.numbered.max(other.numbered);
        Ok(())
    }

    pub fn has_the_queens_of(&self, other: &Self) -> bool {
        self.queens == other.queens
            || in_order(self.queens.clone()) == in_order(other.queens.clone())
    }

    /// The position, in which the givens are queens too, and the givens in reading order.
    pub fn finish(mut self, size: Size) -> Result<(Position, Vec<Square>), PositionError> {
        self.queens.extend(&self.givens);
        Ok((Position::new(size, self.queens, self.blocked)?, in_order(self.givens)))
    }
}

fn in_order(mut squares: Vec<Square>) -> Vec<Square> {
    squares.sort_unstable();
    squares.dedup();
    squares
}
