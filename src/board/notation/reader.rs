//! What every stage is given, and what it gives back.

use super::alphabet::{Alphabet, Mark};
use super::punctuation::{LINE_ENDS, offset};
use super::{Base, Notation};
use crate::board::PositionErrorKind::{Inconsistent, SeveralBoards};
use crate::board::{Position, PositionError, Size, Square};

pub(super) type Reading = Result<Found, PositionError>;

/// The stages pass slices of `source` around, so a line number is only worked out for a message.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub size: Size,
    pub base: Option<Base>,
    pub alphabet: Alphabet,
    pub source: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(notation: Notation, size: Size, source: &'a str) -> Self {
        Self { size, base: notation.base, alphabet: Alphabet(notation.cells), source }
    }

    pub fn n(&self) -> usize {
        self.size.get()
    }

    pub fn area(&self) -> usize {
        self.n().saturating_mul(self.n())
    }

    /// Such as `line 2`, for a slice of the source.
    pub fn line_of(&self, part: &str) -> String {
        let before = &self.source[..offset(self.source, part)];
        format!("line {}", 1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count())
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
pub(super) struct Found {
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    pub numbered: Numbered,
}

/// Which of the queens' coordinates were written as numbers that depend on the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Numbered {
    #[default]
    Neither,
    Both,
    Columns,
}

impl Found {
    pub fn put(&mut self, mark: Mark, row: usize, column: usize) {
        let square = Square::new(row as u32, column as u32);
        match mark {
            Mark::Queen => self.queens.push(square),
            Mark::Blocked => self.blocked.push(square),
            Mark::Empty | Mark::Blank => {}
        }
    }

    /// Takes one more way of saying where the queens are, which must agree with any other.
    pub fn merge(
        &mut self,
        mut other: Self,
        name: impl FnOnce() -> String,
    ) -> Result<(), PositionError> {
        if self.queens.is_empty() {
            self.queens = other.queens;
        } else if !other.queens.is_empty() && !self.has_the_queens_of(&mut other) {
            return Err(Inconsistent.because(format!(
                "{} disagrees with the other queens given; send only one of them",
                name()
            )));
        }
        self.blocked.append(&mut other.blocked);
        self.numbered = self.numbered.max(other.numbered);
        Ok(())
    }

    pub fn has_the_queens_of(&mut self, other: &mut Self) -> bool {
        for queens in [&mut self.queens, &mut other.queens] {
            queens.sort_unstable();
            queens.dedup();
        }
        self.queens == other.queens
    }

    pub fn into_position(self, size: Size) -> Result<Position, PositionError> {
        Position::new(size, self.queens, self.blocked)
    }
}
