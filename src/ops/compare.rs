//! A program's list of solutions, against the real one.

use std::collections::HashMap;
use std::io::Read;
use std::sync::Arc;

use super::source::Source;
use super::verdict::first_mistake;
use super::{Count, Error, Executor, List, Question, Scope, TooLarge};
use crate::board::{Notation, Position, Size, Square, draw, draw_columns};

/// How many findings of each kind are listed.
const LISTED: usize = 10;

/// Asks whether a list has every solution once, in any order, and nothing else.
///
/// ```
/// use nqueens::{Compare, Notation, Runner};
///
/// let output = r#"[[".Q..","...Q","Q...","..Q."]]"#;
/// let question = Compare::new("4".parse()?, Notation::default())?.read(output.as_bytes())?;
/// let compared = Runner::new().answer(&question)?;
/// assert_eq!(compared.missing, [["..Q.", "Q...", "...Q", ".Q.."]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Compare {
    notation: Notation,
    /// All that is known without a search.
    findings: Compared,
    /// The different solutions in the list, in order.
    solutions: Arc<[Rank]>,
}

/// A permutation's place among all, in lexicographic order. 32! is below 2^128.
type Rank = [u8; 16];

/// What is wrong with a list. Each kind of finding has its first ten.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Compared {
    /// The size of the board.
    pub n: Size,
    /// The list has every solution once, and nothing else.
    pub correct: bool,
    /// How many boards it has.
    pub count: u64,
    /// How many solutions there are.
    pub expected: u128,
    /// Its boards that are no solution.
    pub invalid_count: u64,
    /// Its solutions that repeat an earlier one.
    pub duplicate_count: u64,
    /// The solutions that it lacks.
    pub missing_count: u128,
    /// In the order of the list.
    pub invalid: Vec<InvalidBoard>,
    /// In the order of the list.
    pub duplicates: Vec<Duplicate>,
    /// In lexicographic order, each as a string for each row.
    pub missing: Vec<Vec<String>>,
}

/// A board that is no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct InvalidBoard {
    /// Its place in the list, from 0.
    pub index: u64,
    /// What is wrong with it.
    pub detail: String,
    /// A string for each row, if it could be read.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub board: Option<Vec<String>>,
}

/// A solution that came before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Duplicate {
    /// Its place in the list, from 0.
    pub index: u64,
    /// Where it came first.
    pub first: u64,
}

impl Compare {
    /// The empty list. Takes n up to 32.
    pub fn new(n: Size, notation: Notation) -> Result<Self, TooLarge> {
        TooLarge::FOR_EXHAUSTIVE.check(n)?;
        Ok(Self { notation, findings: Compared::blank(n), solutions: Arc::default() })
    }

    /// The list that `output` holds: many boards in one notation, such as LeetCode's nested array,
    /// drawings, or a list of columns on each line. Only a number for each solution is kept.
    pub fn read(&self, output: impl Read) -> Result<Self, Error> {
        let (n, mut first_seen) = (self.findings.n, HashMap::<Rank, u64>::new());
        let (mut findings, empty) = (Compared::blank(n), Position::empty(n));
        self.notation.read_boards(n, output, &mut |board| {
            let index = findings.count;
            findings.count += 1;
            let board = match board {
                Ok(board) => board,
                Err(error) => return findings.add_invalid(index, error.to_string(), None),
            };
            if let Some((_, detail)) = first_mistake(&empty, &board) {
                return findings.add_invalid(index, detail, Some(board.queens()));
            }
            let columns = board.queens().iter().map(|queen| queen.column);
            let first = *first_seen.entry(rank(n, columns)).or_insert(index);
            if first != index {
                findings.duplicate_count += 1;
                findings.duplicates.extend(
                    (findings.duplicates.len() < LISTED).then_some(Duplicate { index, first }),
                );
            }
        })?;
        let mut solutions = Vec::from_iter(first_seen.into_keys());
        solutions.sort_unstable();
        Ok(Self { notation: self.notation, findings, solutions: solutions.into() })
    }

    pub(crate) fn held_bytes(&self) -> usize {
        let drawn = (self.findings.n.get() + 30).pow(2);
        size_of_val(&*self.solutions) + self.findings.invalid.len() * drawn
    }
}

impl Compared {
    fn blank(n: Size) -> Self {
        let (count, expected, invalid_count, duplicate_count, missing_count) = Default::default();
        let (correct, invalid, duplicates, missing) = Default::default();
        Self {
            n,
            correct,
            count,
            expected,
            invalid_count,
            duplicate_count,
            missing_count,
            invalid,
            duplicates,
            missing,
        }
    }

    fn add_invalid(&mut self, index: u64, detail: String, queens: Option<&[Square]>) {
        self.invalid_count += 1;
        if self.invalid.len() < LISTED {
            let board = queens.map(|queens| draw(self.n, queens.iter().copied()));
            self.invalid.push(InvalidBoard { index, detail, board });
        }
    }
}

fn rank(n: Size, columns: impl Iterator<Item = u32>) -> Rank {
    let (mut rank, mut unused) = (0_u128, (1_u64 << n.get()) - 1);
    for column in columns {
        let smaller = (unused & ((1 << column) - 1)).count_ones();
        rank = rank * u128::from(unused.count_ones()) + u128::from(smaller);
        unused &= !(1 << column);
    }
    rank.to_be_bytes()
}

impl Question for Compare {
    type Answer = Compared;

    async fn answer(&self, executor: &Executor) -> Result<Compared, Error> {
        let (n, mut compared) = (self.findings.n, self.findings.clone());
        let scope = Scope::completions(&Position::empty(n))?;
        compared.expected = Count(scope.clone()).answer(executor).await?.count;
        compared.missing_count = compared.expected - self.solutions.len() as u128;
        compared.correct =
            compared.missing_count == 0 && compared.count == self.solutions.len() as u64;

        let wanted = compared.missing_count.min(LISTED as u128) as usize;
        let (mut all, mut present) = (List::new(scope).source(), self.solutions.iter().peekable());
        while compared.missing.len() < wanted && all.refill(executor).await {
            let Some(board) = all.pop() else { break };
            let columns = board.iter().copied().map(u32::from);
            if present.next_if_eq(&&rank(n, columns.clone())).is_none() {
                compared.missing.push(draw_columns(n, columns));
            }
        }
        Ok(compared)
    }
}
