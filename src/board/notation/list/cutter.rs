//! Cuts a list into pieces, and joins the pieces into boards.

use super::shelf::Shelf;
use super::units::{Context, Piece, Unit};
use super::{brackets, lines};
use crate::board::PositionErrorKind::{Malformed, WrongSize};
use crate::board::notation::alphabet::Kind::{Close, LineEnd, Open};
use crate::board::notation::alphabet::is_dash;
use crate::board::notation::reader::{Fault, Place, Reader};
use crate::board::notation::token::Span;

/// What must be remembered from one stretch of a list to the next.
pub struct Cutter<'a> {
    pub shelf: Shelf<'a>,
    context: Context,
    /// Whether the present run of parts has already given a board.
    is_run_long: bool,
    is_double_spaced: bool,
}

/// The parts that are no board yet, each by its first token and the one after its last.
type Parts = Vec<[usize; 2]>;

impl<'a> Cutter<'a> {
    pub fn new(shelf: Shelf<'a>) -> Self {
        Self { shelf, context: Context::default(), is_run_long: false, is_double_spaced: false }
    }

    /// Shelves the boards of `tokens`. Returns the byte from which they must come again, with what
    /// follows them.
    pub fn cut(&mut self, reader: &Reader, tokens: Span, is_last: bool) -> Result<usize, Fault> {
        let (n, mut parts, mut on_line, mut at) = (reader.n(), Parts::new(), 0, 0);
        let mut later = Vec::new();
        while let Some((unit, len)) = later
            .pop()
            .or_else(|| self.next(reader, &tokens[at..], !parts.is_empty(), is_last, &mut later))
        {
            let (span, ends_line) = (&tokens[at..at + len], tokens[at].kind == LineEnd);
            self.is_double_spaced |=
                matches!(unit, Unit::Gap) && parts.len() == 1 && self.shelf.is_bare();
            match unit {
                Unit::Part => {
                    self.context.has_dashes |=
                        parts.len() < 2 && reader.text_of(span).contains(is_dash);
                    parts.push([at, at + len]);
                    on_line += 1;
                    // A run that is a little too long is one wrong board, so n parts are held back.
                    if parts.len() == 2 * n && self.context.depth < 2 {
                        self.shelf.add(reader, &tokens[parts[0][0]..parts[n - 1][1]], true)?;
                        parts.drain(..n);
                        self.is_run_long = true;
                    }
                }
                Unit::Filler if !ends_line || on_line < 2 => {}
                Unit::Gap if self.is_double_spaced && parts.len() < n => {}
                _ => self.end_run(reader, tokens, &mut parts)?,
            }
            match unit {
                Unit::Board(board) => self.shelf.add(reader, board, false)?,
                Unit::Empty if reader.text_of(&tokens[..at]).ends_with("\":") => {
                    let field = reader.text_of(&tokens[at.saturating_sub(3)..at]);
                    self.shelf.add_words(&format!("{field} 0"), false, n);
                }
                Unit::Empty => self.shelf.add_empty(self.context.depth > 0),
                Unit::Title => {
                    self.shelf.add_words(reader.text_of(span), !self.context.is_in_mid_line, n)
                }
                Unit::Bracket(bracket) => match reader.text(bracket) {
                    "[" | "{" => self.context.depth += 1,
                    "]" | "}" => {
                        let stray = || reader.fault(&[bracket], Malformed, "closes no list");
                        self.context.depth = self.context.depth.checked_sub(1).ok_or_else(stray)?;
                    }
                    _ => {}
                },
                Unit::Part | Unit::Gap | Unit::Filler => {}
            }
            (at, self.context.is_in_mid_line) = (at + len, !ends_line);
            on_line = if ends_line { 0 } else { on_line };
        }
        if is_last && self.context.depth > 0 {
            return Err(
                Place::Told.fault(Malformed, "a list is never closed; was the output cut short?")
            );
        } else if is_last {
            self.is_run_long |= self.shelf.is_bare() && parts.len() > n;
            self.end_run(reader, tokens, &mut parts)?;
        } else if let Some(&[first, _]) = parts.first() {
            (at, self.context.is_in_mid_line) =
                (first, first > 0 && tokens[first - 1].kind != LineEnd);
        }
        Ok(tokens.get(at).map_or(reader.source.len(), |token| token.start()))
    }

    /// `None` if the piece may go on past the end of `rest`.
    fn next<'t>(
        &self,
        reader: &'t Reader,
        rest: Span<'t>,
        is_in_board: bool,
        is_last: bool,
        later: &mut Vec<Piece<'t>>,
    ) -> Option<Piece<'t>> {
        let context = Context { is_in_board, has_parts: self.shelf.has_parts, ..self.context };
        let field = |at: usize| {
            (context.depth > 0).then(|| brackets::json_field(reader, &rest[at..])).flatten()
        };
        match rest.first()?.kind {
            LineEnd => Some((if context.is_in_mid_line { Unit::Filler } else { Unit::Gap }, 1)),
            Close => Some((Unit::Bracket(rest[0]), 1)),
            Open => brackets::piece(reader, rest, context, is_last),
            _ => {
                if let Some(len) = field(0) {
                    return Some((Unit::Title, len?));
                }
                let ends = |&at: &usize| {
                    matches!(rest[at].kind, Open | Close | LineEnd) || field(at).is_some()
                };
                let len = (1..rest.len()).find(ends).or(is_last.then_some(rest.len()))?;
                Some(lines::piece(reader, rest, len, context, later))
            }
        }
    }

    fn end_run(&mut self, reader: &Reader, tokens: Span, parts: &mut Parts) -> Result<(), Fault> {
        let (Some(&[start, _]), Some(&[_, end])) = (parts.first(), parts.last()) else {
            return Ok(());
        };
        if std::mem::take(&mut self.is_run_long) && parts.len() != reader.n() {
            let cause = format!(
                "the rows that end here are no whole number of boards of {}; put a blank line \
                between the boards",
                reader.n()
            );
            return Err(Place::Line(tokens[end - 1].start()).fault(WrongSize, cause));
        }
        parts.clear();
        self.shelf.add(reader, &tokens[start..end], true)
    }
}
