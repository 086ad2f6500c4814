//! A program's list of solutions, against the real one.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use super::source::Source;
use super::verdict::first_mistake;
use super::{
    Compared, Count, Duplicate, Error, Executor, InvalidBoard, List, Question, Scope, Solution,
    TooLarge,
};
use crate::board::notation::Printed;
use crate::board::{Notation, Position, Size, Symmetry, draw, draw_columns};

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
    /// What every board must complete.
    position: Arc<Position>,
    is_unique: bool,
    /// The findings that need no search.
    findings: Compared,
    /// The ranks of the list's different solutions, in order. With `is_unique`, each rank is that
    /// of the least solution in the class.
    solutions: Arc<[Rank]>,
}

/// A permutation's place among all, in lexicographic order. 32! is below 2^128.
type Rank = u128;

impl Compare {
    /// Compares with all solutions, for n up to 32. [`Compare::read`] then supplies the list.
    pub fn new(n: Size, notation: Notation) -> Result<Self, TooLarge> {
        Self::completions(Position::empty(n), notation)
    }

    /// Compares with the completions of a position.
    pub fn completions(position: Position, notation: Notation) -> Result<Self, TooLarge> {
        TooLarge::FOR_EXHAUSTIVE.check(position.size())?;
        let findings = Compared::blank(position.size());
        Ok(Self {
            notation,
            position: position.into(),
            is_unique: false,
            findings,
            solutions: Arc::default(),
        })
    }

    /// Expects one solution from each class under rotation and reflection. Any member will do.
    pub fn unique(n: Size, notation: Notation) -> Result<Self, TooLarge> {
        Ok(Self { is_unique: true, ..Self::new(n, notation)? })
    }

    /// Reads the list from `output`, which has many boards in one notation, such as LeetCode's
    /// nested array, drawings, or a list of columns on each line. Only a number is kept for each
    /// solution.
    pub fn read(&self, output: impl Read) -> Result<Self, Error> {
        let n = self.position.size();
        let mut findings = Compared::blank(n);
        let mut first_seen = BTreeMap::new();
        let mut add = |board| self.add(board, &mut findings, &mut first_seen);
        let style = self.notation.read_boards(n, output, &mut add)?;
        findings.base = style.base.map(|base| base as u8);
        findings.cells = style.cells.map(|cells| cells.to_string());
        Ok(Self { findings, solutions: first_seen.into_keys().collect(), ..self.clone() })
    }

    fn add(&self, printed: Printed, findings: &mut Compared, first_seen: &mut BTreeMap<Rank, u64>) {
        let Printed { line, queens } = printed;
        let n = findings.n;
        let index = findings.count;
        findings.count += 1;
        let mut add_invalid = |detail, board: Option<&Position>| {
            findings.invalid_count += 1;
            if findings.invalid.len() < LISTED {
                let board = board.map(|board| draw(n, board.queens().iter().copied()));
                findings.invalid.push(InvalidBoard { index, line, detail, board });
            }
        };
        let board = match queens {
            Ok(queens) => {
                Position::new(n, queens, Vec::new()).expect("the reader keeps to the board")
            }
            Err(fault) => return add_invalid(fault.to_string(), None),
        };
        if let Some((_, detail)) = first_mistake(&self.position, &board) {
            return add_invalid(detail, Some(&board));
        }
        let board = Solution::of(&board);
        let first = *first_seen.entry(self.identity(board.columns())).or_insert(index);
        if first != index {
            findings.duplicate_count += 1;
            if findings.duplicates.len() < LISTED {
                findings.duplicates.push(Duplicate { index, line, first, board });
            }
        }
    }

    /// A number that is the same for two solutions exactly if one repeats the other.
    fn identity(&self, columns: &[u8]) -> Rank {
        if !self.is_unique {
            return rank(columns);
        }
        let images = Symmetry::ALL.into_iter().map(|symmetry| rank(&symmetry.of_board(columns)));
        images.min().expect("there are eight")
    }

    pub(crate) fn held_bytes(&self) -> usize {
        let drawn = (self.findings.n.get() + 30).pow(2);
        let position = size_of_val(self.position.queens()) + size_of_val(self.position.blocked());
        size_of_val(&*self.solutions) + self.findings.invalid.len() * drawn + position
    }
}

fn rank(columns: &[u8]) -> Rank {
    let mut rank = 0;
    let mut unused = (1_u64 << columns.len()) - 1;
    for column in columns {
        let smaller = (unused & ((1 << column) - 1)).count_ones();
        rank = rank * u128::from(unused.count_ones()) + u128::from(smaller);
        unused &= !(1 << column);
    }
    rank
}

impl Question for Compare {
    type Answer = Compared;

    async fn answer(&self, executor: &Executor) -> Result<Compared, Error> {
        let mut compared = self.findings.clone();
        let scope = Scope::new(&self.position, self.is_unique, None)?;
        compared.expected = Count(scope.clone()).answer(executor).await?.count;
        compared.missing_count = compared.expected - self.solutions.len() as u128;
        compared.correct =
            compared.missing_count == 0 && compared.count == self.solutions.len() as u64;

        let wanted = compared.missing_count.min(LISTED as u128) as usize;
        let mut all = List::new(scope).source();
        let mut present = self.solutions.iter().peekable();
        while compared.missing.len() < wanted && all.refill(executor).await {
            let Some(board) = all.pop() else { break };
            if present.next_if_eq(&&rank(board)).is_none() {
                let columns = board.iter().copied().map(u32::from);
                compared.missing.push(draw_columns(compared.n, columns));
            }
        }
        Ok(compared)
    }
}
