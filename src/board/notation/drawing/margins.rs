//! Tells the blank cells of a board from the frame and the unused columns around it.

use super::Row;
use crate::board::notation::alphabet::Mark;
use crate::board::notation::punctuation::{is_bar, is_space};
use crate::board::notation::reader::Reader;

/// The rows without the bars that all of them start with or end with, or a wall on both sides.
pub(super) fn without_frame<'a>(reader: &Reader, rows: &[&'a str]) -> Vec<&'a str> {
    let n = reader.n();
    let within_walls = |row: &&'a str| {
        let is_wall = |one| matches!(one, '#' | '*' | '+') && !reader.alphabet.has(one);
        let cells = row.trim().strip_prefix(is_wall)?.strip_suffix(is_wall)?;
        (reader.alphabet.count(cells) == Some(n)).then_some(cells)
    };
    if let Some(rows) = rows.iter().map(within_walls).collect() {
        return rows;
    }
    type Strip = fn(&str) -> Option<&str>;
    const SIDES: [Strip; 2] = [
        |row| row.trim_start_matches(is_space).strip_prefix(is_bar),
        |row| row.trim_end_matches(is_space).strip_suffix(is_bar),
    ];
    // With just enough bars to part the cells, a bar at the end has a blank cell beyond it.
    if rows.iter().all(|row| row.matches(is_bar).count() + 1 == n) {
        return rows.to_vec();
    }
    SIDES.into_iter().fold(rows.to_vec(), |rows, strip| {
        rows.iter().map(|row| strip(row)).collect::<Option<_>>().unwrap_or(rows)
    })
}

/// Leaves each row with its n squares, or fails with the index of a row that doesn't fit.
///
/// A blank is a square unless every row has it and the board is whole without it.
pub(super) fn remove(n: usize, rows: &mut [Row], texts: &[&str]) -> Result<(), usize> {
    let Some(misfit) = rows.iter().position(|row| !row.has_width(n)) else { return Ok(()) };
    if rows.iter().all(|row| row.written() == n) {
        if !have_the_same_blanks(n, rows, texts) {
            return Err(misfit);
        }
        rows.iter_mut().for_each(|row| row.marks.retain(|&mark| mark != Mark::Blank));
        return Ok(());
    }
    let Some(start) = first_column(n, rows) else {
        // If the first row is whole, its blanks are a margin and the fault lies further down.
        let is_odd = |row: &Row| row.written() != n && !row.has_width(n);
        return Err(rows.iter().position(is_odd).unwrap_or(misfit));
    };
    rows.iter_mut().for_each(|row| row.marks = row.marks[start..start + n].to_vec());
    Ok(())
}

fn have_the_same_blanks(n: usize, rows: &[Row], texts: &[&str]) -> bool {
    let blanks = |index: usize| -> Vec<usize> {
        // At the ends of a full row, only a comma or semicolon like those within it adds a cell.
        let is_listed = texts[index].contains([',', ';']) && !rows[index].is_grouped;
        rows[index].blanks().filter(|before| is_listed || before % n != 0).collect()
    };
    let model = blanks(0);
    // A list needs no separator after its last row.
    let last = model.strip_suffix(&[n]).unwrap_or(&model);
    (1..rows.len()).all(|index| {
        let own = blanks(index);
        own == model || (index + 1 == rows.len() && own == last)
    })
}

/// Where the board starts in a wider table, if only one stretch of n columns holds all its cells.
fn first_column(n: usize, rows: &[Row]) -> Option<usize> {
    let width = rows.first()?.marks.len();
    if width < n || rows.iter().any(|row| row.marks.len() != width || row.is_grouped) {
        return None;
    }
    let is_used = |column: &usize| rows.iter().any(|row| row.marks[*column] != Mark::Blank);
    let (first, last) = ((0..width).find(is_used)?, (0..width).rfind(is_used)?);
    let (earliest, latest) = ((last + 1).saturating_sub(n), first.min(width - n));
    (earliest == latest).then_some(earliest)
}
