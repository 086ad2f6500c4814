//! Decides what form each passage is in, and makes one position of them all.

use super::punctuation::{
    CLOSING, OPENING, groups, is_bracket, is_quote, is_space, items, lines, nesting,
    starts_with_bracket, without_call, words,
};
use super::reader::{Found, Reader, Reading, another_board};
use super::{columns, drawing, fen, find, json, quoted, squares};
use crate::board::PositionError;
use crate::board::PositionErrorKind::{Ambiguous, Blank, Malformed, WrongSize};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Object,
    Fen,
    Squares,
    Columns,
    Drawing,
}

pub(super) fn read(reader: &Reader) -> Reading {
    let text = reader.source;
    if text.trim_start().is_empty() {
        // More likely a failed export or a wrong file name than an empty board.
        return Err(Blank.because("the position is blank; for an empty board, send {}"));
    } else if json::is_object(text) && text.trim_end().ends_with('}') {
        return json::read_object(reader, text);
    } else if json::is_array(text) {
        return read_passage(reader, text);
    }
    refuse_query(text)?;
    let is_whole_drawing = || reader.alphabet.count(text) == Some(reader.area());
    match find::boards(reader)?[..] {
        // An empty board of dashes on one line looks like a rule.
        [] if is_whole_drawing() => drawing::read(reader, text),
        [only] if words(only).next().is_none() && is_whole_drawing() => drawing::read(reader, text),
        [] => Err(no_board(reader, text)),
        [only] => read_passage(reader, only),
        ref several => read_together(reader, several),
    }
}

/// Programs often print a board both as a list and as a drawing. Two of one form are two boards.
fn read_together(reader: &Reader, passages: &[&str]) -> Reading {
    let (mut all, mut forms) = (Found::default(), Vec::new());
    for (index, passage) in passages.iter().enumerate() {
        let found = read_passage(reader, passage).map_err(|refusal| {
            match passages.get(index + 1).filter(|_| refusal.kind() == WrongSize) {
                Some(next) => {
                    refusal.advising(format!("{} starts something else", reader.line_of(next)))
                }
                None => refusal,
            }
        })?;
        let form = likely_form(reader, bare(passage));
        if forms.contains(&form) || (index > 0 && !all.has_the_queens_of(&found)) {
            return Err(another_board(reader.line_of(passage)));
        }
        all.merge(found, &reader.line_of(passage))?;
        forms.push(form);
    }
    Ok(all)
}

/// Reads a board, or a list that holds just one.
fn read_passage(reader: &Reader, passage: &str) -> Reading {
    let text = bare(passage);
    let mut listed = items(text);
    let is_board = |item: &&str| {
        is_whole_board(reader, item)
            || (squares::is_list(reader, item) && squares::likenesses(reader, item).count() > 1)
    };
    match listed.next().filter(is_board) {
        None => read_board(reader, text),
        Some(_) if nesting(text) != 0 => Err(unpaired_brackets(reader, text)),
        Some(first) => match listed.next() {
            Some(second) => Err(another_board(reader.place_of(second))),
            None => read_board(reader, first),
        },
    }
}

fn read_board(reader: &Reader, text: &str) -> Reading {
    if json::is_object(text) {
        return json::read_object(reader, text);
    } else if let Some(reading) = json::read_array(reader, text) {
        return reading;
    } else if starts_with_bracket(text) && nesting(text) != 0 {
        return Err(unpaired_brackets(reader, text));
    } else if fen::is_fen(reader, text) {
        return fen::read(reader, text);
    }
    // Rows of 0 and 1 look like numbers, so a drawing has the first say.
    let found = drawing::read(reader, text).or_else(|refusal| match likely_form(reader, text) {
        Form::Squares => squares::read(reader, text),
        Form::Columns => read_columns(reader, text),
        _ => Err(advised(reader, text, refusal)),
    })?;
    match rival_reading(reader, text) {
        Some(Ok(rival)) if !found.has_the_queens_of(&rival) => Err(Ambiguous.because(format!(
            "{}: on a {1}×{1} board these numbers could be cells, columns or squares; draw it with \
             Q and ., or send JSON that says \"board\", \"columns\" or \"queens\"",
            reader.line_of(text),
            reader.n()
        ))),
        _ => Ok(found),
    }
}

/// On the smallest boards, `(0)` is also a column and `(0,1)` is also a square.
fn rival_reading(reader: &Reader, text: &str) -> Option<Reading> {
    match reader.n() {
        _ if !starts_with_bracket(text) || text.contains(['{', '\'', '"']) => None,
        1 => Some(columns::read(reader, text)),
        2 if text.contains(',') => Some(squares::read(reader, text)),
        _ => None,
    }
}

fn likely_form(reader: &Reader, text: &str) -> Form {
    let is_two_columns =
        || reader.n() == 2 && starts_with_bracket(text) && columns::is_list(reader, text);
    if json::is_object(text) {
        Form::Object
    } else if fen::is_fen(reader, text) {
        Form::Fen
    } else if squares::is_list(reader, text) && !is_two_columns() {
        Form::Squares
    } else if columns::is_list(reader, text) {
        Form::Columns
    } else {
        Form::Drawing
    }
}

/// Whether `text` is a board by itself, and neither a row nor a square of one.
pub(super) fn is_whole_board(reader: &Reader, text: &str) -> bool {
    let text = bare(text);
    let holds_rows = || {
        let is_quoted = text.contains(is_quote) && !drawing::is_row(reader, text);
        (is_quoted && reader.alphabet.count(text) == Some(reader.area()))
            || items(text).next().is_some()
    };
    json::is_object(text)
        || columns::is_unlike_a_row(reader, text)
        || (starts_with_bracket(text) && holds_rows())
}

/// Without a call around it, or the end of a statement after it.
fn bare(text: &str) -> &str {
    let text = without_call(text);
    let list = text.trim_end_matches(|end| is_space(end) || matches!(end, ';' | '.' | '`'));
    let list = list.trim_start_matches(|start| is_space(start) || start == '`');
    if list.starts_with(OPENING) && list.ends_with(CLOSING) { list } else { text }
}

fn read_columns(reader: &Reader, text: &str) -> Reading {
    let found = columns::read(reader, text).map_err(|cause| cause.at(reader.line_of(text)))?;
    if !starts_with_bracket(text) && words(text).all(|word| drawing::is_cell(reader, word)) {
        return Err(Ambiguous.because(format!(
            "{}: {} may be one row of a drawing or a list of columns; send all {} rows, or put \
             the columns in brackets",
            reader.line_of(text),
            quoted(text.trim()),
            reader.n()
        )));
    }
    Ok(found)
}

/// `curl -d queens=b4` puts in the body what was meant for the query.
fn refuse_query(text: &str) -> Result<(), PositionError> {
    let Some((name, value)) = text.trim().split_once('=') else { return Ok(()) };
    let is_parameter = ["queens", "columns", "blocked", "givens", "base", "cells"].contains(&name);
    if is_parameter && !value.contains(|one| is_space(one) || is_bracket(one) || one == ';') {
        return Err(Malformed.because(format!(
            "line 1: parameters such as {name}= belong in the URL, or in a flag such as --{name}"
        )));
    }
    Ok(())
}

fn unpaired_brackets(reader: &Reader, text: &str) -> PositionError {
    Malformed.because(format!(
        "{}: these brackets don't pair up, so this is not a position; was it cut short?",
        reader.place_of(text.trim_start())
    ))
}

fn no_board(reader: &Reader, text: &str) -> PositionError {
    let is_list = |group: &&str| columns::is_unlike_a_row(reader, group);
    if let Some(list) = groups(text).find(is_list) {
        return Malformed.because(format!(
            "{}: {} stands within a sentence; send it on a line of its own",
            reader.place_of(list),
            quoted(list)
        ));
    }
    let first = lines(text.trim_start()).next().unwrap_or(text);
    Malformed.because(format!(
        "{}: {} is not a board, and none follows; send a drawing (with cells= if it is not in Q \
         and .), columns such as [1,3,0,2], or squares such as b4 d3",
        reader.line_of(first),
        quoted(first)
    ))
}

/// Gives a better reason if what failed as a drawing was never meant as one.
fn advised(reader: &Reader, text: &str, refusal: PositionError) -> PositionError {
    let mut lists = groups(text).take_while(|list| columns::is_unlike_a_row(reader, list));
    if let Some(second) = lists.nth(1) {
        return another_board(reader.place_of(second));
    }
    let is_pair = |line: &str| words(line).count() == 2 && words(line).all(columns::is_item);
    if reader.n() <= 2 || reader.alphabet.count(text).is_some() || !lines(text).all(is_pair) {
        return refusal;
    }
    Malformed.because(format!(
        "{}: two bare numbers could be a square either way round; write each as (row,column)",
        reader.line_of(text)
    ))
}
