//! Squares and columns, one at a time or in comma-separated lists.

use super::{Found, quoted, whole_number};
use crate::board::PositionErrorKind::{Malformed, OffBoard, WrongSize};
use crate::board::{PositionError, Size, Square};

const FILES: usize = 26;

pub(super) fn read(
    queens: &str,
    columns: &str,
    blocked: &str,
    found: &mut Found,
) -> Result<(), PositionError> {
    for (name, list, squares) in
        [("queens", queens, &mut found.queens), ("blocked", blocked, &mut found.blocked)]
    {
        for (item, text) in (1..).zip(list.split(',')).filter(|(_, text)| !text.trim().is_empty()) {
            let square = read_square(text, found.size);
            squares.push(square.map_err(|cause| cause.at(format!("{name}, item {item}")))?);
        }
    }
    if columns.trim().is_empty() {
        return Ok(());
    }
    found.read_also("columns", |found| {
        found.queens = column_list(columns, found.size).map_err(|cause| cause.at("columns"))?;
        Ok(())
    })
}

/// Reads `1,,,2`: the column of each row's queen, or nothing for an empty row.
pub fn read_columns(list: &str, size: Size) -> Result<Vec<Square>, String> {
    column_list(list, size).map_err(|error| error.to_string())
}

fn column_list(list: &str, size: Size) -> Result<Vec<Square>, PositionError> {
    let mut columns = Columns::new(size);
    for (item, text) in (1..).zip(list.split(',').map(str::trim)) {
        let column = (!text.is_empty()).then_some(text);
        columns.push(column).map_err(|cause| cause.at(format!("item {item}")))?;
    }
    columns.finish()
}

/// Collects the column of each row's queen, from the top row down.
pub(super) struct Columns {
    size: Size,
    rows: usize,
    queens: Vec<Square>,
}

impl Columns {
    pub fn new(size: Size) -> Self {
        Self { size, rows: 0, queens: Vec::new() }
    }

    pub fn push(&mut self, column: Option<&str>) -> Result<(), PositionError> {
        let (row, n) = (self.rows as u32, self.size.get());
        if self.rows == n {
            return Err(WrongSize.because(format!(
                "there are more than {n} items, and each stands for one of {n} rows"
            )));
        }
        self.rows += 1;
        if let Some(text) = column {
            self.queens.push(Square::new(row, read_line(text, "column", self.size)?));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Square>, PositionError> {
        let (rows, n) = (self.rows, self.size.get());
        match rows == n {
            true => Ok(self.queens),
            false => Err(WrongSize.because(format!(
                "expected {n} items, one for each row even if it is empty, but found {rows}"
            ))),
        }
    }
}

/// Reads `b4` or `0:1`.
pub(super) fn read_square(text: &str, size: Size) -> Result<Square, PositionError> {
    let (text, n) = (text.trim(), size.get());
    if let Some((row, column)) = text.split_once(':') {
        return read_pair(row.trim(), column.trim(), size);
    }
    let (file, rank) = match text.as_bytes() {
        [file, ..] if file.is_ascii_alphabetic() => {
            (file.to_ascii_lowercase(), whole_number(&text[1..]))
        }
        _ => (b'a', None),
    };
    let column = usize::from(file - b'a');
    match rank {
        None => Err(Malformed.because(format!(
            "{} is not a square; write it like b4, or as row:column",
            quoted(text)
        ))),
        Some(_) if n > FILES => Err(Malformed.because(format!(
            "{} is algebraic, which only goes up to n = {FILES}; write row:column",
            quoted(text)
        ))),
        Some(rank) if column < n && (1..=n as u128).contains(&rank) => {
            Ok(Square::new(n as u32 - rank as u32, column as u32))
        }
        Some(_) => {
            let last_file = char::from(b'a' + n as u8 - 1);
            Err(OffBoard.because(format!(
                "{} is off the board, which runs from a1 to {last_file}{n}",
                quoted(text)
            )))
        }
    }
}

pub(super) fn read_pair(row: &str, column: &str, size: Size) -> Result<Square, PositionError> {
    Ok(Square::new(read_line(row, "row", size)?, read_line(column, "column", size)?))
}

/// Reads the number of a row or a column.
fn read_line(text: &str, kind: &str, size: Size) -> Result<u32, PositionError> {
    let last = size.get() - 1;
    match whole_number(text) {
        Some(line) if line <= last as u128 => Ok(line as u32),
        Some(_) => Err(OffBoard.because(format!(
            "{kind} {} is off the board: {kind}s count from 0 to {last}",
            quoted(text)
        ))),
        None => Err(Malformed
            .because(format!("{} is not a {kind}: {kind}s count from 0 to {last}", quoted(text)))),
    }
}
