//! Cuts a drawing into rows.

use crate::board::PositionError;
use crate::board::PositionErrorKind::Malformed;
use crate::board::notation::punctuation::{
    LINE_ENDS, groups, is_bar, is_punctuation, is_quote, is_space, lines, offset,
    starts_with_bracket, words,
};
use crate::board::notation::quoted;
use crate::board::notation::reader::Reader;

pub(super) enum Layout<'a> {
    /// A row on each line, perhaps among rules and labels.
    Lines(Vec<&'a str>),
    /// Rows in brackets or quotes, or between separators.
    Listed(Vec<&'a str>),
    /// All the cells in one run, as `curl -d @file` sends them.
    Flat(&'a str),
}

type Separator = fn(char) -> bool;

/// What is never found between the cells of a run, unless it is around every one.
const ROW_ENDS: [Separator; 2] = [is_quote, |one| one == '/'];

/// What MATLAB, MiniZinc and Java put between the rows in one pair of brackets.
const LIST_SEPARATORS: [Separator; 5] =
    [|one| one == ';', is_bar, |one| LINE_ENDS.contains(&one), |one| one == ',', is_space];

pub(super) fn split<'a>(reader: &Reader, text: &'a str) -> Result<Layout<'a>, PositionError> {
    if !starts_with_bracket(text) || has_bracketed_cells(reader, text) {
        let is_one_line = reader.n() > 1 && lines(text).nth(1).is_none();
        let listed = is_one_line.then(|| between_row_ends(reader, text)).flatten();
        return Ok(listed.map_or_else(|| Layout::Lines(lines(text).collect()), Layout::Listed));
    }
    let rows: Vec<&str> = groups(text).map(|group| &group[1..group.len() - 1]).collect();
    refuse_text_between(reader, text, &rows)?;
    Ok(match rows[..] {
        [list] if reader.n() > 1 => {
            let mut cuts = LIST_SEPARATORS.into_iter().map(|separator| pieces(list, separator));
            let mut into_n = || cuts.find(|rows| rows.clone().count() == reader.n());
            let rows = between_row_ends(reader, list).or_else(|| Some(into_n()?.collect()));
            rows.map_or(Layout::Flat(list), Layout::Listed)
        }
        _ => Layout::Listed(rows),
    })
}

/// As in `[ ][Q][ ][ ]`.
fn has_bracketed_cells(reader: &Reader, text: &str) -> bool {
    let line = lines(text.trim_start()).next().unwrap_or_default();
    reader.n() > 1
        && groups(line).nth(1).is_some()
        && groups(line).all(|group| group.chars().count() == 3)
}

fn pieces(list: &str, separator: Separator) -> impl Iterator<Item = &str> + Clone {
    list.split(separator).filter(|piece| !piece.chars().all(is_punctuation))
}

fn between_row_ends<'a>(reader: &Reader, list: &'a str) -> Option<Vec<&'a str>> {
    let is_cut = |rows: usize| rows > 1 && rows != reader.area();
    let has_slash_cells = reader.alphabet.has('/');
    let separators = ROW_ENDS.into_iter().filter(|is_end| !(has_slash_cells && is_end('/')));
    let mut cuts = separators.map(|separator| pieces(list, separator));
    cuts.find(|rows| is_cut(rows.clone().count())).map(Iterator::collect)
}

fn refuse_text_between(reader: &Reader, text: &str, rows: &[&str]) -> Result<(), PositionError> {
    let starts = rows.iter().map(|row| offset(text, row)).chain([text.len()]);
    let ends = [0].into_iter().chain(rows.iter().map(|row| offset(text, row) + row.len()));
    match ends.zip(starts).find_map(|(end, start)| words(&text[end..start]).next()) {
        None => Ok(()),
        Some(stray) => Err(Malformed.because(format!(
            "{}: {} stands outside the brackets; move it in or remove it",
            reader.place_of(stray),
            quoted(stray)
        ))),
    }
}
