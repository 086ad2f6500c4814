//! Reads a list of boards of any length, a stretch at a time.

mod brackets;
mod claims;
mod cutter;
mod lines;
mod shelf;
mod units;

use std::io::Read;

use cutter::Cutter;
use shelf::{Shelf, Sink};

use super::reader::Place;
use super::reading::Notation;
use super::text::{decoding, folded};
use crate::board::PositionErrorKind::{Encoding, Malformed};
use crate::board::{PositionError, Size};

const STRETCH: usize = 64 << 10;

/// What may be left over from a stretch: far more than two of the largest boards.
const LONGEST_BOARD: usize = 256 << 10;

impl Notation {
    /// Gives `sink` each board, or what is wrong with it. Fails if `input` can't be cut into boards.
    pub(crate) fn read_boards(
        self,
        size: Size,
        input: impl Read,
        sink: Sink,
    ) -> Result<(), PositionError> {
        let (mut input, mut cutter) = (decoding(input), Cutter::new(Shelf::new(self, sink)));
        let (mut bytes, mut text, mut lines_before) = (Vec::new(), String::new(), 0);
        loop {
            let read = input.by_ref().take(STRETCH as u64).read_to_end(&mut bytes);
            let is_last = read
                .map_err(|error| Encoding.because(format!("it can't be read: {error}")))?
                < STRETCH;
            // No token goes on past either.
            let after =
                |ends: &[u8]| bytes.iter().rposition(|byte| ends.contains(byte)).map(|at| at + 1);
            let whole = if is_last {
                bytes.len()
            } else {
                after(b"\n").or_else(|| after(b"])}\r")).unwrap_or(0)
            };
            text.extend(without_colours(&folded(
                &String::from_utf8_lossy(&bytes[..whole]),
                self.cells,
            )));
            bytes.drain(..whole);

            let used = self.on(size, &text, |reader, tokens| {
                cutter.cut(reader, &tokens.body, is_last).map_err(|fault| {
                    let Place::Line(at) = fault.place else { return fault };
                    fault.told(&format!(
                        "line {}",
                        1 + lines_before + line_ends(&reader.source[..at])
                    ))
                })
            });
            let used = used.map_err(|fault| fault.kind.because(fault.cause))?;
            lines_before += line_ends(&text[..used]);
            text.drain(..used);
            if is_last {
                return cutter.shelf.close(size);
            } else if bytes.len() + text.len() > LONGEST_BOARD {
                let cause = format!(
                    "line {}: what starts here is too long to be a board",
                    1 + lines_before
                );
                return Err(Malformed.because(cause));
            }
        }
    }
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// What stands between the escapes that colour a terminal.
fn without_colours(text: &str) -> impl Iterator<Item = &str> {
    text.split('\u{1b}').enumerate().map(|(index, piece)| {
        let codes = piece.strip_prefix('[').filter(|_| index > 0);
        let rest =
            codes.map(|it| it.trim_start_matches(|one: char| one.is_ascii_digit() || one == ';'));
        rest.and_then(|rest| rest.strip_prefix('m')).unwrap_or(piece)
    })
}
