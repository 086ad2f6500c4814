//! Decides what form a passage is in, and makes one position of all the passages.

use super::passages::{self, Passage};
use super::punctuation::{
    CLOSING, LINE_ENDS, OPENING, groups, is_padding, is_space, nesting, symbols, words,
};
use super::reader::{Found, Reader, Reading, another_board};
use super::{cells, columns, drawing, fen, json, labels, lines, quoted, squares};
use crate::board::PositionError;
use crate::board::PositionErrorKind::{Ambiguous, Malformed, OffBoard, SeveralBoards, WrongSize};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Object,
    Fen,
    Squares,
    Columns,
    Drawing,
}

pub(super) fn read(reader: &Reader, text: &str) -> Reading {
    refuse_query(text)?;
    if json::is_object(text) || json::is_array(text) {
        return read_passage(reader, text);
    }
    let passages = passages::find(reader, text)?;
    match passages[..] {
        [] => read_nothing(reader, text),
        _ if passages.iter().all(|passage| passage.is_mention) => Err(Malformed.because(format!(
            "{}: the list stands within a sentence; send it on a line of its own",
            reader.place_of(passages[0].text)
        ))),
        [only] => read_passage(reader, only.text),
        _ => read_together(reader, &passages),
    }
}

/// `curl -d queens=b4` puts in the body what was meant for the query.
fn refuse_query(text: &str) -> Result<(), PositionError> {
    let Some((name, value)) = text.trim().split_once('=') else { return Ok(()) };
    let is_parameter = ["queens", "columns", "blocked", "base", "cells"].contains(&name);
    if is_parameter && !value.contains(|one| is_space(one) || one == ';' || OPENING.contains(&one))
    {
        let cause = format!("line 1: parameters such as {name}= belong in the URL");
        return Err(Malformed.because(cause));
    }
    Ok(())
}

/// With no likelier passage, the whole text may still be a drawing, if in unknown characters.
fn read_nothing(reader: &Reader, text: &str) -> Reading {
    let first = text.trim_start().split(LINE_ENDS).next().unwrap_or(text);
    drawing::read(reader, text).map_err(|refusal| match lines::classify(reader, first).0 {
        lines::Kind::Stroke(_) => refusal,
        _ => Malformed.because(format!(
            "{}: {} is not a board, and none follows; send a drawing with a line for each row, \
             columns such as [1,3,0,2], or squares such as b4 d3",
            reader.line_of(first),
            quoted(first)
        )),
    })
}

/// Programs often print a board both as a list and as a drawing. Two of one form are two boards.
fn read_together(reader: &Reader, passages: &[Passage]) -> Reading {
    let (mut all, mut forms) = (Found::default(), Vec::new());
    for (index, passage) in passages.iter().enumerate() {
        let form = form_of(reader, trimmed(passage.text));
        let mut found = read_passage(reader, passage.text).map_err(|refusal| {
            match passages.get(index + 1).filter(|_| refusal.kind() == WrongSize) {
                Some(next) => refusal.advising(format!(
                    "what starts at {} was read apart from it",
                    reader.line_of(next.text)
                )),
                None => refusal,
            }
        })?;
        let is_repeat = !passage.is_mention && forms.contains(&form);
        if is_repeat
            || index == passages::MOST_PASSAGES
            || (index > 0 && !all.has_the_queens_of(&mut found))
        {
            return Err(another_board(reader.line_of(passage.text)));
        }
        all.merge(found, || reader.line_of(passage.text))?;
        forms.extend((!passage.is_mention).then_some(form));
    }
    Ok(all)
}

/// Without a call around it, or the end of a statement after it.
fn trimmed(text: &str) -> &str {
    let text = lines::without_call(text);
    let list = text.trim_end_matches(|end| is_space(end) || end == ';' || end == '.');
    if list.ends_with(CLOSING) && text.trim_start().starts_with(OPENING) { list } else { text }
}

fn read_passage(reader: &Reader, text: &str) -> Reading {
    let text = trimmed(text);
    if !json::is_array(text) {
        return read_as_text(reader, text);
    }
    // JSON is told where it is wrong by path, but may hold whatever other text in brackets may.
    json::read_array(reader, text).or_else(|as_json| match read_as_text(reader, text) {
        Err(as_text) if as_text.kind() == as_json.kind() => Err(as_json),
        Err(as_text) if as_json.kind() == OffBoard && as_text.kind() != SeveralBoards => {
            Err(as_json)
        }
        Err(as_text) if !matches!(as_text.kind(), SeveralBoards | OffBoard) => Err(as_json),
        reading => reading,
    })
}

fn form_of(reader: &Reader, text: &str) -> Form {
    let n = reader.n();
    let mut filled = text.split(LINE_ENDS).filter(|line| words(line).next().is_some());
    let (first, second) = (filled.next().unwrap_or(text), filled.next());
    let is_cells = |text, due| reader.alphabet.count(text) == Some(due);
    let is_bracketed = text.trim_start().starts_with(OPENING);
    let is_one_list = match is_bracketed {
        true => groups(text).nth(1).is_none(),
        false => second.is_none() || filled.chain([first]).all(|line| words(line).nth(1).is_none()),
    };
    let is_numbers = || {
        let numbers = words(text).filter(|word| columns::is_item(word)).count();
        let is_one_each = second.is_none() || is_bracketed || !is_cells(first, n);
        let all = words(text).count();
        2 * numbers > all
            && is_one_each
            && (all > 1 || n == 1 || is_bracketed || first.contains(','))
    };
    let is_spelled = || words(text).all(|word| cells::spelled(reader, word).is_some());
    let is_whole_drawing =
        is_cells(text, reader.area()) || (words(text).count() == reader.area() && is_spelled());
    let has_header = second.is_some() && labels::is_header(n, first) && !is_bracketed;
    if json::is_object(text) {
        Form::Object
    } else if second.is_none() && fen::is_fen(reader, first) {
        Form::Fen
    } else if is_whole_drawing && !is_bracketed && !text.contains('(') {
        Form::Drawing
    } else if lines::is_squares(reader, text)
        && !(has_header && !lines::is_squares(reader, second.unwrap_or(first)))
    {
        Form::Squares
    } else if is_one_list && is_numbers() && !(is_whole_drawing && n > 1) {
        Form::Columns
    } else {
        Form::Drawing
    }
}

fn read_as_text(reader: &Reader, text: &str) -> Reading {
    let start = text.trim_start_matches(is_space);
    let form = form_of(reader, text);
    if form != Form::Object && start.starts_with(OPENING) && nesting(text) != 0 {
        return Err(Malformed.because(format!(
            "{}: these brackets don't pair up, so this is not a position; was it cut short?",
            reader.place_of(start)
        )));
    }
    match form {
        Form::Object => json::read_object(reader, text),
        Form::Fen => fen::read(reader, text),
        Form::Squares if reader.n() == 2 => read_pairs_of_two(reader, text),
        Form::Squares => read_squares(reader, text),
        Form::Columns => read_columns(reader, text),
        Form::Drawing => {
            drawing::read(reader, text).map_err(|refusal| explain(reader, text, refusal))
        }
    }
}

fn read_squares(reader: &Reader, text: &str) -> Reading {
    squares::read(reader, text, |_, item| reader.place_of(item))
}

/// On a 2×2 board, two numbers in brackets may be a square, a row or all the columns.
fn read_pairs_of_two(reader: &Reader, text: &str) -> Reading {
    let other = match groups(text).count() {
        _ if text.contains(char::is_alphabetic) => return read_squares(reader, text),
        1 if text.matches(OPENING).count() == 1 => columns::read(reader, text),
        2 => drawing::read(reader, text),
        _ => return read_squares(reader, text),
    };
    let is_written_as_pairs = text.contains(',') && !text.contains('{');
    match (read_squares(reader, text), other) {
        (Ok(mut pairs), Ok(mut other)) => {
            if is_written_as_pairs && !pairs.has_the_queens_of(&mut other) {
                return Err(Ambiguous.because(format!(
                    "{}: on a 2×2 board these may or may not be squares; send a drawing, or JSON \
                     that says \"queens\", \"columns\" or \"board\"",
                    reader.line_of(text)
                )));
            }
            Ok(other)
        }
        (pairs, Err(_)) if is_written_as_pairs => pairs,
        (_, other) => other,
    }
}

fn read_columns(reader: &Reader, text: &str) -> Reading {
    let line = reader.line_of(text.trim_start_matches(is_padding));
    if text.contains(OPENING) {
        let outside =
            groups(text).next().map_or(0, |list| words(text).count() - words(list).count());
        if outside > 0 {
            return Err(Malformed.because(format!(
                "{line}: something stands outside the brackets of the list; move it in or remove it"
            )));
        }
    }
    let found = columns::read(reader, text).map_err(|cause| cause.at(&line))?;
    let is_cell =
        |word| reader.alphabet.count(word) == Some(1) || cells::spelled(reader, word).is_some();
    if words(text).all(is_cell) && !text.contains(OPENING) {
        return Err(Ambiguous.because(format!(
            "{line}: {} may be one row of a drawing or a list of columns; send all {} rows, or \
             put the columns in brackets",
            quoted(text.trim()),
            reader.n()
        )));
    }
    Ok(found)
}

/// Gives a better reason if what failed as a drawing was never meant as one.
fn explain(reader: &Reader, text: &str, refusal: PositionError) -> PositionError {
    let is_board = |list: &&str| {
        let is_rows = symbols(list).count() == reader.area() && words(list).count() >= reader.n();
        let is_columns = words(list).count() == reader.n()
            && words(list).all(columns::is_item)
            && reader.alphabet.count(list).is_none();
        is_rows || is_columns
    };
    let mut lists = groups(text);
    let mut lines = text.split(LINE_ENDS).filter(|line| words(line).next().is_some());
    let second = match lists.next() {
        Some(first) => lists.next().filter(|_| is_board(&first)),
        None => lines.clone().nth(1).filter(|_| lines.clone().all(|line| is_board(&line))),
    };
    if let Some(second) = second.filter(is_board) {
        return another_board(reader.place_of(second));
    }
    let is_pair = |line: &str| words(line).count() == 2 && words(line).all(columns::is_item);
    if reader.n() > 2 && lines.clone().next().is_some() && lines.all(is_pair) {
        return Malformed.because(format!(
            "{}: two bare numbers could be a square either way round; write each as (row,column)",
            reader.line_of(text)
        ));
    }
    refusal
}
