//! A board drawn as text, a cell for each square.
//!
//! It is cut into `rows`, which lose their `fillers` and `labels`. Each row is cut into `cells`,
//! and what is left inside the `margins` is the board.

mod advice;
mod cells;
mod fillers;
mod labels;
mod margins;
mod rows;

pub(super) use advice::unknown_character;
pub(super) use cells::{Row, Spelling, are_spelled, is_cell, spelled};
pub(super) use labels::{after_label, is_header};
use rows::Layout;

use super::punctuation::{lines, words};
use super::reader::{Found, Reader, Reading, another_board};
use crate::board::PositionErrorKind::WrongSize;
use crate::board::{PositionError, Size, Square};

/// The rows of a board with these queens on it.
pub fn draw(size: Size, queens: impl IntoIterator<Item = Square>) -> Vec<String> {
    let mut rows = vec![".".repeat(size.get()); size.get()];
    for Square { row, column } in queens {
        rows[row as usize].replace_range(column as usize..=column as usize, "Q");
    }
    rows
}

/// Whether `line` is n cells, with or without a label.
pub(super) fn is_row(reader: &Reader, line: &str) -> bool {
    let has_n_cells = |text: &str| {
        reader.alphabet.count(text) == Some(reader.n())
            || (words(text).all(|word| is_cell(reader, word)) && words(text).count() == reader.n())
    };
    has_n_cells(line) || (reader.n() > 1 && after_label(reader, line).is_some_and(has_n_cells))
}

pub(super) fn read(reader: &Reader, text: &str) -> Reading {
    match rows::split(reader, text)? {
        Layout::Listed(rows) => in_either_spelling(reader, &rows, read_rows),
        Layout::Flat(line) => in_either_spelling(reader, &[line], read_flat),
        Layout::Lines(lines) => read_lines(reader, lines),
    }
}

fn read_lines(reader: &Reader, mut rows: Vec<&str>) -> Reading {
    let has_header = fillers::remove(reader, &mut rows);
    if let [line] = rows[..]
        && reader.n() > 1
    {
        return in_either_spelling(reader, &[line], read_flat);
    }
    // Labels can look like cells, so they are only sought in what is unreadable with them.
    let mut reading = in_either_spelling(reader, &rows, read_rows);
    for side in labels::SIDES {
        if reading.is_err() && labels::remove(reader, &mut rows, side, has_header)? {
            reading = in_either_spelling(reader, &rows, read_rows);
        }
    }
    reading
}

/// `1.0` is three cells if the rows come out right that way, and otherwise one.
fn in_either_spelling(
    reader: &Reader,
    rows: &[&str],
    read: fn(&Reader, &[&str], Spelling) -> Reading,
) -> Reading {
    read(reader, rows, Spelling::Characters).or_else(|refusal| match are_spelled(reader, rows) {
        true => read(reader, rows, Spelling::Words),
        false => Err(refusal),
    })
}

fn read_rows(reader: &Reader, texts: &[&str], spelling: Spelling) -> Reading {
    let n = reader.n();
    // No more rows than this can be n cells wide, so a text of short lines costs little memory.
    let first = &texts[..texts.len().min(n.min(reader.source.len().isqrt()) + 2)];
    let unframed = margins::without_frame(reader, first);
    let split = |text: &&str| split(reader, text, spelling, first);
    let mut rows: Vec<Row> = unframed.iter().map(split).collect::<Result<_, _>>()?;
    margins::remove(n, &mut rows, first)
        .map_err(|misfit| wrong_width(reader, first[misfit], &rows[misfit]))?;
    match texts.len() {
        count if count > n && count.is_multiple_of(n) => {
            Err(another_board(reader.line_of(texts[n])))
        }
        count if count != n || rows.len() != n => {
            Err(wrong_height(reader, count).at(reader.lines_of(texts)))
        }
        _ => Ok(Found::drawn(n, rows.into_iter().flat_map(|row| row.marks))),
    }
}

fn read_flat(reader: &Reader, texts: &[&str], spelling: Spelling) -> Reading {
    let (n, text) = (reader.n(), texts[0]);
    let mut row = split(reader, text, spelling, texts)?;
    row.close_up(n, n);
    // On a 2×2 board, a row and its frame would be four cells.
    if row.has_width(reader.area()) && (n > 2 || row.blanks().next().is_none()) {
        Ok(Found::drawn(n, row.marks))
    } else if row.marks.len() == n || row.written() == n {
        Err(wrong_height(reader, 1).at(reader.line_of(text)))
    } else {
        let advice = format!("send a line for each row, or all {} cells on one", reader.area());
        Err(wrong_width(reader, text, &row).advising(advice))
    }
}

fn split(
    reader: &Reader,
    text: &str,
    spelling: Spelling,
    all: &[&str],
) -> Result<Row, PositionError> {
    Row::split(reader, text, spelling)
        .map_err(|rest| unknown_character(reader, rest, all).at(reader.place_of(rest)))
}

fn wrong_width(reader: &Reader, text: &str, row: &Row) -> PositionError {
    let is_alone = lines(reader.source).any(|line| line.trim() == text.trim());
    let place = match is_alone {
        true => reader.line_of(text),
        false => format!("the row at {}", reader.place_of(text)),
    };
    WrongSize.because(format!("{place} has {row}, but a row has {}", reader.n()))
}

pub(super) fn wrong_height(reader: &Reader, rows: usize) -> PositionError {
    let noun = if rows == 1 { "row" } else { "rows" };
    WrongSize.because(format!("the board has {rows} {noun}, but n is {}", reader.n()))
}
