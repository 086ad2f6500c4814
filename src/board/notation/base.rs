//! The settings and the results of reading a position, and how its base is decided.

use super::*;

/// The number that the input gives to its first row and column, written `0` or `1`.
///
/// It has no bearing on drawings, on FEN or on squares such as `b4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(parse_err_ty = PositionError, parse_err_fn = not_a_base)]
pub enum Base {
    /// Rows and columns run from 0 to n − 1.
    #[strum(serialize = "0")]
    Zero = 0,
    /// Rows and columns run from 1 to n.
    #[strum(serialize = "1")]
    One = 1,
}

fn not_a_base(text: &str) -> PositionError {
    Fault::BadBase(quoted(text)).into()
}

#[derive(Clone, Copy)]
pub struct Reader {
    pub size: Size,
    /// Without a base, numbers count from 0.
    pub base: Option<Base>,
    pub cells: Option<Cells>,
    /// Whether unknown words may stand beside a board that can be nothing but queens.
    pub allows_titles: bool,
}

impl Reader {
    pub fn n(&self) -> usize {
        self.size.get()
    }

    /// A row or a column as it is written, counted from 0.
    pub fn index(&self, axis: &'static str, number: u32) -> Result<u32, Fault> {
        let first = self.base.map_or(0, |base| base as u32);
        let last = self.n() as u32 - 1 + first;
        let index = (first..=last).contains(&number).then(|| number - first);
        index.ok_or(Fault::OffBoard { axis, number, first, last })
    }

    pub fn square(&self, named: Named) -> Result<Square, Fault> {
        match named {
            Named::Algebraic(square) => Ok(square),
            Named::Pair(it) | Named::InWords(it) => {
                Ok(Square::new(self.index("row", it.row)?, self.index("column", it.column)?))
            }
        }
    }

    pub fn list(&self, queens: Vec<Square>) -> Result<Vec<Square>, Fault> {
        let count = |it: Square| Ok(Square::new(it.row, self.index("column", it.column)?));
        queens.into_iter().map(count).collect()
    }

    /// Whether queens in reading order are one on each row.
    pub fn is_whole(&self, queens: &[Square]) -> bool {
        queens.iter().map(|queen| queen.row as usize).eq(0..self.n())
    }

    pub fn is_solution(&self, queens: &[Square]) -> bool {
        self.is_whole(queens) && Conflicts::among(self.size, queens, &[], 0).count == 0
    }

    /// Reads from the base that was given, or else from 0, or from 1 if only that can be meant.
    /// A refusal suggests a `base` that makes the text a solution, or `cells` that make it a drawing.
    pub fn settle(self, text: &str, judge: impl Fn(&Self) -> Result<Draft>) -> Result<Found> {
        use PositionErrorKind::{Inconsistent, OffBoard, SeveralBoards};
        let read = |reader: Self| Found::new(&reader, judge(&reader)?);
        let error = match read(self) {
            Ok(found) => return Ok(found),
            Err(error) => error,
        };
        if !matches!(error.kind(), OffBoard | Inconsistent | SeveralBoards) {
            let cells = guess::cells(text, self.size);
            let draft = cells.and_then(|_| judge(&Self { cells, ..self }).ok());
            let cells = cells.filter(|_| draft.is_some_and(|draft| draft.form == Form::Drawing));
            return Err(guess::suggest(error, cells));
        }
        let base = if self.base == Some(Base::One) { Base::Zero } else { Base::One };
        match (self.base, read(Self { base: Some(base), ..self })) {
            (None, Ok(found)) if found.uses_every_number() => Ok(found),
            (_, Ok(found)) if self.is_solution(found.position.queens()) => {
                Err(error.with_advice(&format!("with base={base} it is a solution")))
            }
            // The text is wrong from either base, so the fault that is not about numbers is shown.
            (None, Err(other)) if other.kind() != OffBoard => Err(other),
            _ => Err(error),
        }
    }
}

/// How squares are written. If a text has several forms, the last in this list counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    #[default]
    Algebraic,
    Pairs,
    Columns,
    Drawing,
}

/// The parts of a position as they are read, counted from 0.
#[derive(Default)]
pub struct Draft {
    /// In reading order. `None` until something says where the queens are, or that there are none.
    pub queens: Option<Vec<Square>>,
    pub givens: Vec<Square>,
    pub blocked: Vec<Square>,
    /// The form of the queens, or else of the givens, or else of the blocked squares.
    pub form: Form,
}

impl Draft {
    /// Returns `None` if some other part has put the queens elsewhere.
    pub fn set_queens(&mut self, mut queens: Vec<Square>, form: Form) -> Option<()> {
        queens.sort_unstable();
        queens.dedup();
        self.form = if self.queens.is_some() { self.form.max(form) } else { form };
        let earlier = self.queens.replace(queens);
        (earlier.is_none() || earlier == self.queens).then_some(())
    }
}

/// A position, and how it was written.
pub struct Found {
    pub position: Position,
    /// Those of its queens that can't be taken back, in reading order.
    pub givens: Vec<Square>,
    pub base: Base,
    /// The form in which it was written, if the meaning of that form depends on the base.
    pub numbered_form: Option<Form>,
}

impl Found {
    fn new(reader: &Reader, draft: Draft) -> Result<Self> {
        let Draft { queens, mut givens, blocked, form } = draft;
        givens.sort_unstable();
        givens.dedup();
        let mut queens = queens.unwrap_or_default();
        queens.extend(&givens);
        let position = Position::new(reader.size, queens, blocked)?;
        let numbered_form = matches!(form, Form::Pairs | Form::Columns).then_some(form);
        Ok(Self { position, givens, base: reader.base.unwrap_or(Base::Zero), numbered_form })
    }

    /// Whether there are n queens that use all n numbers, so that the base can be in no doubt.
    fn uses_every_number(&self) -> bool {
        let queens = self.position.queens();
        if queens.len() != self.position.size().get() || self.numbered_form.is_none() {
            return false;
        }
        let mut used = vec![false; queens.len()];
        for queen in queens {
            used[queen.column as usize] = true;
            used[queen.row as usize] |= self.numbered_form == Some(Form::Pairs);
        }
        !used.contains(&false)
    }
}
