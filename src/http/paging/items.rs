//! Writes boards and steps. This is the hot loop of a listing, so a board is put together from
//! ready-made pieces, one for each row.

use std::io::Write;

use crate::board::notation::draw;
use crate::board::{Size, Square};
use crate::engine::{Listing, Replay, Source};
use crate::http::format::Format;
use crate::solver::classic::Step;

/// Longer than any row's piece. Copying a fixed length is much quicker than an exact one.
const PIECE: usize = 48;

#[derive(Clone, Copy)]
pub enum BoardStyle {
    Rows,
    Columns,
}

/// A source whose items can be sent in pages.
pub trait Pageable: Source {
    fn write(item: &Self::Item, writer: &Writer, out: &mut Vec<u8>);

    /// The parameter that starts a page at the next item.
    fn resume_at(&self) -> String;
}

pub struct Writer {
    pub format: Format,
    /// `None` in a trace, where a solution is a step and not a board.
    style: Option<BoardStyle>,
    /// For each column: a row with its queen there, the separator after it, and their length.
    pieces: Vec<([u8; PIECE], usize)>,
}

impl Writer {
    pub fn of_steps(format: Format) -> Self {
        Self { format, style: None, pieces: Vec::new() }
    }

    pub fn of_boards(format: Format, style: BoardStyle, size: Size) -> Self {
        let rows = draw(size, (0..size.get() as u32).map(|line| Square::new(line, line)));
        let pieces = rows.iter().enumerate().map(|(column, row)| {
            let text = match (style, format) {
                (BoardStyle::Columns, _) => format!("{column},"),
                (BoardStyle::Rows, Format::Text) => format!("{row}\n"),
                (BoardStyle::Rows, _) => format!("\"{row}\","),
            };
            let mut piece = [0; PIECE];
            piece[..text.len()].copy_from_slice(text.as_bytes());
            (piece, text.len())
        });
        Self { format, style: Some(style), pieces: pieces.collect() }
    }

    /// What comes before the item with this index.
    pub fn separator(&self, index: usize) -> &'static [u8] {
        match (index, self.format, self.style) {
            (1.., Format::Json, _) => b",",
            (1.., Format::Text, Some(BoardStyle::Rows)) => b"\n",
            _ => b"",
        }
    }

    fn board(&self, columns: &[u8], out: &mut Vec<u8>) {
        if self.format != Format::Text {
            out.push(b'[');
        }
        for &column in columns {
            let (piece, len) = &self.pieces[usize::from(column)];
            let end = out.len() + len;
            out.extend_from_slice(piece);
            out.truncate(end);
        }
        out.pop();
        out.push(if self.format == Format::Text { b'\n' } else { b']' });
        self.end_line(out);
    }

    fn step(&self, step: &Step, out: &mut Vec<u8>) {
        let mut square =
            |op, row, column| write!(out, r#"{{"op":"{op}","row":{row},"column":{column}}}"#);
        let written = match *step {
            Step::Place { row, column } => square("place", row, column),
            Step::Reject { row, column } => square("reject", row, column),
            Step::Remove { row, column } => square("remove", row, column),
            Step::Solution(ref columns) => {
                write!(out, r#"{{"op":"solution","columns":[{}]}}"#, listed(columns))
            }
        };
        written.expect("a vector takes any write");
        self.end_line(out);
    }

    fn end_line(&self, out: &mut Vec<u8>) {
        if self.format == Format::Ndjson {
            out.push(b'\n');
        }
    }
}

fn listed(columns: &[u8]) -> String {
    columns.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

impl Pageable for Listing {
    fn write(columns: &[u8], writer: &Writer, out: &mut Vec<u8>) {
        writer.board(columns, out);
    }

    fn resume_at(&self) -> String {
        format!("after={}", listed(self.last().unwrap_or_default()))
    }
}

impl Pageable for Replay {
    fn write(step: &Step, writer: &Writer, out: &mut Vec<u8>) {
        match (step, writer.style) {
            (Step::Solution(columns), Some(_)) => writer.board(columns, out),
            _ => writer.step(step, out),
        }
    }

    fn resume_at(&self) -> String {
        format!("offset={}", self.offset())
    }
}
