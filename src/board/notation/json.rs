//! A position as JSON.
//!
//! Values stay as slices of the text until their place says what they should be. No tree is
//! built, so neither deep nesting nor a million items can cost more than the squares they name.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::alphabet::Mark;
use super::cells::{self, Style};
use super::columns::Columns;
use super::punctuation::offset;
use super::reader::{Found, Numbered, Reader, Reading, another_board};
use super::{drawing, quoted, squares};
use crate::board::PositionError;
use crate::board::PositionErrorKind::{Malformed, WrongSize};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<'a> {
    #[serde(borrow)]
    queens: Option<&'a RawValue>,
    blocked: Option<&'a RawValue>,
    board: Option<&'a RawValue>,
    columns: Option<&'a RawValue>,
    // The rest let an answer with one board be sent back as it came.
    n: Option<&'a RawValue>,
    solutions: Option<&'a RawValue>,
    puzzles: Option<&'a RawValue>,
    solvable: Option<IgnoredAny>,
    seed: Option<IgnoredAny>,
    solution: Option<IgnoredAny>,
    difficulty: Option<IgnoredAny>,
    note: Option<IgnoredAny>,
    count: Option<IgnoredAny>,
    next: Option<IgnoredAny>,
}

/// Rows in braces, as C prints them, have no field names.
pub(super) fn is_object(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('{').map(str::trim_start) else { return false };
    let has_colon = |name: &str| name.split_once(',').map_or(name, |(name, _)| name).contains(':');
    rest.is_empty()
        || rest.starts_with('}')
        || (!rest.starts_with(char::is_numeric) && has_colon(rest))
}

pub(super) fn is_array(text: &str) -> bool {
    text.trim_start().starts_with('[') && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn unreadable(error: serde_json::Error) -> PositionError {
    // The message repeats an unknown field's name, which can be anything.
    let message = error.to_string().escape_debug().to_string();
    match message.len() {
        ..400 => Malformed.because(format!("the JSON is not a position: {message}")),
        _ => Malformed.because(format!("the JSON has an unknown field at line {}", error.line())),
    }
}

pub(super) fn read_object(reader: &Reader, text: &str) -> Reading {
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<Fields>();
    if let Some(Ok(fields)) = objects.next() {
        match text[objects.byte_offset()..].trim_start() {
            "" => return read_fields(reader, fields, "$"),
            rest if is_object(rest) => return Err(another_board(reader.line_of(rest))),
            _ => {}
        }
    }
    read_fields(reader, serde_json::from_str(text).map_err(unreadable)?, "$")
}

pub(super) fn read_array(reader: &Reader, text: &str) -> Reading {
    let array: &RawValue = serde_json::from_str(text).map_err(unreadable)?;
    let items = array.get()[1..].trim_start();
    let first = serde_json::Deserializer::from_str(items).into_iter::<&RawValue>().next();
    let first = first.and_then(Result::ok).map_or(items, RawValue::get);
    let is_square =
        super::lines::is_squares(reader, first) && reader.alphabet.count(first) != Some(reader.n());
    match items.as_bytes().first() {
        Some(b']') => Ok(Found::default()),
        Some(b'{') => read_only_item(reader, array, "$"),
        Some(b'"' | b'[') if is_square => read_squares(reader, array, "$"),
        Some(b'"' | b'[') => read_rows(reader, array, "$"),
        _ => read_columns(reader, array, "$"),
    }
}

fn read_fields(reader: &Reader, fields: Fields, path: &str) -> Reading {
    let Fields { queens, blocked, board, columns, n, solutions, puzzles, .. } = fields;
    if let Some(n) = n.filter(|n| n.get().parse() != Ok(reader.n())) {
        return Err(WrongSize.because(format!(
            "{path}.n is {}, but the board asked for has n = {}",
            quoted(n.get()),
            reader.n()
        )));
    }
    let Fields { solvable, seed, solution, difficulty, note, count, next, .. } = fields;
    let is_an_answer = solvable.or(seed).or(solution).or(difficulty).or(note).or(count).or(next);
    if queens.or(blocked).or(board).or(columns).or(solutions).or(puzzles).is_none()
        && is_an_answer.is_some()
    {
        return Err(Malformed.because("the JSON has none of queens, blocked, board and columns"));
    }
    if path != "$" && solutions.or(puzzles).is_some() {
        return Err(Malformed.because(format!("{path} is a list of boards, not a board")));
    }
    type Part = fn(&Reader, &RawValue, &str) -> Reading;
    let parts: [(&str, _, Part); 6] = [
        ("queens", queens, read_squares),
        ("blocked", blocked, read_blocked),
        ("board", board, read_rows),
        ("columns", columns, read_columns),
        ("solutions", solutions, read_only_item),
        ("puzzles", puzzles, read_only_item),
    ];
    let mut found = Found::default();
    for (name, value, read) in parts {
        if let Some(value) = value {
            let path = [path, name].join(".");
            found.merge(read(reader, value, &path)?, || path)?;
        }
    }
    Ok(found)
}

/// Reads a list of boards that has just one.
fn read_only_item(reader: &Reader, array: &RawValue, path: &str) -> Reading {
    let (mut first, mut count) = (None, 0_usize);
    for_each(array, path, |item| {
        first = first.or(Some(item));
        count += 1;
        Ok(())
    })?;
    let board =
        first.ok_or_else(|| Malformed.because(format!("{path} is empty, so it holds no board")))?;
    let (text, item) = (board.get(), format!("{path}[0]"));
    let found = match text.strip_prefix('[').map(str::trim_start) {
        None => read_fields(
            reader,
            serde_json::from_str(text).map_err(|error| unreadable(error).at(&item))?,
            &item,
        ),
        Some(rows) if rows.starts_with(['"', '[']) => read_rows(reader, board, &item),
        Some(_) => read_columns(reader, board, &item),
    }?;
    if count > 1 { Err(another_board(format!("{path}[1]"))) } else { Ok(found) }
}

fn read_squares(reader: &Reader, array: &RawValue, path: &str) -> Reading {
    let mut found = Found::default();
    for_each(array, path, |item| {
        let name = string(item);
        if name.as_ref().is_none_or(|name| name.contains(':')) {
            found.numbered = Numbered::Both;
        }
        found.queens.push(match name {
            Some(name) => squares::read_square(reader, &name)?,
            None => {
                let [row, column]: [&RawValue; 2] =
                    serde_json::from_str(item.get()).map_err(|_| {
                        Malformed.because(format!(
                            "{} is not a square such as \"b4\" or [0,1]",
                            quoted(item.get())
                        ))
                    })?;
                squares::read_pair(reader, row.get(), column.get())?
            }
        });
        Ok(())
    })?;
    Ok(found)
}

fn read_blocked(reader: &Reader, array: &RawValue, path: &str) -> Reading {
    Ok(Found { blocked: read_squares(reader, array, path)?.queens, ..Found::default() })
}

fn read_columns(reader: &Reader, array: &RawValue, path: &str) -> Reading {
    let mut columns = Columns::new(reader);
    for_each(array, path, |item| columns.push(item.get()))?;
    columns.finish().map_err(|cause| cause.at(path))
}

/// Reads rows that are each a string of cells or an array of them, or one string with a drawing.
fn read_rows(reader: &Reader, array: &RawValue, path: &str) -> Reading {
    if let Some(text) = string(array) {
        return drawing::read(&Reader { source: &text, ..*reader }, &text)
            .map_err(|cause| cause.at(path));
    }
    let (n, mut found, mut rows) = (reader.n(), Found::default(), 0);
    for_each(array, path, |row| {
        let marks = match string(row) {
            Some(text) => written_row(reader, &text, array)?,
            None => listed_row(reader, row)?,
        };
        if marks.len() != n {
            return Err(
                WrongSize.because(format!("it has {} cells, but a row has {n}", marks.len()))
            );
        }
        marks.into_iter().enumerate().for_each(|(column, mark)| found.put(mark, rows, column));
        rows += 1;
        Ok(())
    })?;
    if rows == n { Ok(found) } else { Err(drawing::wrong_height(reader, rows).at(path)) }
}

fn written_row(reader: &Reader, text: &str, board: &RawValue) -> Result<Vec<Mark>, PositionError> {
    let mut row = cells::split(reader, Style::default(), text).map_err(|rest| {
        let cause =
            reader.alphabet.explain(rest.chars().next().unwrap_or_default(), &[board.get()]);
        Malformed
            .because(cause)
            .at(format!("character {}", 1 + text[..offset(text, rest)].chars().count()))
    })?;
    let is_written = |mark: &Mark| *mark != Mark::Blank;
    let written = row.written();
    let is_unbroken =
        row.marks.iter().skip_while(|mark| !is_written(mark)).take(written).all(is_written);
    if is_unbroken && (written == reader.n() || row.is_grouped) {
        row.marks.retain(is_written);
    }
    Ok(row.marks)
}

fn listed_row(reader: &Reader, row: &RawValue) -> Result<Vec<Mark>, PositionError> {
    let mut marks = Vec::new();
    for_each(row, "cell ", |cell| {
        let text = string(cell).unwrap_or(cell.get().into());
        let mut symbols = text.chars().filter(|&one| !super::punctuation::is_separator(one));
        let mark =
            match (symbols.next(), symbols.next()) {
                (None, _) => Some(Mark::Blank),
                (Some(symbol), None) => Some(reader.alphabet.mark(symbol).ok_or_else(|| {
                    Malformed.because(reader.alphabet.explain(symbol, &[row.get()]))
                })?),
                _ => cells::spelled(reader, &text),
            };
        marks.push(mark.ok_or_else(|| {
            Malformed.because(format!(
                "{} is not a cell; write 1 for a queen, else 0",
                quoted(cell.get())
            ))
        })?);
        Ok(())
    })?;
    Ok(marks)
}

fn string(value: &RawValue) -> Option<Cow<'_, str>> {
    let content = value.get().strip_prefix('"')?.strip_suffix('"')?;
    match content.contains('\\') {
        true => serde_json::from_str(value.get()).ok().map(Cow::Owned),
        false => Some(Cow::Borrowed(content)),
    }
}

/// Visits the items of an array until one fails, and puts that item's path before the cause.
fn for_each<'a>(
    array: &'a RawValue,
    path: &str,
    mut visit: impl FnMut(&'a RawValue) -> Result<(), PositionError>,
) -> Result<(), PositionError> {
    let (mut index, mut failure) = (0, None);
    let items = Items(|item| {
        failure = visit(item).err().map(|cause| cause.at(format!("{path}[{index}]")));
        index += 1;
        failure.is_none()
    });
    serde_json::Deserializer::from_str(array.get()).deserialize_seq(items).map_err(|_| {
        failure.unwrap_or_else(|| {
            Malformed.because(format!("{path}: expected an array, not {}", quoted(array.get())))
        })
    })
}

/// Hands each item to a function that says whether to go on.
struct Items<F>(F);

impl<'a, F: FnMut(&'a RawValue) -> bool> Visitor<'a> for Items<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if !self.0(item) {
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
