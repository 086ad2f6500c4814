//! Cuts one row into cells.

use std::fmt;

use crate::board::notation::alphabet::Mark;
use crate::board::notation::base::number;
use crate::board::notation::punctuation::{
    CLOSING, OPENING, is_bar, is_bracket, is_padding, is_quote, is_separator, is_space, words,
};
use crate::board::notation::reader::Reader;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// Each character is a cell.
    Characters,
    /// Each word is a cell, as `1.0` and `True` are.
    Words,
}

pub struct Row {
    pub marks: Vec<Mark>,
    /// Some field has parts, so the separators don't mark off cells, blank or not.
    pub is_grouped: bool,
}

impl Row {
    /// Fails with the text from the first character that is no cell.
    pub fn split<'a>(reader: &Reader, text: &'a str, spelling: Spelling) -> Result<Self, &'a str> {
        let mut row = Self { marks: Vec::new(), is_grouped: false };
        for field in fields(reader.n(), text) {
            let before = row.marks.len();
            match spelled(reader, field.trim_matches(is_separator)) {
                // This alone lets a decimal comma through.
                Some(mark) if spelling == Spelling::Words => row.marks.push(mark),
                _ => field
                    .split(is_separator)
                    .try_for_each(|word| row.push(reader, word, spelling))?,
            }
            row.is_grouped |= spelling == Spelling::Characters && field.contains([',', ';']);
            match row.marks.len() - before {
                0 => row.marks.push(Mark::Blank),
                cells => row.is_grouped |= cells > 1,
            }
        }
        Ok(row)
    }

    fn push<'a>(
        &mut self,
        reader: &Reader,
        word: &'a str,
        spelling: Spelling,
    ) -> Result<(), &'a str> {
        if let Some(mark) = (spelling == Spelling::Words).then(|| spelled(reader, word)).flatten() {
            self.marks.push(mark);
            return Ok(());
        }
        for (at, character) in word.char_indices() {
            let (mark, cells) = reader.alphabet.run(character).ok_or(&word[at..])?;
            self.marks.extend(std::iter::repeat_n(mark, cells));
        }
        Ok(())
    }

    /// How many cells are not blank.
    pub fn written(&self) -> usize {
        self.marks.iter().filter(|&&mark| mark != Mark::Blank).count()
    }

    /// For each blank, how many written cells come before it.
    pub fn blanks(&self) -> impl Iterator<Item = usize> {
        let places = self.marks.iter().enumerate().filter(|&(_, &mark)| mark == Mark::Blank);
        places.enumerate().map(|(earlier_blanks, (place, _))| place - earlier_blanks)
    }

    /// Drops the blanks of so many full rows of n, if they are only at the ends of rows, where
    /// they are a frame, or between all the cells, where they are a doubled separator.
    pub fn close_up(&mut self, n: usize, rows: usize) {
        let within_rows = self.blanks().filter(|before| before % n != 0).count();
        if self.written() == n.saturating_mul(rows) && [0, (n - 1) * rows].contains(&within_rows) {
            self.marks.retain(|&mark| mark != Mark::Blank);
        }
    }

    /// Whether it has so many cells, counting the blank ones.
    pub fn has_width(&self, cells: usize) -> bool {
        self.marks.len() == cells && (!self.is_grouped || self.written() == cells)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.marks.len(), self.blanks().count()) {
            (1, 0) => write!(f, "1 cell"),
            (cells, 0) => write!(f, "{cells} cells"),
            (cells, blank) if self.is_grouped => {
                write!(f, "{} cells and {blank} blank", cells - blank)
            }
            (cells, blank) => write!(f, "{cells} cells, {blank} of them blank"),
        }
    }
}

pub fn is_cell(reader: &Reader, word: &str) -> bool {
    reader.alphabet.count(word) == Some(1) || spelled(reader, word).is_some()
}

/// The cell that a float, with a decimal point or comma, or a Boolean stands for.
pub fn spelled(reader: &Reader, word: &str) -> Option<Mark> {
    match word.as_bytes() {
        [digit @ (b'0' | b'1'), b'.' | b'e' | b'E', ..] => {
            let is_whole = number(word) == Some(u128::from(digit - b'0'));
            reader.alphabet.mark(char::from(*digit)).filter(|_| is_whole)
        }
        [digit @ (b'0' | b'1'), b',', b'0'] | [digit @ (b'0' | b'1'), b',', b'0', b'0'] => {
            reader.alphabet.mark(char::from(*digit))
        }
        _ if word.eq_ignore_ascii_case("true") => Some(Mark::Queen),
        _ => word.eq_ignore_ascii_case("false").then_some(Mark::Empty),
    }
}

/// Whether these rows have floats or Booleans, and no `.` or `Q` to suggest that `1.` is two cells.
pub fn are_spelled(reader: &Reader, rows: &[&str]) -> bool {
    let all_words = || rows.iter().flat_map(|row| words(row));
    let mut between_semicolons = rows.iter().flat_map(|row| row.split(';'));
    let is_spelled = |word: &str| spelled(reader, word.trim()).is_some();
    let is_drawn = |word: &str| {
        let mark = word
            .chars()
            .next()
            .filter(|one| !one.is_ascii_digit())
            .and_then(|one| reader.alphabet.mark(one));
        matches!(mark, Some(Mark::Queen | Mark::Empty))
    };
    (all_words().any(is_spelled) || between_semicolons.any(is_spelled))
        && !all_words().any(is_drawn)
}

/// The pieces of a row that each hold a cell, several cells or a blank.
fn fields(n: usize, row: &str) -> impl Iterator<Item = &str> {
    type Separator = fn(char) -> bool;
    const SEPARATORS: [Separator; 4] =
        [|one| one == ';', is_bar, |one| one == ',', |one| one == '\t'];
    let mut row = row.trim_matches(is_padding);

    // In `[ ][Q]` and `' ' 'Q'`, every other piece is within a pair.
    let wraps_each_cell = |is_edge: &Separator| {
        row.starts_with(is_edge)
            && row.matches(is_edge).count() == 2 * n
            && row.split(is_edge).step_by(2).all(|between| between.chars().all(is_space))
    };
    if let Some(is_edge) = [is_bracket, is_quote].into_iter().find(wraps_each_cell) {
        return row.split(is_edge).skip(1).step_by(2).take(n);
    }
    row = row.strip_prefix(OPENING).and_then(|rest| rest.strip_suffix(CLOSING)).unwrap_or(row);

    // Of several separators, the one that there is enough of marks off the cells.
    let counts = SEPARATORS.map(|separator| row.matches(separator).count());
    let with_at_least = |least: usize| counts.iter().position(|&count| count >= least.max(1));
    let separator = SEPARATORS[with_at_least(n - 1).or(with_at_least(1)).unwrap_or(0)];
    let (from_the_first, every_one) = (0, 1);
    row.split(separator).skip(from_the_first).step_by(every_one).take(usize::MAX)
}
