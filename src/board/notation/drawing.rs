//! A board drawn as text, a character for each square.

use super::{Found, quoted};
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

/// Reads n lines of n cells, or one line of n² as `curl -d @file` sends them.
pub(super) fn read(text: &str, found: &mut Found) -> Result<(), PositionError> {
    let n = found.size.get();
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = (1..).zip(lines).filter(|(_, line)| !line.chars().all(is_separator));
    let one_line = lines.clone().nth(1).is_none();
    let mut pen = Pen::new(found);
    for (number, line) in lines {
        let cells = pen
            .cells(line)
            .map_err(|cause| Malformed.because(format!("line {number}, {cause}")))?;
        if cells != n && !(one_line && cells == n.saturating_mul(n)) {
            return Err(
                WrongSize.because(format!("line {number} has {cells} cells, but a row has {n}"))
            );
        }
    }
    pen.finish()
}

/// Fills a board cell by cell, in reading order.
pub(super) struct Pen<'a> {
    found: &'a mut Found,
    cells: usize,
}

impl<'a> Pen<'a> {
    pub fn new(found: &'a mut Found) -> Self {
        Self { found, cells: 0 }
    }

    /// Takes the cells in `text`, and returns how many they were.
    pub fn cells(&mut self, text: &str) -> Result<usize, PositionError> {
        let (before, n) = (self.cells, self.found.size.get());
        for (place, cell) in (1..).zip(text.chars()).filter(|&(_, cell)| !is_separator(cell)) {
            let squares = match cell {
                'Q' | 'q' | '1' | '♛' | '♕' => Some(&mut self.found.queens),
                'X' | 'x' => Some(&mut self.found.blocked),
                '.' | '_' | '-' | '0' => None,
                _ => {
                    return Err(
                        Malformed.because(format!("character {place}: {}", explain(cell, text)))
                    );
                }
            };
            // Cells past the last row are only counted, for the message that `finish` gives.
            if let Some(squares) = squares.filter(|_| self.cells / n < n) {
                squares.push(Square::new((self.cells / n) as u32, (self.cells % n) as u32));
            }
            self.cells += 1;
        }
        Ok(self.cells - before)
    }

    pub fn finish(self) -> Result<(), PositionError> {
        let n = self.found.size.get();
        match self.cells / n {
            rows if rows == n => Ok(()),
            rows => Err(WrongSize.because(format!("the board has {rows} rows, but n is {n}"))),
        }
    }
}

/// Variation selectors are among these because emoji keyboards put one after ♛.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '\u{fe0e}' | '\u{fe0f}')
}

fn explain(cell: char, line: &str) -> String {
    let advice = match cell {
        '#' => "it means empty to some and blocked to others, so write . or X",
        '2'..='9' => "to give each row's column, send a JSON array such as [1,3,0,2]",
        _ if line.contains('=') => "parameters such as queens= belong in the URL",
        _ => "write Q for a queen, . for an empty square and X for a blocked one",
    };
    format!("{} is not a cell; {advice}", quoted(cell.encode_utf8(&mut [0; 4])))
}
