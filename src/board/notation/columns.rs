//! A list with the column of each row's queen.

use super::base::{coordinate, number};
use super::punctuation::{OPENING, is_bracket, is_padding, words};
use super::reader::{Found, Numbered, Reader, Reading};
use super::{Base, Notation, whole_number};
use crate::board::PositionErrorKind::{Malformed, WrongSize};
use crate::board::{PositionError, Size, Square};

/// Reads `1,,,2`: the column of each row's queen, or nothing for an empty row.
pub fn read_columns(list: &str, size: Size) -> Result<Vec<Square>, String> {
    let reader = Reader::new(Notation { base: Some(Base::Zero), cells: None }, size, list);
    let found = read_items(&reader, list.split(',').map(str::trim));
    found.map(|found| found.queens).map_err(|error| error.to_string())
}

/// Reads a list in any brackets or none, in which a blank between separators is an empty row.
pub(super) fn read(reader: &Reader, list: &str) -> Reading {
    let list = list.trim_matches(is_padding);
    let items = list.trim_matches(|edge| is_bracket(edge) || is_padding(edge));
    let Some(separator) = [',', ';', '|', '\t'].into_iter().find(|&one| items.contains(one)) else {
        return read_items(reader, words(items));
    };
    let fields = items.split(separator);
    let filled = items.trim_matches(|edge| edge == separator || char::is_whitespace(edge));
    let has_inner_blank = filled.split(separator).any(|field| words(field).next().is_none());
    let is_spaced = fields.clone().any(|field| words(field).nth(1).is_some());
    let is_padded = list.starts_with(OPENING) || words(items).count() >= reader.n();
    match (has_inner_blank, is_spaced) {
        (true, true) => Err(Malformed.because(
            "some items are blank and some have only spaces between them; put a comma after each",
        )),
        (false, true) => read_items(reader, words(items)),
        (false, false) if is_padded && !items.starts_with([',', ';']) => {
            read_items(reader, words(items))
        }
        _ => read_items(reader, fields.map(|field| words(field).next().unwrap_or_default())),
    }
}

fn read_items<'a>(reader: &Reader, items: impl Iterator<Item = &'a str>) -> Reading {
    let mut columns = Columns::new(reader);
    for (item, text) in (1_usize..).zip(items) {
        columns.push(text).map_err(|cause| cause.at(format!("item {item}")))?;
    }
    columns.finish()
}

/// Whether `word` could stand for a row, on a board of some size.
pub(super) fn is_item(word: &str) -> bool {
    number(word).is_some()
        || is_empty_row(word)
        || word.strip_prefix('-').and_then(whole_number).is_some()
}

fn is_empty_row(word: &str) -> bool {
    word.is_empty()
        || word.strip_prefix(['-', '−', '–']).and_then(number) == Some(1)
        || ["null", "none", "nil"].iter().any(|nothing| word.eq_ignore_ascii_case(nothing))
}

/// Collects the column of each row's queen, from the top row down.
pub(super) struct Columns<'a> {
    reader: &'a Reader<'a>,
    rows: usize,
    queens: Vec<Square>,
}

impl<'a> Columns<'a> {
    pub fn new(reader: &'a Reader) -> Self {
        Self { reader, rows: 0, queens: Vec::new() }
    }

    pub fn push(&mut self, item: &str) -> Result<(), PositionError> {
        let (row, n) = (self.rows as u32, self.reader.n());
        if self.rows == n {
            return Err(WrongSize.because(format!(
                "there are more than {n} items, and each stands for one of {n} rows"
            )));
        }
        self.rows += 1;
        if item.starts_with(|first: char| first.is_ascii_digit()) || !is_empty_row(item) {
            self.queens.push(Square::new(row, coordinate(self.reader, "column", item)?));
        }
        Ok(())
    }

    pub fn finish(self) -> Reading {
        let (rows, n) = (self.rows, self.reader.n());
        if rows != n {
            return Err(WrongSize.because(format!(
                "expected {n} items, one for each row even if it is empty, but found {rows}"
            )));
        }
        Ok(Found { queens: self.queens, blocked: Vec::new(), numbered: Numbered::Columns })
    }
}
