//! JSON arrays of squares, columns or rows.

use std::cell::LazyCell;

use super::is_array;
use super::values::{for_each_item, split_value, string};
use crate::board::PositionErrorKind::{Malformed, WrongSize};
use crate::board::notation::alphabet::Mark;
use crate::board::notation::columns::Columns;
use crate::board::notation::drawing::{self, Row, Spelling};
use crate::board::notation::punctuation::{is_separator, offset, words};
use crate::board::notation::reader::{Found, Numbered, Reader, Reading};
use crate::board::notation::{columns, quick, quoted, squares};
use crate::board::{PositionError, Square};

/// Reads an array as its first item suggests. Gives nothing if `text` is better read as plain text.
pub fn read_array(reader: &Reader, text: &str) -> Option<Reading> {
    let array = is_array(text).then(|| text.trim())?;
    let items = &array[1..];
    let Ok((first, _)) = split_value(items) else { return Some(Ok(Found::default())) };
    let is_listed = first.starts_with(['"', '[']);
    let (is_quoted, unquoted) = (first.starts_with('"'), first.trim_matches('"'));
    let is_run_of_cells = !first.starts_with('[')
        && (reader.n() > 1 || is_quoted)
        && drawing::is_cell(reader, unquoted)
        && words(array).count() == reader.area();
    let is_one_square = !is_listed && reader.n() != 2 && squares::is_list(reader, array);
    let is_quoted_columns =
        is_quoted && columns::is_item(unquoted) && columns::is_list(reader, array);
    if is_run_of_cells || is_one_square || is_quoted_columns {
        return None;
    }
    Some(if !is_listed {
        read_columns(reader, array, "$")
    } else if squares::is_list(reader, first) && reader.n() != 2 {
        read_squares(reader, array, "$")
    } else {
        // On a 2×2 board, two pairs of 0 and 1 are its rows.
        read_rows(reader, array, "$").or_else(|refusal| match squares::is_list(reader, first) {
            true => read_squares(reader, array, "$"),
            false => Err(refusal),
        })
    })
}

pub(super) fn read_squares(reader: &Reader, array: &str, path: &str) -> Reading {
    let mut found = Found::default();
    for_each_item(array, path, |item| {
        if item.contains(['[', ':']) {
            found.numbered = Numbered::Both;
        }
        found.queens.push(square(reader, item)?);
        Ok(())
    })?;
    Ok(found)
}

fn square(reader: &Reader, item: &str) -> Result<Square, PositionError> {
    if let Some(name) = string(item) {
        return squares::read_square(reader, &name);
    }
    match serde_json::from_str::<[&serde_json::value::RawValue; 2]>(item) {
        Ok([row, column]) => squares::read_pair(reader, row.get(), column.get()),
        Err(_) => {
            Err(Malformed
                .because(format!("{} is not a square such as \"b4\" or [0,1]", quoted(item))))
        }
    }
}

pub(super) fn read_columns(reader: &Reader, array: &str, path: &str) -> Reading {
    if let Some(found) = quick::array_of_columns(reader, array) {
        return Ok(found);
    }
    let mut columns = Columns::new(reader);
    for_each_item(array, path, |item| columns.push(item))?;
    columns.finish().map_err(|cause| cause.at(path))
}

/// Reads rows that are each a string of cells or an array of them, or one string with a drawing.
pub(super) fn read_rows(reader: &Reader, board: &str, path: &str) -> Reading {
    if let Some(found) = quick::array_of_rows(reader, board) {
        return Ok(found);
    } else if let Some(text) = string(board) {
        let reading = drawing::read(&Reader { source: &text, ..*reader }, &text);
        return reading.map_err(|cause| cause.at(path));
    }
    let (n, mut marks) = (reader.n(), Vec::new());
    let is_spelled = LazyCell::new(|| drawing::are_spelled(reader, &[board]));
    for_each_item(board, path, |item| {
        let row = match string(item) {
            Some(text) => written_row(reader, &text, board)?,
            None => listed_row(reader, item, board, *is_spelled)?,
        };
        if !row.has_width(n) {
            return Err(WrongSize.because(format!("it has {row}, but a row has {n}")));
        }
        marks.extend(row.marks);
        Ok(())
    })?;
    match marks.len() / n {
        rows if rows == n => Ok(Found::drawn(n, marks)),
        rows => Err(drawing::wrong_height(reader, rows).at(path)),
    }
}

fn written_row(reader: &Reader, text: &str, board: &str) -> Result<Row, PositionError> {
    let mut row = Row::split(reader, text, Spelling::Characters).map_err(|rest| {
        let character = 1 + text[..offset(text, rest)].chars().count();
        drawing::unknown_character(reader, rest, &[board]).at(format!("character {character}"))
    })?;
    row.close_up(reader.n(), 1);
    Ok(row)
}

fn listed_row(
    reader: &Reader,
    array: &str,
    board: &str,
    is_spelled: bool,
) -> Result<Row, PositionError> {
    let mut marks = Vec::new();
    for_each_item(array, "cell ", |item| {
        let text = string(item).unwrap_or(item.into());
        let cell = text.trim_matches(is_separator);
        let mut characters = cell.chars();
        marks.push(match (characters.next(), characters.next()) {
            (None, _) => Mark::Blank,
            (Some(only), None) => (reader.alphabet.mark(only))
                .ok_or_else(|| drawing::unknown_character(reader, cell, &[board]))?,
            _ => drawing::spelled(reader, cell).filter(|_| is_spelled).ok_or_else(|| {
                let advice = "write 1 for a queen, else 0";
                Malformed.because(format!("{} is not a cell; {advice}", quoted(item)))
            })?,
        });
        Ok(())
    })?;
    Ok(Row { marks, is_grouped: false })
}
