//! The pieces of a list that brackets mark off.
//!
//! Only a pair with no others inside holds anything. So it doesn't matter how deeply a program nests
//! its lists.

use super::units::{Context, Piece, Unit, is_mostly_columns};
use crate::board::notation::alphabet::Kind::*;
use crate::board::notation::forms::drawing::{is_cell, wrapped_cells};
use crate::board::notation::forms::object;
use crate::board::notation::look::is_row;
use crate::board::notation::reader::Reader;
use crate::board::notation::text::whole_number;
use crate::board::notation::token::{Span, Token, count, first_line, has, written};

/// For tokens that start with an opening bracket. `None` if the piece may go on past their end.
pub fn piece<'a>(
    reader: &Reader,
    rest: Span<'a>,
    context: Context,
    is_last: bool,
) -> Option<Piece<'a>> {
    let (n, opening) = (reader.n(), reader.text(rest[0]));
    // As in `[ ][Q][ ][ ]`.
    if !context.is_in_mid_line && n > 1 {
        let line = first_line(&rest[..rest.len().min(3 * n + 1)]);
        if wrapped_cells(line).is_some_and(|cells| cells.len() == n) {
            return Some((Unit::Part, line.len()));
        }
    }
    let next = rest[1..].iter().position(|token| matches!(token.kind, Open | Close));
    let Some(len) = next.map(|at| at + 2).filter(|&len| rest[len - 1].kind == Close) else {
        return (next.is_some() || is_last).then_some((Unit::Bracket(rest[0]), 1));
    };
    let group = &rest[..len];
    if opening == "{" && reader.text_of(group).contains("\":") {
        return Some((Unit::Bracket(rest[0]), 1));
    }
    let (all, are_whole) = (written(group).count(), context.has_parts == Some(false));
    let is_pair = n > 2 && (all, count(group, Number)) == (2, 2);
    let is_whole_line =
        !context.is_in_mid_line && rest.get(len).is_none_or(|it| it.kind == LineEnd);
    // As in `[1, 3, undefined, undefined]`.
    let begins_like_columns =
        || whole_number(reader.text(rest[1])).is_some() && opening == "[" && !has_signs(group);
    let unit = match all {
        0 if opening == "(" && !is_whole_line => Unit::Filler,
        0 => Unit::Empty,
        _ if n == 1 && (context.depth > 0 || !reader.has_word(group)) => Unit::Board(group),
        _ if are_whole && is_whole_line && begins_like_columns() => Unit::Board(group),
        _ if context.depth == 0 && is_remark(reader, group) => Unit::Title,
        _ if !are_whole && (is_pair || is_like_a_row(reader, group, context)) => Unit::Part,
        _ => Unit::Board(group),
    };
    Some((unit, len))
}

fn has_signs(group: Span) -> bool {
    has(group, Sign) || has(group, Slash)
}

/// Such as `(0.02 s)`, `[INFO]` and `[3/92]`.
fn is_remark(reader: &Reader, group: Span) -> bool {
    let is_prose = reader.has_word(group) || (reader.text(group[0]) == "(" && !has(group, Quote));
    let all = written(group).count();
    let is_data =
        all > 1 && (!is_prose || all == count(group, Number) || is_mostly_columns(reader, group));
    (!is_data || has_signs(group)) && !is_row(reader, group)
}

fn is_like_a_row(reader: &Reader, group: Span, context: Context) -> bool {
    let is_one_cell =
        |item: Token| is_cell(reader, item) || (item.len() == 1 && item.kind != Number);
    let is_one_word = || {
        written(group).count() == 1 && written(group).all(|it| it.kind != Number || it.len() > 2)
    };
    let is_board = || reader.cells_in(group) == Some(reader.area());
    (context.has_parts == Some(true) && context.is_in_board)
        || ((written(group).all(is_one_cell) || is_one_word()) && !is_board())
}

/// The length of `"name":` and of any value after it that is no list, as around the boards of a
/// page. It is `Some(None)` if the value is cut short.
pub fn json_field(reader: &Reader, rest: Span) -> Option<Option<usize>> {
    let [
        Token { kind: Quote, .. },
        Token { kind: Word, .. },
        Token { kind: Quote, .. },
        colon,
        value @ ..,
    ] = rest
    else {
        return None;
    };
    let is_quote = |token: &Token| object::is_string_quote(reader, *token);
    (colon.kind == Sign).then(|| match value {
        [first, string @ ..] if is_quote(first) => Some(6 + string.iter().position(is_quote)?),
        [Token { kind: Word | Number, .. }, ..] => Some(5),
        _ => Some(4),
    })
}
