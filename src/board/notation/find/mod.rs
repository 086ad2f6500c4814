//! Finds the passages that may be a board among titles, statistics and rules.

mod lines;
mod names;
mod prose;

use lines::{Kind, Line};

use super::punctuation::{span, words};
use super::reader::Reader;
use super::{drawing, quoted, squares, whole_number};
use crate::board::PositionError;
use crate::board::PositionErrorKind::{Ambiguous, WrongSize};

/// One board may be given in a few forms, but this many passages are always several boards.
const MOST_PASSAGES: usize = 6;

/// Lines that belong together.
#[derive(Clone, Copy)]
struct Passage<'a> {
    text: &'a str,
    kind: Kind,
    lines: usize,
}

impl Passage<'_> {
    /// Enough fillers are an empty board.
    fn is_only_filler(&self, reader: &Reader) -> bool {
        self.kind == Kind::Filler && self.lines < reader.n()
    }
}

pub(super) fn passages<'a>(reader: &Reader, text: &'a str) -> Result<Vec<&'a str>, PositionError> {
    let mut passages: Vec<Passage> = Vec::new();
    let (mut is_open, mut after_gap, mut caveat) = (false, false, None);
    for Line { kind, words, data } in lines::classified(reader, text) {
        caveat = caveat.or(prose::speaks_of_squares(reader, words).then_some(words));
        is_open &= words.is_empty();
        match kind {
            Kind::Size(n) if n != reader.n() as u128 => return Err(wrong_size(reader, words)),
            Kind::Size(_) | Kind::Prose | Kind::Gap => {}
            _ => {
                let open = passages.last_mut().filter(|_| is_open);
                match open
                    .and_then(|open| Some((joined(reader, open.kind, kind, after_gap)?, open)))
                {
                    Some((kind, open)) => {
                        *open = Passage {
                            text: span(text, open.text, data),
                            kind,
                            lines: open.lines + 1,
                        };
                    }
                    None => {
                        passages.pop_if(|last| last.is_only_filler(reader));
                        passages.push(Passage { text: data, kind, lines: 1 });
                    }
                }
                is_open = true;
            }
        }
        after_gap = kind == Kind::Gap;
        if passages.len() > MOST_PASSAGES {
            break;
        }
    }
    let boards = without_extras(reader, &passages)?;
    match caveat.filter(|_| boards.iter().any(|board| squares::is_list(reader, board))) {
        Some(words) => Err(unclear_squares(reader, words)),
        None => Ok(boards),
    }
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

/// Leaves out what is only a board if there is nothing else: fillers, and lone numbers, which
/// give the size before a board and a count after it.
fn without_extras<'a>(
    reader: &Reader,
    passages: &[Passage<'a>],
) -> Result<Vec<&'a str>, PositionError> {
    let mut boards = Vec::new();
    let has_writing = passages.iter().any(|one| !matches!(one.kind, Kind::Filler | Kind::Number));
    for passage @ &Passage { text, kind, lines } in passages {
        let mut numbers = words(text);
        let gives_size = numbers.next().and_then(whole_number) == Some(reader.n() as u128);
        let is_one_of_several = passages.len() > 1 && lines == 1;
        match kind {
            Kind::Number if lines == reader.n() + 1 && gives_size => {
                boards.extend(numbers.next().map(|first| span(text, first, text)));
            }
            Kind::Filler if passages.len() > 1 && passage.is_only_filler(reader) => {}
            Kind::Filler if has_writing && words(text).next().is_none() => {}
            Kind::Number if is_one_of_several && boards.is_empty() => {
                if !gives_size {
                    return Err(wrong_size(reader, text));
                }
            }
            Kind::Number if is_one_of_several && !drawing::is_cell(reader, text.trim()) => {}
            _ => boards.push(text),
        }
    }
    Ok(boards)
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
        "{}: {} may speak of other squares, but a bare list holds only queens; remove it, or send \
         JSON such as {{\"queens\":[\"b4\"],\"blocked\":[[1,0]]}}",
        reader.line_of(words),
        quoted(words.trim())
    ))
}
