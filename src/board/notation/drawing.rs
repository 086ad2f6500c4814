//! A board drawn as text, a cell for each square.

use super::alphabet::Mark;
use super::cells::{self, Row, Style};
use super::labels::{self, Cut};
use super::punctuation::{is_bar, words};
use super::reader::{Found, Reader, Reading, another_board};
use super::rows::{self, Layout};
use crate::board::PositionErrorKind::{Malformed, WrongSize};
use crate::board::{PositionError, Size, Square};

/// The rows of a board with these queens on it.
pub fn draw(size: Size, queens: impl IntoIterator<Item = Square>) -> Vec<String> {
    let mut rows = vec![".".repeat(size.get()); size.get()];
    for Square { row, column } in queens {
        rows[row as usize].replace_range(column as usize..=column as usize, "Q");
    }
    rows
}

pub(super) fn read(reader: &Reader, text: &str) -> Reading {
    let mut rows = match rows::split(reader, text)? {
        Layout::Rows(rows) => rows,
        Layout::Flat(line) => return in_either_style(reader, &[line], read_flat),
    };
    // Labels can look like cells, so they are only looked for in what is unreadable with them.
    let mut reading = in_either_style(reader, &rows, read_rows);
    for cut in [labels::cut_left as Cut, labels::cut_right] {
        if reading.is_ok() {
            break;
        }
        // Only the first board's labels are in order.
        let is_repeated = rows.len() > reader.n() && rows.len().is_multiple_of(reader.n());
        let first_board = if is_repeated { &rows[..reader.n()] } else { &rows };
        let Some(stripped) = labels::strip(reader, first_board, cut) else { continue };
        if is_repeated
            && reader.n() > 2
            && stripped.is_ok()
            && labels::strip(reader, &rows, cut).is_some_and(|all| all.is_err())
        {
            return Err(another_board(reader.line_of(rows[reader.n()])));
        }
        if let Some(stripped) = labels::strip(reader, &rows, cut) {
            rows = stripped?;
            reading = in_either_style(reader, &rows, read_rows);
        }
    }
    reading
}

/// `1.0` is three cells if the rows come out right that way, and otherwise one.
fn in_either_style(
    reader: &Reader,
    rows: &[&str],
    read: fn(&Reader, Style, &[&str]) -> Reading,
) -> Reading {
    let open_sided = rows.iter().all(|row| row.matches(is_bar).count() + 1 == reader.n())
        && !rows.iter().all(|row| row.starts_with(is_bar) && row.ends_with(is_bar));
    read(reader, Style { spelled: false, open_sided }, rows).or_else(|refusal| {
        let is_spelled = |word: &str| cells::spelled(reader, word).is_some();
        let has_spelled_cells = |row: &&str| {
            (words(row).nth(1).is_some() || reader.n() == 1)
                && (words(row).any(is_spelled) || row.split(';').any(is_spelled))
        };
        match rows.iter().any(has_spelled_cells) {
            true => read(reader, Style { spelled: true, open_sided }, rows),
            false => Err(refusal),
        }
    })
}

fn split(reader: &Reader, style: Style, row: &str, all: &[&str]) -> Result<Row, PositionError> {
    cells::split(reader, style, row).map_err(|rest| {
        let stranger = rest.chars().next().unwrap_or_default();
        Malformed.because(reader.alphabet.explain(stranger, all)).at(reader.place_of(rest))
    })
}

fn wrong_width(reader: &Reader, text: &str, row: &Row) -> PositionError {
    let (n, written) = (reader.n(), row.written());
    let cells = match row.marks.len() {
        all if all == written || (row.is_grouped && written != n) => format!("{written} cells"),
        all => format!("{all} cells, {} of them blank", all - written),
    };
    let is_alone = reader.source.lines().any(|line| line.trim() == text.trim());
    let place = if is_alone {
        reader.line_of(text)
    } else {
        format!("the row at {}", reader.place_of(text))
    };
    WrongSize.because(format!("{place} has {cells}, but a row has {n}"))
}

fn read_flat(reader: &Reader, style: Style, lines: &[&str]) -> Reading {
    let (n, row) = (reader.n(), split(reader, style, lines[0], lines)?);
    let (mut found, mut cells) = (Found::default(), 0);
    let is_whole = row.written() == reader.area();
    for &mark in row.marks.iter().filter(|_| is_whole) {
        match mark {
            // Two separators meet where lines were joined.
            Mark::Blank if cells % n == 0 => {}
            Mark::Blank => break,
            _ => {
                found.put(mark, cells / n, cells % n);
                cells += 1;
            }
        }
    }
    match row.marks.len() {
        _ if cells == reader.area() => Ok(found),
        width if width == n || row.written() == n => Err(wrong_height(reader, 1)),
        _ => Err(wrong_width(reader, lines[0], &row)
            .advising(format!("send a line for each row, or all {} cells on one", reader.area()))),
    }
}

pub(super) fn wrong_height(reader: &Reader, rows: usize) -> PositionError {
    WrongSize.because(format!("the board has {rows} rows, but n is {}", reader.n()))
}

fn read_rows(reader: &Reader, style: Style, texts: &[&str]) -> Reading {
    let n = reader.n();
    let rows: Vec<Row> =
        texts.iter().map(|text| split(reader, style, text, texts)).collect::<Result<_, _>>()?;
    let squares = without_margins(n, texts, &rows)
        .map_err(|index| wrong_width(reader, texts[index], &rows[index]))?;
    match rows.len() {
        count if count == n => {}
        count if count > n && count.is_multiple_of(n) => {
            return Err(another_board(reader.line_of(texts[n])));
        }
        count if count > n => {
            let (first, last) = (reader.line_of(texts[0]), reader.line_of(texts[count - 1]));
            return Err(
                wrong_height(reader, count).advising(format!("they run from {first} to {last}"))
            );
        }
        count => return Err(wrong_height(reader, count)),
    }
    let mut found = Found::default();
    for (row, marks) in squares.iter().enumerate() {
        marks.iter().enumerate().for_each(|(column, &mark)| found.put(mark, row, column));
    }
    Ok(found)
}

/// Each row's n squares, or the index of the first row that doesn't fit.
///
/// A blank is a square unless every row has it and the board is whole without it.
fn without_margins(n: usize, texts: &[&str], rows: &[Row]) -> Result<Vec<Vec<Mark>>, usize> {
    let fits = |row: &Row| row.marks.len() == n && (row.written() == n || !row.is_grouped);
    let Some(misfit) = rows.iter().position(|row| !fits(row)) else {
        return Ok(rows.iter().map(|row| row.marks.clone()).collect());
    };
    if rows.iter().all(|row| row.written() == n) {
        let written =
            |row: &Row| row.marks.iter().copied().filter(|&mark| mark != Mark::Blank).collect();
        let model = blanks(n, texts[0], &rows[0]);
        let is_regular = texts.iter().zip(rows).enumerate().all(|(index, (text, row))| {
            let own = blanks(n, text, row);
            // A list needs no separator after its last row.
            own == model
                || (index + 1 == rows.len() && index > 0 && model.strip_suffix(&[n]) == Some(&own))
        });
        return if is_regular { Ok(rows.iter().map(written).collect()) } else { Err(misfit) };
    }
    let width = rows[0].marks.len();
    if width < n || rows.iter().any(|row| row.marks.len() != width || row.is_grouped) {
        let is_odd = |row: &Row| row.written() != n && !fits(row);
        return Err(rows.iter().position(is_odd).unwrap_or(misfit));
    }
    let is_used = |column: &usize| rows.iter().any(|row| row.marks[*column] != Mark::Blank);
    let used = (0..width).find(is_used).zip((0..width).rfind(is_used));
    // Only one stretch of n columns may hold all that is written.
    match used.map(|(first, last)| ((last + 1).saturating_sub(n), first.min(width - n))) {
        Some((start, latest)) if start == latest => {
            Ok(rows.iter().map(|row| row.marks[start..start + n].to_vec()).collect())
        }
        _ => Err(misfit),
    }
}

/// How many written cells come before each blank. Tabs at the ends are only white space.
fn blanks(n: usize, text: &str, row: &Row) -> Vec<usize> {
    let is_tabbed = !text.contains([',', ';']);
    let mut written = 0;
    let before_each = row.marks.iter().filter_map(|&mark| {
        written += usize::from(mark != Mark::Blank);
        (mark == Mark::Blank).then_some(written)
    });
    before_each.filter(|&before| !(is_tabbed && (before == 0 || before == n))).collect()
}
