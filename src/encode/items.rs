//! Writes the items of a page. This is the hot loop of a listing, so a board is put together from
//! ready-made pieces, one for each row.

use std::marker::PhantomData;

use serde::Serialize;

use super::format::{BoardStyle, Format, Punctuation};
use crate::board::notation::draw;
use crate::board::{Size, Square};

/// Longer than any row's piece. Copying a fixed length is much quicker than an exact one.
const PIECE: usize = 48;

pub trait Writer: Send + Sync + 'static {
    type Item: ?Sized;

    fn write(&self, item: &Self::Item, is_first: bool, out: &mut Vec<u8>);
}

pub struct BoardWriter {
    /// What opens a page's first board and a later one, and what closes each.
    first: Piece,
    later: Piece,
    end: Piece,
    /// For each column: a row with its queen there, and the separator after it.
    rows: Vec<Piece>,
}

pub struct JsonWriter<T>(Punctuation, PhantomData<fn(&T)>);

struct Piece {
    padded: [u8; PIECE],
    len: usize,
}

impl Piece {
    fn new(text: &str) -> Self {
        let mut padded = [0; PIECE];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Self { padded, len: text.len() }
    }

    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        out.extend_from_slice(&self.padded);
        out.truncate(end);
    }
}

impl BoardWriter {
    pub fn new(format: Format, style: BoardStyle, size: Size) -> Self {
        let Punctuation { between_items, after_item, around_board, around_row, between_rows } =
            format.punctuation(style);
        let drawn = draw(size, (0..size.get() as u32).map(|line| Square::new(line, line)));
        let rows = drawn.iter().enumerate().map(|(column, row)| match style {
            BoardStyle::Rows => format!("{around_row}{row}{around_row}{between_rows}"),
            BoardStyle::Columns => format!("{column}{between_rows}"),
        });
        let [open, close] = around_board;
        Self {
            first: Piece::new(open),
            later: Piece::new(&format!("{between_items}{open}")),
            end: Piece::new(&format!("{close}{after_item}")),
            rows: rows.map(|row| Piece::new(&row)).collect(),
        }
    }
}

impl Writer for BoardWriter {
    type Item = [u8];

    fn write(&self, columns: &[u8], is_first: bool, out: &mut Vec<u8>) {
        if is_first { &self.first } else { &self.later }.write(out);
        for &column in columns {
            self.rows[usize::from(column)].write(out);
        }
        out.pop();
        self.end.write(out);
    }
}

impl<T> JsonWriter<T> {
    pub fn new(format: Format) -> Self {
        Self(format.punctuation(BoardStyle::Columns), PhantomData)
    }
}

impl<T: Serialize + 'static> Writer for JsonWriter<T> {
    type Item = T;

    fn write(&self, item: &T, is_first: bool, out: &mut Vec<u8>) {
        if !is_first {
            out.extend_from_slice(self.0.between_items.as_bytes());
        }
        serde_json::to_writer(&mut *out, item).expect("a vector takes any write");
        out.extend_from_slice(self.0.after_item.as_bytes());
    }
}
