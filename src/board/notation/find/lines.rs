//! Says what each line is, by its look alone.
//!
//! In doubt a line is data: that can end in a refusal, but never in a wrong board.

use super::{Passage, names, prose};
use crate::board::notation::drawing::{is_header, is_row};
use crate::board::notation::punctuation::{is_space, lines, nesting, offset, span, words};
use crate::board::notation::reader::Reader;
use crate::board::notation::strokes::{Stroke, stroke};
use crate::board::notation::{columns, fen, shape, squares, whole_number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// White space or a rule.
    Gap,
    /// A title, a statistic or a fence.
    Prose,
    /// `n = 8` or `8x8`.
    Size(u128),
    /// What may be part of a drawing, but is no sign of one: `,,,`, `----` or `a b c d`.
    Filler,
    /// A row, or what is too like one to skip.
    Row,
    /// A size, a count or one item of a list of columns.
    Number,
    /// So many squares.
    Squares(usize),
    /// A whole board, which needs no other line.
    Board,
}

/// Each line as a passage of its own, but for those that it takes to close a list's brackets.
pub(super) fn classified<'a>(reader: &Reader<'a>) -> impl Iterator<Item = Passage<'a>> {
    let mut lines = lines(reader.source).peekable();
    std::iter::from_fn(move || {
        let mut line = lines.next()?;
        let mut depth = nesting(line);
        if depth > 0 && names::values(line).chain([line]).any(names::opens_a_list) {
            while let Some(next) = lines.next_if(|next| depth > 0 && !names::is_fence(next)) {
                depth += nesting(next);
                line = span(reader.source, line, next);
            }
        }
        Some(classify(reader, line))
    })
}

fn classify<'a>(reader: &Reader, line: &'a str) -> Passage<'a> {
    let whole = |kind| match kind {
        Kind::Prose | Kind::Size(_) => Passage { kind, skipped: line, data: "", lines: 1 },
        _ => Passage { kind, skipped: "", data: line, lines: 1 },
    };
    match stroke(reader, line) {
        _ if names::is_bare_fence(line) => return whole(Kind::Prose),
        Some(Stroke::Gap) => return whole(Kind::Gap),
        Some(Stroke::Blanks | Stroke::Dashes) => return whole(Kind::Filler),
        None if is_row(reader, line) => return whole(Kind::Row),
        None => {}
    }
    if let Some(n) = names::stated_size(reader, line) {
        return whole(Kind::Size(n));
    }
    match names::named_board(reader, line) {
        Some(data) => {
            let name = &line[..offset(line, data)];
            Passage { kind: kind_of(reader, data), skipped: name, data, lines: 1 }
        }
        None => whole(kind_of(reader, line)),
    }
}

fn kind_of(reader: &Reader, text: &str) -> Kind {
    let is_list = || squares::is_list(reader, text) || words(text).all(columns::is_item);
    if is_lone_number(reader, text) {
        Kind::Number
    } else if is_header(reader, text) {
        // `1 2 3 4` and `c1 c2 c3 c4` are boards too, if no rows follow.
        if is_list() { Kind::Row } else { Kind::Filler }
    } else if squares::is_list(reader, text) {
        Kind::Squares(squares::likenesses(reader, text).count())
    } else if fen::is_fen(reader, text) || shape::is_whole_board(reader, text) {
        Kind::Board
    } else if prose::is_prose(reader, text) {
        Kind::Prose
    } else {
        Kind::Row
    }
}

/// A number that is too short or too small to be a mistyped row of digits.
fn is_lone_number(reader: &Reader, text: &str) -> bool {
    let item = text.trim_matches(is_space);
    let item = item.strip_suffix(',').unwrap_or(item);
    // Beside a tab or a comma, 0 and 1 are more likely cells among blank ones.
    let has_blanks = text.contains('\t') || (reader.n() == 2 && text.contains(','));
    let is_short = item.len() + 2 <= reader.n();
    let is_small = item.len() == 1 || whole_number(item).is_none();
    !has_blanks && columns::is_item(item) && (is_short || is_small)
}
