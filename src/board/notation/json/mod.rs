//! A position as JSON, whose faults are named by their path.

mod arrays;
mod values;

pub(super) use arrays::read_array;
use values::{for_each_item, split_value, unreadable, walk};

use super::base::number;
use super::punctuation::{is_quote, split_run};
use super::quoted;
use super::reader::{Found, Reader, Reading, another_board};
use crate::board::PositionErrorKind::{Malformed, WrongSize};

/// The fields of the service's answers that say nothing of the position. Knowing them lets an
/// answer be sent back as it came, while a misspelt field is still refused.
const REMARKS: [&str; 15] = [
    "blocked_count",
    "conflict_count",
    "conflicts",
    "count",
    "difficulty",
    "next",
    "note",
    "op",
    "queen_count",
    "seed",
    "solution",
    "solvable",
    "solved",
    "squares",
    "valid",
];

/// Rows in braces, as C prints them, and sets of squares have no field names.
pub(super) fn is_object(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('{').map(str::trim_start) else { return false };
    let (name, after) = split_run(rest, |one| !matches!(one, ':' | ',' | '}' | '[' | '('));
    let is_name = name.trim_end().ends_with(|last: char| is_quote(last) || last.is_alphabetic());
    rest.is_empty() || rest.starts_with('}') || (is_name && after.starts_with(':'))
}

pub(super) fn is_array(text: &str) -> bool {
    text.trim_start().starts_with('[')
        && split_value(text).is_ok_and(|(_, rest)| rest.trim().is_empty())
}

pub(super) fn read_object(reader: &Reader, text: &str) -> Reading {
    // White space stands in for what came before, so that a fault is told its true line.
    let at_true_line = |_| {
        let padded = "\n".repeat(reader.line_number(text) - 1) + text;
        unreadable(split_value(&padded).expect_err("padding mends nothing"))
    };
    let (object, rest) = split_value(text).map_err(at_true_line)?;
    match rest.trim_start() {
        "" => read_fields(reader, object, "$"),
        rest if is_object(rest) => Err(another_board(reader.line_of(rest))),
        rest => Err(Malformed.because(format!(
            "{}: {} follows the JSON; remove it",
            reader.place_of(rest),
            quoted(rest.trim_end())
        ))),
    }
}

fn read_fields(reader: &Reader, object: &str, parent: &str) -> Reading {
    let (mut found, mut names) = (Found::default(), Vec::new());
    let (mut has_board, mut has_remarks) = (false, false);
    walk(object, |name, value| {
        if names.iter().any(|earlier| earlier == name) {
            return Err(Malformed.because(format!("{parent}: duplicate field {}", quoted(name))));
        }
        names.push(name.to_owned());
        let read = match name {
            "queens" => arrays::read_squares,
            "blocked" => read_blocked,
            "givens" if reader.takes_givens => read_givens,
            "board" => arrays::read_rows,
            "columns" => arrays::read_columns,
            "solutions" | "puzzles" if parent == "$" => read_only_board,
            "n" => check_size,
            _ if REMARKS.contains(&name) => {
                has_remarks |= value != "null";
                return Ok(());
            }
            _ => {
                return Err(Malformed.because(format!(
                    "{parent}: unknown field {}; a position has queens, blocked, board or columns",
                    quoted(name)
                )));
            }
        };
        if value == "null" {
            return Ok(());
        }
        has_board |= name != "n";
        let path = format!("{parent}.{name}");
        found.merge(read(reader, value, &path)?, &path)
    })?;
    if has_remarks && !has_board {
        return Err(Malformed.because(
            "the JSON has none of queens, blocked, board and columns, so it holds no board",
        ));
    }
    Ok(found)
}

fn check_size(reader: &Reader, value: &str, path: &str) -> Reading {
    match number(value.trim_matches('"')) == Some(reader.n() as u128) {
        true => Ok(Found::default()),
        false => Err(WrongSize.because(format!(
            "{path} is {}, but the board asked for has n = {}",
            quoted(value),
            reader.n()
        ))),
    }
}

fn read_blocked(reader: &Reader, array: &str, path: &str) -> Reading {
    arrays::read_squares(reader, array, path).map(Found::into_blocked)
}

fn read_givens(reader: &Reader, array: &str, path: &str) -> Reading {
    arrays::read_squares(reader, array, path).map(Found::into_givens)
}

/// Reads a list of boards that has just one.
fn read_only_board(reader: &Reader, array: &str, path: &str) -> Reading {
    let mut boards = Vec::new();
    for_each_item(array, path, |board| {
        boards.extend((boards.len() < 2).then_some(board));
        Ok(())
    })?;
    let first = format!("{path}[0]");
    match boards[..] {
        [] => Err(Malformed.because(format!("{path} is empty, so it holds no board"))),
        [only] if only.starts_with('{') => read_fields(reader, only, &first),
        [only] if only.contains('"') => arrays::read_rows(reader, only, &first),
        [only] => arrays::read_columns(reader, only, &first),
        _ => Err(another_board(format!("{path}[1]"))),
    }
}
