//! A list with the column of each row's queen.

use super::base::{coordinate, number};
use super::punctuation::{
    groups, is_bar, is_bracket, is_padding, is_punctuation, is_separator, lines, parts_fields,
    split_run, starts_with_bracket, words,
};
use super::reader::{Found, Numbered, Reader, Reading};
use super::{Base, Notation, drawing};
use crate::board::PositionErrorKind::WrongSize;
use crate::board::{PositionError, Size, Square};

/// Reads `1,,,2`: the column of each row's queen, or nothing for an empty row.
pub fn read_columns(list: &str, size: Size) -> Result<Vec<Square>, String> {
    let reader = Reader::new(Notation { base: Some(Base::Zero), cells: None }, size, list);
    let found = read_items(&reader, list.split(',').map(str::trim));
    found.map(|found| found.queens).map_err(|error| error.to_string())
}

/// Whether `text` is one list of mostly numbers, and not rows of them.
pub(super) fn is_list(reader: &Reader, text: &str) -> bool {
    let (n, all) = (reader.n(), words(text).count());
    let is_all_cells = || words(text).all(|word| drawing::is_cell(reader, word));
    let is_one_list = if starts_with_bracket(text) {
        let mut lists = groups(text);
        lists.next().is_some_and(|list| words(list).count() == all) && lists.next().is_none()
    } else if lines(text).nth(1).is_some() {
        // Only a drawing has lines with blank cells, or more numbers than rows.
        let has_blank_cells = |line: &str| {
            let line = line.trim_end_matches(' ');
            has_blank(line.strip_suffix(',').unwrap_or(line))
        };
        all <= n && !lines(text).any(has_blank_cells) && !is_all_cells()
    } else {
        all > 1 || n == 1 || text.contains(',')
    };
    is_one_list
        && 2 * words(text).filter(|word| is_item(word)).count() > all
        && !words(text).any(|word| is_row_of_digits(n, word))
        && !(all > 2 * n && is_all_cells())
}

/// No column has as many digits as the board has rows, but for the one column of a 1×1 board.
fn is_row_of_digits(n: usize, word: &str) -> bool {
    let (digits, _) = split_run(word, |one| one.is_ascii_digit());
    digits.len() >= n.max(2) && digits.bytes().all(|digit| digit <= b'1')
}

/// Whether `text` is n numbers that are too varied to be a mistyped row of 0 and 1.
pub(super) fn is_unlike_a_row(reader: &Reader, text: &str) -> bool {
    let mut not_cells = words(text).filter(|item| !drawing::is_cell(reader, item));
    words(text).all(is_item)
        && words(text).count() == reader.n()
        && not_cells.nth(1).is_some()
        && !has_blank(text.trim_matches(is_punctuation))
        && is_list(reader, text)
}

/// What stands between the separators. A tab beside another separator is only white space.
fn fields(list: &str) -> impl Iterator<Item = &str> {
    let has_others = list.contains(|one| parts_fields(one) && one != '\t');
    let fields = list.split(move |one| parts_fields(one) && !(one == '\t' && has_others));
    fields.map(|field| field.trim_matches(is_separator))
}

fn has_blank(list: &str) -> bool {
    list.contains(parts_fields) && fields(list).any(str::is_empty)
}

/// Reads a list in any brackets or none, in which a blank between separators is an empty row.
pub(super) fn read(reader: &Reader, list: &str) -> Reading {
    let items = list.trim_matches(|edge| is_bracket(edge) || is_padding(edge));
    // Separators at the ends are a frame or a last comma, if the list is whole without them.
    let is_whole = starts_with_bracket(list) || words(items).count() >= reader.n();
    let inner =
        items.trim_start_matches(|one| is_bar(one) || one == '\t').trim_end_matches(is_separator);
    match has_blank(if is_whole { inner } else { items }) {
        true => read_items(reader, fields(items)),
        false => read_items(reader, words(items)),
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
    number(word.strip_prefix('-').unwrap_or(word)).is_some()
        || (!word.is_empty() && is_empty_row(word))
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
        Ok(Found { queens: self.queens, numbered: Numbered::Columns, ..Found::default() })
    }
}
