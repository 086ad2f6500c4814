//! Writes solutions. This is the hot loop of a listing. All solutions of one size take the same
//! number of bytes, so each is a copy of one blank that is then filled in.

use super::format::{BoardStyle, Format, Punctuation};
use super::items::Writer;
use crate::board::Size;

pub struct BoardWriter {
    style: BoardStyle,
    between_items: &'static str,
    /// A board without queens, or the columns in rising order, after `between_items`.
    blank: Vec<u8>,
    /// From the first cell or digit to the end of `blank`.
    filled_bytes: usize,
    /// From a drawn row to the next.
    row_bytes: usize,
    between_rows: u8,
}

impl BoardWriter {
    pub fn new(format: Format, style: BoardStyle, size: Size) -> Self {
        let Punctuation { between_items, after_item, around_board, around_row, between_rows } =
            format.punctuation(style);
        let (n, [open, close]) = (size.get(), around_board);
        let (quote, rows) = match style {
            BoardStyle::Rows => (around_row, vec![".".repeat(n); n]),
            BoardStyle::Columns => ("", (0..n).map(|column| column.to_string()).collect()),
        };
        let gap = format!("{quote}{between_rows}{quote}");
        let filled = format!("{}{quote}{close}{after_item}", rows.join(&gap));
        Self {
            style,
            between_items,
            blank: format!("{between_items}{open}{quote}{filled}").into_bytes(),
            filled_bytes: filled.len(),
            row_bytes: n + gap.len(),
            between_rows: between_rows as u8,
        }
    }

    fn place_queens(&self, columns: &[u8], rows: &mut [u8]) {
        for (row, &column) in columns.iter().enumerate() {
            rows[row * self.row_bytes + usize::from(column)] = b'Q';
        }
    }

    fn write_numbers(&self, columns: &[u8], list: &mut [u8]) {
        let mut at = 0;
        for (row, &column) in columns.iter().enumerate() {
            if row > 0 {
                list[at] = self.between_rows;
                at += 1;
            }
            // A zero for the tens is overwritten, which is quicker than a branch.
            list[at] = b'0' + column / 10;
            at += usize::from(column >= 10);
            list[at] = b'0' + column % 10;
            at += 1;
        }
    }
}

impl Writer for BoardWriter {
    type Item = [u8];

    fn write(&self, columns: &[u8], is_first: bool, out: &mut Vec<u8>) {
        let left_out = if is_first { self.between_items.len() } else { 0 };
        out.extend_from_slice(&self.blank[left_out..]);
        let start = out.len() - self.filled_bytes;
        match self.style {
            BoardStyle::Rows => self.place_queens(columns, &mut out[start..]),
            BoardStyle::Columns => self.write_numbers(columns, &mut out[start..]),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn every_size_is_written_as_json_would() {
        let mut random = fastrand::Rng::with_seed(8);
        for n in 1..=32 {
            let mut columns = Vec::from_iter(0..n);
            random.shuffle(&mut columns);
            let row = |&queen: &u8| {
                String::from_iter((0..n).map(|column| if column == queen { 'Q' } else { '.' }))
            };
            let rows = Value::from_iter(columns.iter().map(row));
            for (style, board) in [(BoardStyle::Rows, rows), (BoardStyle::Columns, json!(columns))]
            {
                let writer = BoardWriter::new(Format::Json, style, Size::new(n.into()).unwrap());
                let mut out = Vec::new();
                for is_first in [true, false] {
                    writer.write(&columns, is_first, &mut out);
                }
                assert_eq!(String::from_utf8(out).unwrap(), format!("{board},{board}"));
            }
        }
    }
}
