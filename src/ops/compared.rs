//! What a comparison finds.

use super::Checked;
use crate::board::{MAX_EXHAUSTIVE_N, Position, Size, draw_columns};

/// What is wrong with a list. The first ten findings of each kind are listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Compared {
    /// The size of the board.
    pub n: Size,
    /// The list has every solution once, and nothing else.
    pub correct: bool,
    /// How many boards the list has.
    pub count: u64,
    /// How many solutions there are.
    pub expected: u128,
    /// How many of its boards are not solutions.
    pub invalid_count: u64,
    /// How many of its solutions repeat an earlier one.
    pub duplicate_count: u64,
    /// How many solutions it lacks.
    pub missing_count: u128,
    /// The first boards that are not solutions, in the order of the list.
    pub invalid: Vec<InvalidBoard>,
    /// The first repeated solutions, in the order of the list.
    pub duplicates: Vec<Duplicate>,
    /// The first missing solutions in lexicographic order, each as a string for each row.
    pub missing: Vec<Vec<String>>,
    /// What the list's numbers count from, if its boards are written in numbers.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false, maximum = 1))]
    pub base: Option<u8>,
    /// The characters for a queen and an empty square, if the boards are drawn in just two.
    /// Otherwise it repeats any `cells` that were given.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub cells: Option<String>,
}

/// A board that is no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct InvalidBoard {
    /// Its place in the list, from 0.
    pub index: u64,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// What is wrong with it.
    pub detail: String,
    /// A string for each row, if it can be drawn.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub board: Option<Vec<String>>,
}

/// A solution that repeats an earlier one, or with `unique` is a rotation or reflection of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Duplicate {
    /// Its place in the list, from 0.
    pub index: u64,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The index of the board that it repeats.
    pub first: u64,
    /// A string for each row.
    #[cfg_attr(feature = "service", schema(value_type = Vec<String>))]
    pub board: Solution,
}

/// A solution on a board of at most 32 rows. In JSON it is a string for each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Vec<String>", try_from = "Vec<String>"))]
pub struct Solution {
    size: Size,
    columns: [u8; MAX_EXHAUSTIVE_N],
}

impl Solution {
    /// The position must be a solution.
    pub(super) fn of(position: &Position) -> Self {
        let mut columns = [0; MAX_EXHAUSTIVE_N];
        for (column, queen) in columns.iter_mut().zip(position.queens()) {
            *column = queen.column as u8;
        }
        Self { size: position.size(), columns }
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size.get()]
    }

    /// A string for each row.
    pub fn rows(&self) -> Vec<String> {
        draw_columns(self.size, self.columns().iter().map(|&column| column.into()))
    }
}

impl From<Solution> for Vec<String> {
    fn from(solution: Solution) -> Self {
        solution.rows()
    }
}

impl TryFrom<Vec<String>> for Solution {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let is_solution =
            |it: &Position| it.size() <= Size::MAX_EXHAUSTIVE && Checked::of(it).solved;
        let position = rows.join("\n").parse().ok().filter(is_solution);
        position.as_ref().map(Self::of).ok_or("these rows are no solution of at most 32 queens")
    }
}

impl Compared {
    pub(super) fn blank(n: Size) -> Self {
        Self {
            n,
            correct: false,
            count: 0,
            expected: 0,
            invalid_count: 0,
            duplicate_count: 0,
            missing_count: 0,
            invalid: Vec::new(),
            duplicates: Vec::new(),
            missing: Vec::new(),
            base: None,
            cells: None,
        }
    }
}
