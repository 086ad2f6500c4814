//! Splits a drawing into its rows, and leaves out the rules and headers among them.

use super::labels::is_header;
use super::lines::{Stroke, stroke};
use super::punctuation::{
    LINE_ENDS, OPENING, groups, is_bar, is_dash, is_padding, is_punctuation, is_quote, is_space,
    offset, symbols, words,
};
use super::quoted;
use super::reader::Reader;
use crate::board::PositionError;
use crate::board::PositionErrorKind::{Malformed, WrongSize};

pub(super) enum Layout<'a> {
    Rows(Vec<&'a str>),
    /// All the cells in one run, as `curl -d @file` sends them.
    Flat(&'a str),
}

pub(super) fn split<'a>(reader: &Reader, text: &'a str) -> Result<Layout<'a>, PositionError> {
    if !text.trim_start_matches(is_space).starts_with(OPENING) || has_bracketed_cells(reader, text)
    {
        return match text.trim_matches(is_padding) {
            line if reader.n() > 1 && !line.contains(LINE_ENDS) => Ok(on_one_line(reader, line)),
            _ => by_line(reader, text),
        };
    }
    let rows = collect(reader, groups(text).map(|group| &group[1..group.len() - 1]))?;
    refuse_text_between(reader, text, &rows)?;
    Ok(match rows[..] {
        [list] if reader.n() > 1 => match in_one_list(reader, list) {
            Some(layout) => layout,
            None => by_line(reader, list)?,
        },
        _ => Layout::Rows(rows),
    })
}

/// As in `[ ][Q][ ][ ]`.
fn has_bracketed_cells(reader: &Reader, text: &str) -> bool {
    let line = text.trim_start().split(LINE_ENDS).next().unwrap_or_default();
    groups(line).nth(1).is_some()
        && reader.n() > 1
        && groups(line).all(|group| group.chars().count() == 3)
}

/// Keeps no more rows than a few boards of this text's length could have.
fn collect<'a>(
    reader: &Reader,
    mut rows: impl Iterator<Item = &'a str>,
) -> Result<Vec<&'a str>, PositionError> {
    let most = 1_000 + 4 * reader.n().min(reader.source.len().isqrt());
    let kept: Vec<&str> = rows.by_ref().take(most).collect();
    let (count, n) = (kept.len() + rows.count(), reader.n());
    if count == kept.len() {
        Ok(kept)
    } else if count.is_multiple_of(n) && count > n && symbols(kept[0]).count() == n {
        Err(super::reader::another_board(reader.line_of(kept[n.min(most - 1)])))
    } else {
        let cells = symbols(kept[0]).count();
        Err(WrongSize.because(format!(
            "the board has {count} rows, the first of {cells} cells, but n is {n}"
        )))
    }
}

fn refuse_text_between(reader: &Reader, text: &str, rows: &[&str]) -> Result<(), PositionError> {
    let starts = rows.iter().map(|row| offset(text, row)).chain([text.len()]);
    let ends = [0].into_iter().chain(rows.iter().map(|row| offset(text, row) + row.len()));
    match ends.zip(starts).find_map(|(end, start)| words(&text[end..start]).next()) {
        None => Ok(()),
        Some(stray) => Err(Malformed.because(format!(
            "{}: {} stands outside the brackets of the rows; move it in or remove it",
            reader.place_of(stray),
            quoted(stray)
        ))),
    }
}

fn on_one_line<'a>(reader: &Reader, line: &'a str) -> Layout<'a> {
    let is_list = line.contains(|one| is_quote(one) || (one == '/' && !reader.alphabet.has(one)));
    is_list.then(|| in_one_list(reader, line)).flatten().unwrap_or(Layout::Flat(line))
}

/// Finds the separator that cuts `list` into n rows, or into single cells.
fn in_one_list<'a>(reader: &Reader, list: &'a str) -> Option<Layout<'a>> {
    const SEPARATORS: [fn(char) -> bool; 6] =
        [is_quote, |one| one == '/', |one| one == ';', is_bar, |one| one == ',', is_space];
    let pieces =
        |is_edge| list.split(is_edge).filter(|piece: &&str| !piece.chars().all(is_punctuation));
    if words(list).count() == reader.area()
        && !list.contains(|one| "/;\n\r".contains(one) || is_bar(one))
    {
        let rows = pieces(SEPARATORS[0]).count();
        if rows == 1 || rows == reader.area() {
            return Some(Layout::Flat(list));
        }
    }
    let present = SEPARATORS.into_iter().filter(|&is_edge| list.contains(is_edge));
    let is_wide = |piece: &str| symbols(piece).nth(1).is_some();
    let mut cutting =
        present.filter(|&is_edge| pieces(is_edge).nth(1).is_some() && pieces(is_edge).any(is_wide));
    let on_lines = list.trim().contains(LINE_ENDS);
    let is_edge = (cutting.clone().find(|&is_edge| pieces(is_edge).count() == reader.n()))
        .or_else(|| cutting.next().filter(|_| !on_lines))?;
    collect(reader, pieces(is_edge)).ok().map(Layout::Rows)
}

fn by_line<'a>(reader: &Reader, text: &'a str) -> Result<Layout<'a>, PositionError> {
    let n = reader.n();
    let is_row = |line: &&str| !matches!(stroke(reader, line), Some(Stroke::Gap | Stroke::Rule));
    let mut rows = collect(reader, text.split(LINE_ENDS).filter(is_row))?;

    let is_cells = |row: &str| reader.alphabet.count(row).is_some();
    // `0 1` is a row, unless the others are written in some other way.
    let is_binary =
        |row: &&&str| words(row).all(|word| word.bytes().all(|one| one == b'0' || one == b'1'));
    let binary_rows = rows.iter().filter(is_binary).filter(|row| symbols(row).count() == n);
    let has_spare_row = rows.len() > n
        && binary_rows.filter(|row| !is_header(n, row)).count() == 0
        && rows.iter().filter(|row| !is_cells(row) || !is_header(n, row)).count() >= n;
    let is_heading = |row: &&str| is_header(n, row) && (has_spare_row || !is_cells(row));
    let header = rows.iter().position(is_heading);
    if let Some(header) = header {
        if rows[..header].iter().all(|row| stroke(reader, row).is_some()) {
            rows.drain(..header);
        }
        rows.retain(|row| !is_heading(row));
    }
    if rows.len() == n + 1 && has_blank_table_header(reader, text) {
        rows.remove(0);
    }
    drop_blank_rows(reader, &mut rows);
    drop_dashed_rules(reader, &mut rows, header.is_some());
    Ok(match rows[..] {
        [line] if n > 1 => on_one_line(reader, line),
        _ => Layout::Rows(rows),
    })
}

/// A Markdown table has a header even if there is nothing to put in it.
fn has_blank_table_header(reader: &Reader, text: &str) -> bool {
    let lines = text.split(LINE_ENDS).map(|line| stroke(reader, line));
    let mut strokes = lines.filter(|&stroke| stroke != Some(Stroke::Gap));
    text.contains('|')
        && strokes.next() == Some(Some(Stroke::Blanks))
        && strokes.next() == Some(Some(Stroke::Rule))
        && strokes.all(|stroke| stroke != Some(Stroke::Rule))
}

/// Spreadsheets save unused rows as bare separators, which is also how they save an empty row of
/// the board. They go only if the board is whole without them and can't be one row too long.
fn drop_blank_rows(reader: &Reader, rows: &mut Vec<&str>) {
    let is_filled = |row: &&str| stroke(reader, row) != Some(Stroke::Blanks);
    let filled: Vec<&str> = rows.iter().copied().filter(is_filled).collect();
    let writes_every_cell = filled.iter().all(|row| symbols(row).count() >= reader.n());
    let is_one_piece = || {
        let from_first = rows.iter().skip_while(|row| !is_filled(row));
        from_first.take_while(|row| is_filled(row)).count() == reader.n()
    };
    let is_flat = matches!(filled[..], [line] if symbols(line).count() == reader.area());
    let is_whole = match writes_every_cell {
        true => filled.len() >= reader.n() || is_flat,
        false => filled.len() == reader.n() && is_one_piece() && filled.is_sorted_by(|a, b| a != b),
    };
    if is_whole {
        *rows = filled;
    }
}

/// About n dashes are a rule only if no row has a dash and they can't pass for one more row.
fn drop_dashed_rules(reader: &Reader, rows: &mut Vec<&str>, has_header: bool) {
    let (rules, others): (Vec<&str>, Vec<&str>) =
        rows.iter().partition(|row| stroke(reader, row) == Some(Stroke::Dashes));
    let Some(rule) = rules.first().filter(|_| others.len() >= reader.n()) else { return };
    let width = |line: &str| line.trim().chars().count();
    let is_unlike_a_row = has_header || rules.len() > 1 || width(rule) != width(others[0]);
    let has_its_character = |row: &&str| symbols(row).any(|one| rule.contains(one));
    let is_spaced_apart = others.iter().all(|row| words(row).nth(1).is_some())
        && rules.iter().all(|rule| words(rule).nth(1).is_none() && rule.contains(is_dash));
    if is_spaced_apart || (is_unlike_a_row && !others.iter().any(has_its_character)) {
        *rows = others;
    }
}
