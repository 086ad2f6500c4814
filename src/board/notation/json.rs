//! A position as JSON.
//!
//! Values stay as slices of the text until their place says what they should be. No tree is
//! built, so neither deep nesting nor a million items can cost more than the squares they name.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::drawing::Pen;
use super::lists::{Columns, read_pair, read_square};
use super::{Found, quoted};
use crate::board::PositionErrorKind::{Malformed, WrongSize};
use crate::board::{PositionError, Size, Square};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<'a> {
    #[serde(borrow)]
    queens: Option<&'a RawValue>,
    blocked: Option<&'a RawValue>,
    board: Option<&'a RawValue>,
    columns: Option<&'a RawValue>,
    // The rest let a solved board or a puzzle be sent back as it came.
    n: Option<&'a RawValue>,
    solvable: Option<&'a RawValue>,
    seed: Option<&'a RawValue>,
    solution: Option<&'a RawValue>,
}

pub(super) fn read(text: &str, found: &mut Found) -> Result<(), PositionError> {
    let unreadable = |error: serde_json::Error| {
        // The message repeats an unknown field's name, which can be anything.
        let message = error.to_string().escape_debug().to_string();
        match message.len() {
            ..300 => Malformed.because(format!("the JSON is not a position: {message}")),
            _ => {
                Malformed.because(format!("the JSON has an unknown field at line {}", error.line()))
            }
        }
    };
    if let Some(items) = text.trim_start().strip_prefix('[') {
        let array = serde_json::from_str(text).map_err(unreadable)?;
        return match items.trim_start().starts_with(['"', '[']) {
            true => read_rows(array, "$", found),
            false => read_columns(array, "$", found),
        };
    }
    read_fields(serde_json::from_str(text).map_err(unreadable)?, found)
}

fn read_fields(fields: Fields, found: &mut Found) -> Result<(), PositionError> {
    let Fields { queens, blocked, board, columns, n, solvable, seed, solution } = fields;
    let size = found.size;
    if let Some(n) = n.filter(|n| n.get() != size.to_string()) {
        return Err(WrongSize.because(format!(
            "$.n is {}, but the board asked for has n = {size}",
            quoted(n.get())
        )));
    }
    if queens.or(blocked).or(board).or(columns).is_none()
        && solvable.or(seed).or(solution).is_some()
    {
        return Err(Malformed.because("the JSON has none of queens, blocked, board and columns"));
    }
    for (path, array, squares) in
        [("$.queens", queens, &mut found.queens), ("$.blocked", blocked, &mut found.blocked)]
    {
        if let Some(array) = array {
            for_each(array, path, |item| square(item, size).map(|square| squares.push(square)))?;
        }
    }
    if let Some(array) = board {
        found.read_also("$.board", |found| read_rows(array, "$.board", found))?;
    }
    if let Some(array) = columns {
        found.read_also("$.columns", |found| read_columns(array, "$.columns", found))?;
    }
    Ok(())
}

fn square(item: &RawValue, size: Size) -> Result<Square, PositionError> {
    if let Some(name) = string(item) {
        return read_square(&name, size);
    }
    match serde_json::from_str::<[&RawValue; 2]>(item.get()) {
        Ok([row, column]) => read_pair(row.get(), column.get(), size),
        Err(_) => Err(Malformed
            .because(format!("{} is not a square such as \"b4\" or [0,1]", quoted(item.get())))),
    }
}

fn read_columns(array: &RawValue, path: &str, found: &mut Found) -> Result<(), PositionError> {
    let mut columns = Columns::new(found.size);
    for_each(array, path, |item| columns.push(Some(item.get()).filter(|&text| text != "null")))?;
    found.queens.extend(columns.finish().map_err(|cause| cause.at(path))?);
    Ok(())
}

/// Reads rows that are each a string of cells or an array of them.
fn read_rows(array: &RawValue, path: &str, found: &mut Found) -> Result<(), PositionError> {
    let n = found.size.get();
    let mut pen = Pen::new(found);
    for_each(array, path, |row| {
        let mut cells = 0;
        match string(row) {
            Some(text) => cells = pen.cells(&text)?,
            None => for_each(row, "cell ", |cell| {
                cells += 1;
                match pen.cells(string(cell).as_deref().unwrap_or(cell.get())) {
                    Ok(1) => Ok(()),
                    _ => Err(Malformed.because(format!(
                        "{} is not a cell; write 1 for a queen, else 0",
                        quoted(cell.get())
                    ))),
                }
            })?,
        }
        if cells == n {
            Ok(())
        } else {
            Err(WrongSize.because(format!("it has {cells} cells, but a row has {n}")))
        }
    })?;
    pen.finish().map_err(|cause| cause.at(path))
}

fn string(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok()).flatten()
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
