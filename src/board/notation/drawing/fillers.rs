//! Takes out the lines of a drawing that are not rows.
//!
//! A line that could be a row only goes if the board is whole without it, and wouldn't look the
//! same with a row too many.

use super::is_header;
use crate::board::notation::alphabet::Mark;
use crate::board::notation::punctuation::{is_bar, symbols, words};
use crate::board::notation::reader::Reader;
use crate::board::notation::strokes::{Stroke, stroke};

/// Returns whether there was a header.
pub(super) fn remove(reader: &Reader, lines: &mut Vec<&str>) -> bool {
    let mut written = lines.iter().filter(|line| words(line).next().is_some());
    if let (Some(&only), None) = (written.next(), written.next())
        && reader.alphabet.count(only) == Some(reader.area())
    {
        // All the cells are on this line, even if it looks like a rule.
        *lines = vec![only];
        return false;
    }
    remove_blank_table_header(reader, lines);
    lines.retain(|line| stroke(reader, line) != Some(Stroke::Gap));
    let has_header = remove_headers(reader, lines);
    remove_unused_rows(reader, lines);
    remove_dashed_rules(reader, lines, has_header);
    has_header
}

/// A Markdown table has a header even if there is nothing to put in it.
fn remove_blank_table_header(reader: &Reader, lines: &mut Vec<&str>) {
    let is_rule = |line: &&str| {
        !line.trim().is_empty()
            && matches!(stroke(reader, line), Some(Stroke::Gap | Stroke::Dashes))
    };
    if let [header, rule, rows @ ..] = &lines[..]
        && (stroke(reader, header) == Some(Stroke::Blanks) && header.contains(is_bar))
        && (is_rule(rule) && rule.contains(is_bar))
        && (rows.len() == reader.n() && !rows.iter().any(is_rule))
    {
        lines.drain(..2);
    }
}

fn remove_headers(reader: &Reader, lines: &mut Vec<&str>) -> bool {
    let before = lines.len();
    let is_cells = |line: &str| reader.alphabet.count(line).is_some();
    let is_plain_header = |line: &&str| is_header(reader, line) && !is_cells(line);
    if let Some(header) = lines.iter().position(is_plain_header) {
        if lines[..header].iter().all(|line| stroke(reader, line).is_some()) {
            lines.drain(..header);
        }
        lines.retain(|line| !is_plain_header(line));
    } else if let [header, rows @ ..] = &lines[..]
        && rows.len() == reader.n()
        && is_header(reader, header)
    {
        // `0 1` is a row, unless the other rows are labelled or don't write their cells as digits.
        let is_labelled = |row: &&str| words(row).count() > reader.n();
        let is_drawn = |one: char| {
            !one.is_ascii_digit()
                && matches!(reader.alphabet.mark(one), Some(Mark::Queen | Mark::Empty))
        };
        let is_unlike = |row: &&str| words(row).any(|word| word.chars().all(is_drawn));
        if rows.iter().all(is_labelled) || rows.iter().any(is_unlike) {
            lines.remove(0);
        }
    }
    lines.len() < before
}

/// Spreadsheets save unused rows as bare separators, as they do the empty rows of a board.
fn remove_unused_rows(reader: &Reader, lines: &mut Vec<&str>) {
    let n = reader.n();
    let is_used = |line: &&str| stroke(reader, line) != Some(Stroke::Blanks);
    let used: Vec<&str> = lines.iter().copied().filter(is_used).collect();
    if used.iter().all(|row| symbols(row).count() >= n) {
        if used.len() >= n {
            *lines = used;
        }
    } else if let Some(first) = lines.iter().position(is_used)
        && lines.iter().rposition(is_used) == Some(first + n - 1)
    {
        let has_twins = used.windows(2).any(|pair| pair[0].trim() == pair[1].trim());
        let may_have_doubled_row = lines.len() == n + 1 && (used.len() < n || has_twins);
        if !may_have_doubled_row {
            *lines = lines[first..first + n].to_vec();
        }
    }
}

/// `----` is a rule if the rows part their cells and it doesn't, or if they write no dashes and
/// it stands out from them.
fn remove_dashed_rules(reader: &Reader, lines: &mut Vec<&str>, has_header: bool) {
    let (rules, rows): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| stroke(reader, line) == Some(Stroke::Dashes));
    let Some(rule) = rules.first().filter(|_| rows.len() >= reader.n()) else { return };
    let only_rows = |are: fn(&&str) -> bool| rows.iter().all(are) && !rules.iter().any(are);
    let is_parted_otherwise =
        only_rows(|line| words(line).nth(1).is_some()) || only_rows(|line| line.contains(is_bar));

    let width = |line: &str| line.trim().chars().count();
    let stands_out = has_header || rules.len() > 1 || width(rule) != width(rows[0]);
    let pen = symbols(rule).next();
    let shares_its_pen = rows.iter().any(|row| symbols(row).any(|one| Some(one) == pen));
    if is_parted_otherwise || (stands_out && !shares_its_pen) {
        *lines = rows;
    }
}
