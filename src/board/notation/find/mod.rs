//! Finds the passages that may be a board among titles, statistics and rules.

mod lines;
mod names;
mod prose;

use lines::Kind;

use super::punctuation::{span, words};
use super::reader::Reader;
use super::{drawing, quoted, squares, whole_number};
use crate::board::PositionError;
use crate::board::PositionErrorKind::{Ambiguous, WrongSize};

/// One board may be given in a few forms, but this many are always several boards.
const MOST_BOARDS: usize = 6;

/// Lines that belong together.
struct Passage<'a> {
    kind: Kind,
    /// What is skipped: the name before the data, or all of a line that has none.
    skipped: &'a str,
    data: &'a str,
    lines: usize,
}

/// The parts of the source that look like a board.
pub(super) fn boards<'a>(reader: &Reader<'a>) -> Result<Vec<&'a str>, PositionError> {
    let n = reader.n();
    let mut boards = Vec::new();
    // Fillers and lone numbers are only a board if there is nothing else.
    let mut last_resort: Option<&str> = None;
    let (mut other_size, mut caveat) = (None, None);
    for Passage { kind, skipped, data, lines } in passages(reader) {
        caveat = caveat.or_else(|| prose::may_bear_on_squares(reader, skipped).then_some(skipped));
        let mut items = words(data);
        let first = items.next();
        let gives_size = first.and_then(whole_number) == Some(n as u128);
        match kind {
            Kind::Size(size) if size != n as u128 => return Err(wrong_size(reader, skipped)),
            Kind::Size(_) | Kind::Prose | Kind::Gap => {}
            Kind::Filler if lines < n || first.is_none() => {
                last_resort = last_resort.filter(|other| other.len() > data.len()).or(Some(data));
            }
            // A lone number is the size before a board, and a count after it.
            Kind::Number if lines == 1 && boards.is_empty() => {
                last_resort = last_resort.or(Some(data));
                other_size = other_size.or((!gives_size).then_some(data));
            }
            Kind::Number if lines == 1 && !drawing::is_cell(reader, data.trim()) => {}
            Kind::Number if lines == n + 1 && gives_size => {
                boards.extend(items.next().map(|column| span(data, column, data)));
            }
            _ => boards.push(data),
        }
        if boards.len() == MOST_BOARDS {
            break;
        }
    }
    boards.extend(last_resort.filter(|_| boards.is_empty()));
    if let Some(number) = other_size.filter(|&number| boards != [number]) {
        return Err(wrong_size(reader, number));
    }
    match caveat.filter(|_| boards.iter().any(|board| squares::is_list(reader, board))) {
        Some(words) => Err(unclear_squares(reader, words)),
        None => Ok(boards),
    }
}

/// Joins the lines that continue one another, across any gaps between them.
fn passages<'a>(reader: &Reader<'a>) -> impl Iterator<Item = Passage<'a>> {
    let mut lines = lines::classified(reader).peekable();
    std::iter::from_fn(move || {
        let mut passage = lines.next()?;
        loop {
            let mut after_gap = false;
            while lines.next_if(|line| line.kind == Kind::Gap).is_some() {
                after_gap = true;
            }
            let unnamed = lines.peek().filter(|line| line.skipped.is_empty());
            let kind = unnamed.and_then(|line| joined(reader, passage.kind, line.kind, after_gap));
            let Some(kind) = kind else { return Some(passage) };
            let data = span(reader.source, passage.data, lines.next()?.data);
            passage = Passage { kind, data, lines: passage.lines + 1, ..passage };
        }
    })
}

/// What a passage becomes with its next line, if the line belongs to it.
fn joined(reader: &Reader, passage: Kind, line: Kind, after_gap: bool) -> Option<Kind> {
    let n = reader.n();
    match (passage, line) {
        (Kind::Squares(before), Kind::Squares(more)) => {
            let starts_anew = before >= n && n > 2 && (after_gap || more == n);
            (!starts_anew).then_some(Kind::Squares(before + more))
        }
        (Kind::Number, Kind::Number) | (Kind::Filler, Kind::Filler | Kind::Row) => Some(line),
        (Kind::Row, Kind::Row | Kind::Filler) => Some(Kind::Row),
        // On the smallest boards, some squares look like rows.
        (Kind::Row, Kind::Squares(_)) | (Kind::Squares(_), Kind::Row) if n <= 2 => Some(Kind::Row),
        _ => None,
    }
}

fn wrong_size(reader: &Reader, line: &str) -> PositionError {
    WrongSize.because(format!(
        "{} gives the size as {}, but the board asked for has n = {}",
        reader.line_of(line),
        quoted(line.trim()),
        reader.n()
    ))
}

fn unclear_squares(reader: &Reader, words: &str) -> PositionError {
    Ambiguous.because(format!(
        "{}: {} may bear on the squares, but a bare list holds only queens; mend or remove it, or send \
         JSON such as {{\"queens\":[\"b4\"],\"blocked\":[[1,0]]}}",
        reader.line_of(words),
        quoted(words.trim())
    ))
}
