//! Splits one row of a drawing into cells.

use super::alphabet::Mark;
use super::punctuation::{
    OPENING, is_bar, is_bracket, is_padding, is_quote, is_separator, is_space,
};
use super::reader::Reader;

/// What can only be seen from all the rows together.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// Cells are words such as `1.0` or `True`, which would otherwise be several cells or none.
    pub spelled: bool,
    /// A bar at the end of a row has a blank cell beyond it, and is not a frame.
    pub open_sided: bool,
}

pub(super) struct Row {
    pub marks: Vec<Mark>,
    /// Some field has several cells, so the separators don't mark off cells, blank or not.
    pub is_grouped: bool,
}

impl Row {
    /// How many cells are not blank.
    pub fn written(&self) -> usize {
        self.marks.iter().filter(|&&mark| mark != Mark::Blank).count()
    }
}

/// Fails with the text from the first character that is no cell.
pub(super) fn split<'a>(reader: &Reader, style: Style, text: &'a str) -> Result<Row, &'a str> {
    let mut row = Row { marks: Vec::new(), is_grouped: false };
    for field in fields(reader.n(), style, text) {
        let before = row.marks.len();
        // A comma within a field of spelled cells is a decimal one.
        for word in field.split(|one| is_separator(one) && !(style.spelled && one == ',')) {
            if let Some(mark) = style.spelled.then(|| spelled(reader, word)).flatten() {
                row.marks.push(mark);
                continue;
            }
            for (at, character) in word.char_indices().filter(|&(_, one)| one != ',') {
                let (mark, cells) = reader.alphabet.run(character).ok_or(&word[at..])?;
                row.marks.extend(std::iter::repeat_n(mark, cells));
            }
        }
        match row.marks.len() - before {
            0 => row.marks.push(Mark::Blank),
            cells => row.is_grouped |= cells > 1,
        }
    }
    Ok(row)
}

/// The cell that a float or a Boolean stands for.
pub(super) fn spelled(reader: &Reader, word: &str) -> Option<Mark> {
    if word.eq_ignore_ascii_case("true") {
        return Some(Mark::Queen);
    } else if word.eq_ignore_ascii_case("false") {
        return Some(Mark::Empty);
    }
    let [digit @ (b'0' | b'1'), b'.' | b',', fraction @ ..] = word.as_bytes() else { return None };
    let zeros = fraction.strip_suffix(b"e+00").unwrap_or(fraction);
    zeros.iter().all(|&zero| zero == b'0').then(|| reader.alphabet.mark(char::from(*digit)))?
}

/// The pieces of a row that each hold a cell, several cells or a blank.
fn fields(n: usize, style: Style, row: &str) -> impl Iterator<Item = &str> {
    const SEPARATORS: [fn(char) -> bool; 4] =
        [|one| one == ';', is_bar, |one| one == ',', |one| one == '\t'];
    let mut row = row.trim_matches(is_padding);
    if !style.open_sided && row.contains(is_bar) {
        row = row.trim_matches(is_space);
        row = row.strip_prefix(is_bar).unwrap_or(row);
        row = row.strip_suffix(is_bar).unwrap_or(row);
    }
    let counts = SEPARATORS.map(|is_it| row.matches(is_it).count());
    let one_for_each_cell = counts.iter().position(|&count| count > 0 && count + 1 >= n);
    let separator = one_for_each_cell.or(counts.iter().position(|&count| count > 0));

    // In `[ ][Q]` and `' ' 'Q'`, every other piece is within a pair.
    let is_paired = |is_edge: fn(char) -> bool| {
        let between = || row.split(is_edge).step_by(2);
        row.matches(is_edge).count() == 2 * n && between().all(|gap| gap.chars().all(is_space))
    };
    let (is_edge, skip, step, most): (fn(char) -> bool, _, _, _) = match separator {
        _ if row.starts_with(OPENING) && is_paired(is_bracket) => (is_bracket, 1, 2, n),
        None if row.starts_with(is_quote) && is_paired(is_quote) => (is_quote, 1, 2, n),
        Some(index) => (SEPARATORS[index], 0, 1, usize::MAX),
        None => (|_| false, 0, 1, 1),
    };
    row.split(is_edge).skip(skip).step_by(step).take(most)
}
