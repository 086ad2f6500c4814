//! Reads boards by a closed set of rules, which `docs/recipes.md` lists. A text that they don't
//! cover is refused with a `fault`, so a reading is never a guess.
//!
//! Plain `text` is cut into `pieces`, and a piece into `atoms`. Each piece is then one of the
//! `runs`: `rows`, `numbers`, `squares` or `words`. Three judges look at nothing but runs: those of
//! one `position`, of a program's `output` and of a model's `reply`.

mod atoms;
mod base;
mod cells;
mod drawing;
mod fault;
mod fields;
mod guess;
mod numbers;
mod output;
mod pieces;
mod position;
mod reply;
mod rows;
mod runs;
mod squares;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::{borrow::Cow, io::Read};

use atoms::Atoms;
pub use base::{Base, Found};
use base::{Draft, Form, Reader};
pub use cells::Cells;
use cells::{Mark, is_dash};
use fault::Fault;
use numbers::{Numbers, number};
pub use output::Printed;
use pieces::{Piece, Pieces, Setting, line_ends};
pub use reply::Extract;
use rows::Rows;
use runs::{Kind, Run, runs};
use squares::Named;
use text::{Pattern, pattern, plain};
pub use text::{decode, decoding};

pub use super::error::quoted;
use super::{Conflicts, Position, PositionError, PositionErrorKind, Size, Square, counted, json};

/// A name such as `queens`, and its list. An empty list says nothing.
type Parameter<'a> = (&'a str, &'a str);
type Result<T, E = PositionError> = std::result::Result<T, E>;

/// What a text can't say for itself: where its numbers start and what its characters mean.
///
/// The default suits most input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notation {
    /// The number of the first row and column. Without it that is 0, unless there are n queens
    /// whose numbers run over exactly 1 to n.
    pub base: Option<Base>,
    /// The characters of a drawing, in place of the usual ones.
    pub cells: Option<Cells>,
}

impl Notation {
    /// Reads a file, which is UTF-8, or UTF-16 with a byte order mark.
    pub fn read(&self, size: Size, file: &[u8]) -> Result<Position> {
        self.read_str(size, &decode(file)?)
    }

    /// Reads a drawing, a list of columns or squares, a FEN or JSON, whichever `text` holds.
    /// Unknown words are refused wherever they could say that the squares are not queens.
    pub fn read_str(&self, size: Size, text: &str) -> Result<Position> {
        Ok(self.find(size, Some(text), &[])?.position)
    }

    /// Reads lists, any of which may be empty: squares such as `b4` or `0:1`, and the column of
    /// each row's queen such as `1,,,2`.
    pub fn read_lists(
        &self,
        size: Size,
        queens: &str,
        columns: &str,
        blocked: &str,
    ) -> Result<Position> {
        let lists = [("queens", queens), ("columns", columns), ("blocked", blocked)];
        Ok(self.find(size, None, &lists)?.position)
    }

    /// Reads a text, lists that are named like a query's parameters, or both, all from one base.
    pub(crate) fn find(self, size: Size, text: Option<&str>, lists: &[Parameter]) -> Result<Found> {
        self.reader(size).settle(text.unwrap_or_default(), |reader| {
            let draft = text.map(|text| position::read(reader, text)).transpose()?;
            fields::add_parameters(reader, draft.unwrap_or_default(), lists)
        })
    }

    fn reader(self, size: Size) -> Reader {
        Reader { size, base: self.base, cells: self.cells, allows_titles: true }
    }
}

impl Position {
    /// Reads a position in whichever notation `file` holds.
    pub fn read(size: Size, file: &[u8]) -> Result<Self> {
        Notation::default().read(size, file)
    }

    /// [`Notation::read_lists`], in the default notation.
    pub fn from_lists(size: Size, queens: &str, columns: &str, blocked: &str) -> Result<Self> {
        Notation::default().read_lists(size, queens, columns, blocked)
    }
}
