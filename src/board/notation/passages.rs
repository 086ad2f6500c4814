//! Finds the board among the titles, statistics and rules around it.

use super::lines::{self, Kind, Stroke};
use super::punctuation::{LINE_ENDS, OPENING, groups, is_space, nesting, offset, words};
use super::reader::Reader;
use super::{quoted, squares, whole_number};
use crate::board::PositionError;
use crate::board::PositionErrorKind::{Ambiguous, WrongSize};

/// One board may be given in a few forms, so more passages than this are several boards.
pub(super) const MOST_PASSAGES: usize = 4;

/// Lines that belong together and may be a board.
#[derive(Clone, Copy)]
pub(super) struct Passage<'a> {
    pub text: &'a str,
    /// It stands within a sentence, which might deny it, so it can confirm a board but not be one.
    pub is_mention: bool,
    kind: Kind,
    lines: usize,
}

/// The passages of a text, gathered line by line.
struct Finder<'a> {
    reader: &'a Reader<'a>,
    done: Vec<Passage<'a>>,
    open: Option<Passage<'a>>,
    /// How many of the open passage's brackets are still to be closed.
    depth: isize,
    after_gap: bool,
    /// A line of words that would change what a list of squares means.
    caveat: Option<&'a str>,
}

pub(super) fn find<'a>(
    reader: &'a Reader,
    text: &'a str,
) -> Result<Vec<Passage<'a>>, PositionError> {
    let mut finder =
        Finder { reader, done: Vec::new(), open: None, depth: 0, after_gap: false, caveat: None };
    for line in text.lines().flat_map(|line| line.split(LINE_ENDS)) {
        finder.take(line)?;
        if finder.done.len() > MOST_PASSAGES {
            break;
        }
    }
    finder.close();
    let has_squares = finder.done.iter().any(|one| lines::is_squares(reader, one.text));
    match finder.caveat.filter(|_| has_squares) {
        None => Ok(finder.done),
        Some(line) => Err(Ambiguous.because(format!(
            "{}: {} may speak of other squares, but a bare list holds only queens; send JSON \
             such as {{\"queens\":[\"b4\"],\"blocked\":[[1,0]]}}",
            reader.line_of(line),
            quoted(line.trim())
        ))),
    }
}

impl<'a> Finder<'a> {
    fn take(&mut self, line: &'a str) -> Result<(), PositionError> {
        if self.depth > 0 && !line.trim_start().starts_with("```") {
            self.depth += nesting(line);
            self.extend(line);
            return Ok(());
        }
        let (kind, data) = lines::classify(self.reader, line);
        let is_named = data.len() < line.len();
        match kind {
            Kind::Stroke(Stroke::Gap | Stroke::Rule) => self.after_gap = true,
            Kind::Size(n) if n != self.reader.n() as u128 => return Err(self.wrong_size(line)),
            Kind::Size(_) | Kind::Prose => {
                self.close();
                self.note(line);
            }
            _ => {
                self.note(&line[..offset(line, data)]);
                match self.open.filter(|_| !is_named).and_then(|open| self.joined(open, kind)) {
                    Some(kind) => self.open = self.open.map(|open| Passage { kind, ..open }),
                    None => {
                        self.close();
                        self.open = Some(Passage { text: data, is_mention: false, kind, lines: 0 });
                    }
                }
                self.extend(data);
                let is_list =
                    lines::without_call(data).trim_start_matches(is_space).starts_with(OPENING);
                self.depth = if is_list { nesting(data) } else { 0 };
                self.after_gap = false;
            }
        }
        Ok(())
    }

    /// What the open passage becomes with a line of this kind, if the line belongs to it.
    fn joined(&self, open: Passage, kind: Kind) -> Option<Kind> {
        let n = self.reader.n();
        match (open.kind, kind) {
            (Kind::Squares(before), Kind::Squares(more)) => {
                let starts_anew = before >= n && n > 2 && (self.after_gap || more == n);
                (!starts_anew).then_some(Kind::Squares(before + more))
            }
            // What is no square is then refused by name.
            (Kind::Squares(_), Kind::Row) if !self.after_gap && open.lines > 1 => Some(open.kind),
            (Kind::Number, Kind::Number) | (Kind::Stroke(_), Kind::Stroke(_) | Kind::Row) => {
                Some(kind)
            }
            (Kind::Row, Kind::Row | Kind::Stroke(_)) => Some(Kind::Row),
            // Two cells in brackets look like a square.
            (Kind::Row, Kind::Squares(_)) | (Kind::Squares(_), Kind::Row) if n == 2 => {
                Some(Kind::Row)
            }
            _ => None,
        }
    }

    fn extend(&mut self, line: &str) {
        let source = self.reader.source;
        if let Some(open) = &mut self.open {
            open.text = &source[offset(source, open.text)..offset(source, line) + line.len()];
            open.lines += 1;
        }
    }

    fn close(&mut self) {
        self.depth = 0;
        let Some(mut passage) = self.open.take() else { return };
        let n = self.reader.n();
        let mut numbers = words(passage.text);
        let states_size = numbers.next().and_then(whole_number) == Some(n as u128);
        match passage.kind {
            Kind::Stroke(_) if passage.lines < n || n == 1 || !self.done.is_empty() => return,
            // After the board, a lone number is a count or a time.
            Kind::Number if passage.lines == 1 && (states_size || !self.done.is_empty()) => return,
            Kind::Number if passage.lines == n + 1 && states_size => {
                let second = numbers.next().unwrap_or(passage.text);
                passage.text = &passage.text[offset(passage.text, second)..];
            }
            _ => {}
        }
        // Strokes are only a board if there is nothing else.
        self.done.retain(|earlier| !matches!(earlier.kind, Kind::Stroke(_)));
        self.done.push(passage);
    }

    /// Looks through words that are otherwise skipped for anything that bears on the board.
    fn note(&mut self, prose: &'a str) {
        let reader = self.reader;
        let is_about_blocks = |word: &str| {
            let starts_with = |stem: &&str| {
                word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
            };
            ["block", "forbid", "exclu", "obstacle", "hole"].iter().any(starts_with)
        };
        if self.caveat.is_none()
            && (words(prose).any(is_about_blocks)
                || squares::likenesses(reader, prose).any(|is| is))
        {
            self.caveat = Some(prose);
        }
        let lists = groups(prose).filter(|group| lines::is_column_list(reader, group));
        let mention = |text| Passage { text, is_mention: true, kind: Kind::Board, lines: 1 };
        self.done.extend(lists.take(MOST_PASSAGES).map(mention));
    }

    fn wrong_size(&self, line: &str) -> PositionError {
        WrongSize.because(format!(
            "{} gives the size as {}, but the board asked for has n = {}",
            self.reader.line_of(line),
            quoted(line.trim()),
            self.reader.n()
        ))
    }
}
