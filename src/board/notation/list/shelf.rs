//! Reads the boards that are cut from a list, and holds them to one notation.

use super::claims::Claims;
use crate::board::PositionErrorKind::{Inconsistent, Malformed, WrongSize};
use crate::board::notation::forms::{self, columns};
use crate::board::notation::reader::{Base, Fault, Form, Parsed, Place, Reader};
use crate::board::notation::reading::{Notation, finish, settle};
use crate::board::notation::token::{Span, Tokens};
use crate::board::{Conflicts, Position, PositionError, Size};

/// Advice on a board means reading it again, so only the first few faults get any.
const ADVISED: u64 = 10;

pub type Sink<'a> = &'a mut dyn FnMut(Result<Position, PositionError>);

pub struct Shelf<'a> {
    sink: Sink<'a>,
    /// The first solution settles the base, the form and `has_parts`.
    notation: Notation,
    form: Option<Form>,
    pub has_parts: Option<bool>,
    boards: u64,
    faults: u64,
    first_fault: Option<PositionError>,
    /// A `[]` has come, which is the list itself unless a board follows.
    has_empty_list: bool,
    has_words: bool,
    claims: Claims,
}

impl<'a> Shelf<'a> {
    pub fn new(notation: Notation, sink: Sink<'a>) -> Self {
        let (form, has_parts, boards, faults, first_fault) = Default::default();
        let (has_empty_list, has_words, claims) = Default::default();
        Self {
            sink,
            notation,
            form,
            has_parts,
            boards,
            faults,
            first_fault,
            has_empty_list,
            has_words,
            claims,
        }
    }

    pub fn is_bare(&self) -> bool {
        self.boards == 0
    }

    pub fn add(&mut self, reader: &Reader, board: Span, has_parts: bool) -> Result<(), Fault> {
        let reader = &Reader { base: self.notation.base, ..*reader };
        let (found, base) = match settle(reader, |reader| read(reader, board)) {
            Ok(read) => read,
            Err(fault) => {
                self.add_fault(reader, board, fault);
                return Ok(());
            }
        };
        let form = if found.form == Form::Matrix { Form::Drawing } else { found.form };
        let position = finish(reader.size, found, base).position;
        let (n, queens) = (reader.n(), position.queens());
        let is_solution =
            || queens.len() == n && Conflicts::among(reader.size, queens, &[], 0).count == 0;
        if self.form != Some(form) && n > 1 && is_solution() {
            if self.form.replace(form).is_some() {
                let cause =
                    "is in another notation than the boards before it; print each board once";
                return Err(reader.fault(board, Inconsistent, cause));
            }
            self.notation.base = form.is_numbered().then_some(base).or(self.notation.base);
            self.has_parts = Some(has_parts);
        }
        self.give(Ok(position));
        Ok(())
    }

    pub fn add_empty(&mut self, is_in_list: bool) {
        if is_in_list || self.has_empty_list || !self.is_bare() {
            self.give(Err(WrongSize.because("it is empty")));
        } else {
            self.has_empty_list = true;
        }
    }

    pub fn add_words(&mut self, words: &str, starts_line: bool, n: usize) {
        self.has_words = true;
        if self.is_bare() {
            self.claims.add(words, starts_line, n);
        }
    }

    /// Findings would mislead if it is the notation that was not understood.
    pub fn close(self, size: Size) -> Result<(), PositionError> {
        let cause = match self.first_fault.filter(|_| self.faults == self.boards) {
            Some(first) if self.boards > 1 || first.kind() == Malformed => {
                format!("no board can be read, as in the first: {first}")
            }
            _ if size == Size::MIN && self.has_words && self.boards + self.faults > 1 => {
                "for n = 1 a number in a title could be a board; send the boards alone".to_owned()
            }
            _ if self.boards == 0
                && self.has_words
                && !self.claims.are_of_none()
                && !self.has_empty_list =>
            {
                "no board was found; send drawings in Q and ., lists of columns, or [] for none"
                    .to_owned()
            }
            _ => return Ok(()),
        };
        Err(Malformed.because(cause))
    }

    fn add_fault(&mut self, reader: &Reader, board: Span, fault: Fault) {
        let again = |reader: &Reader, tokens: &Tokens| read(reader, &tokens.body);
        let advised = || self.notation.advised(reader.size, reader.text_of(board), again).err();
        let cause = (self.faults < ADVISED)
            .then(advised)
            .flatten()
            .map_or(fault.cause, |it| it.to_string());
        // Its lines count from its own first.
        let error = fault.kind.because(if cause.starts_with("line") {
            format!("its {cause}")
        } else {
            cause
        });
        self.first_fault.get_or_insert_with(|| error.clone());
        self.faults += 1;
        self.give(Err(error));
    }

    fn give(&mut self, board: Result<Position, PositionError>) {
        if std::mem::take(&mut self.has_empty_list) {
            self.add_empty(true);
        }
        self.boards += 1;
        (self.sink)(board);
    }
}

fn read(reader: &Reader, board: Span) -> Parsed {
    // In a list, a lone `0` is the one solution of n = 1 as a column, and no empty square.
    let is_column = reader.n() == 1
        && reader.base != Some(Base::One)
        && matches!(reader.text_of(board), "0" | "(0,)");
    let found = if is_column { columns::read(reader, board) } else { forms::read(reader, board) }?;
    if found.form.is_squares() && found.queens().len() == 1 && reader.n() > 1 {
        let cause = "it is only a square or a pair of numbers; put a whole board on each line";
        return Err(Place::Told.fault(WrongSize, cause));
    }
    Ok(found)
}
