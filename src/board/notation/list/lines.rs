//! The pieces of a list that stand between brackets and line ends.

use super::units::{Context, Piece, Unit, is_mostly_columns};
use crate::board::notation::alphabet::Kind::*;
use crate::board::notation::forms::columns;
use crate::board::notation::forms::drawing::{Stroke, stroke};
use crate::board::notation::look::{Look, is_row, look};
use crate::board::notation::passages::{Role, passages};
use crate::board::notation::reader::Reader;
use crate::board::notation::text::{number, whole_number};
use crate::board::notation::token::{Span, Token, count, has, lines, starts_with, trim, written};

/// For the first `len` tokens of `rest`. A line of words may have more pieces, which go to `later`.
/// Were they left to be found one by one, each would take another look at the rest of the line.
pub fn piece<'a>(
    reader: &'a Reader,
    rest: Span<'a>,
    len: usize,
    context: Context,
    later: &mut Vec<Piece<'a>>,
) -> Piece<'a> {
    let (n, line) = (reader.n(), &rest[..len]);
    let line = if context.depth > 0 { trim(line, |kind| kind == Comma) } else { line };
    let next_lines = if starts_with(&rest[len..], LineEnd) { &rest[len..] } else { &[] };
    let mut below = lines(next_lines).filter(|line| !line.is_empty()).take(2);
    let (are_whole, is_before_bracket) =
        (context.has_parts == Some(false), starts_with(&rest[len..], Open));
    if line.is_empty() {
        return (Unit::Filler, len);
    } else if is_counter(reader, line, are_whole) {
        return (Unit::Title, if has(line, Slash) { len } else { 1 });
    }
    let is_numbers = || written(line).all(|item| item.kind == Number);
    let is_dashes = |line| stroke(reader, line) == Some(Stroke::Dashes) && is_row(reader, line);
    let unit = match look(reader, line) {
        Look::Stroke(Stroke::Blanks) if count(line, Bar) >= n => Unit::Part,
        Look::Stroke(_)
            if is_dashes(line) && (context.has_dashes || below.next().is_some_and(is_dashes)) =>
        {
            Unit::Part
        }
        Look::Empty | Look::Stroke(_) => Unit::Filler,
        // Within a list, even `null` stands for a board.
        Look::Number if context.depth > 0 => Unit::Board(line),
        Look::Number | Look::Size(_) => Unit::Title,
        Look::Header if !is_numbers() => Unit::Filler,
        Look::Row | Look::Pair if is_before_bracket && reader.has_word(line) => Unit::Filler,
        Look::Row | Look::Pair if is_numbers() && has_fraction(reader, line) => Unit::Title,
        Look::Header | Look::Row | Look::Pair if n == 1 || (are_whole && is_numbers()) => {
            Unit::Board(line)
        }
        Look::Header
            if context.is_in_board
                || context.has_parts.is_some()
                || below.any(|it| is_row(reader, it)) =>
        {
            Unit::Filler
        }
        Look::Header => Unit::Board(line),
        Look::Row => match reader.cells_in(line) {
            Some(cells) if cells == reader.area() => Unit::Board(line),
            None if context.has_parts.is_none() && is_numbers() && !is_row(reader, line) => {
                Unit::Board(line)
            }
            _ => Unit::Part,
        },
        Look::Pair => Unit::Part,
        Look::Text if columns::is_unlike_a_row(reader, line) => Unit::Board(line),
        Look::Text => {
            let may_start_a_drawing = !are_whole && below.any(|it| is_row(reader, it));
            return match prompt(reader, line).filter(|_| may_start_a_drawing) {
                Some(len) => (Unit::Title, len),
                None => {
                    later.extend(
                        among_words(reader, &rest[..len], is_before_bracket).into_iter().rev(),
                    );
                    later.pop().expect("a line has a piece")
                }
            };
        }
    };
    (unit, len)
}

/// Whether `line` starts by numbering a board, as `3.`, `3-` and `Solution 3/92` do.
fn is_counter(reader: &Reader, line: Span, are_whole: bool) -> bool {
    let is_ordinal = |token: &Token| {
        reader.text(*token).strip_suffix(['.', '-']).and_then(whole_number).is_some()
    };
    match line {
        [.., Token { kind: Number, .. }, Token { kind: Slash, .. }, Token { kind: Number, .. }] => {
            reader.n() > 2 && count(line, Slash) == 1
        }
        [only] => is_ordinal(only) && !is_row(reader, line),
        [first, list @ ..] => {
            is_ordinal(first)
                && !is_ordinal(&list[0])
                && (are_whole || columns::is_unlike_a_row(reader, list))
        }
        [] => false,
    }
}

/// As a time has.
fn has_fraction(reader: &Reader, line: Span) -> bool {
    let is_fraction = |text: &str| {
        text.parse::<f64>().is_ok() && !text.starts_with('-') && number(text).is_none()
    };
    written(line).count() <= 2 && written(line).any(|item| is_fraction(reader.text(item)))
}

/// How many tokens come before a row, as in `Enter n: . Q . .` from a program whose input is piped.
fn prompt(reader: &Reader, line: Span) -> Option<usize> {
    let starts =
        (1..line.len()).rev().take_while(|&at| line[at].is_cells || !line[at].kind.is_written());
    starts.take(2 * reader.n()).find(|&at| reader.cells_in(&line[at..]) == Some(reader.n()))
}

/// The boards of a line such as `Solution 1: 1 3 0 2`.
fn among_words<'a>(reader: &'a Reader, line: Span<'a>, is_before_bracket: bool) -> Vec<Piece<'a>> {
    let is_a_figure = |span: Span| {
        written(span).all(|it| matches!(it.kind, Number | Sign))
            && !is_mostly_columns(reader, span)
            && written(span).count() < 3 * reader.n()
    };
    let boards = passages(reader, line)
        .filter(|it| matches!(it.role, Role::Standing | Role::InSentence) && !it.is_lone_word);
    let (mut pieces, mut used) = (Vec::new(), 0);
    for board in boards.map(|it| it.span).filter(|&span| !is_a_figure(span)) {
        let end = board.last().map_or(0, |last| last.end());
        let end = line.partition_point(|token| token.start() < end);
        pieces.push((Unit::Board(board), end - std::mem::replace(&mut used, end)));
    }
    if !pieces.is_empty() {
        // What follows the last board is a piece like any other.
        return pieces;
    }
    // A list too short or too spoilt to be known for one is still no title.
    let list = line.rsplit(|token| token.kind == Sign).next().unwrap_or_default();
    let unit = match written(list).count() > 1 && is_mostly_columns(reader, list) {
        true => Unit::Board(list),
        false if is_before_bracket => Unit::Filler,
        false => Unit::Title,
    };
    vec![(unit, line.len())]
}
