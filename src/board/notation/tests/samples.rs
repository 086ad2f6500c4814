//! The boards in `tests/fixtures/boards`, in the styles of programs, spreadsheets and people.

use serde::Deserialize;

use super::size;
use crate::board::{Notation, Position, PositionError, Square};

#[derive(Deserialize)]
struct Sample<Outcome> {
    kind: String,
    n: u32,
    base: Option<String>,
    cells: Option<String>,
    text: String,
    #[serde(flatten)]
    outcome: Outcome,
}

impl<Outcome> Sample<Outcome> {
    fn read(&self, file: &[u8]) -> Result<Position, PositionError> {
        let base = self.base.as_ref().map(|base| base.parse().unwrap());
        let cells = self.cells.as_ref().map(|cells| cells.parse().unwrap());
        Notation { base, cells }.read(size(self.n), file)
    }
}

#[derive(Deserialize)]
struct Read {
    /// Rows of `Q`, `X` and `.`, joined by slashes.
    board: String,
}

#[derive(Deserialize)]
struct Refused {
    error: String,
    says: String,
}

fn squares_marked(mark: char, board: &str) -> Vec<Square> {
    let rows = (0..).zip(board.split('/'));
    let marked = rows.flat_map(|(row, cells)| {
        cells.match_indices(mark).map(move |(column, _)| Square::new(row, column as u32))
    });
    marked.collect()
}

/// The text as it is, and as Windows saves it.
fn saved(text: &str) -> [Vec<u8>; 4] {
    let windows = format!("\u{feff}{}", text.replace("\r\n", "\n").replace('\n', "\r\n"));
    let wide = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect();
    [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), windows.into()]
}

fn check_all<Outcome: for<'a> Deserialize<'a>>(
    samples: &str,
    is_right: impl Fn(&Outcome, &Result<Position, PositionError>) -> bool,
) {
    let samples: Vec<Sample<Outcome>> = serde_json::from_str(samples).unwrap();
    let faults = samples.iter().filter_map(|sample| {
        let mut readings = saved(&sample.text).into_iter().map(|file| sample.read(&file));
        let wrong = readings.find(|reading| !is_right(&sample.outcome, reading))?;
        Some(format!("{}: {wrong:?}\n", sample.kind))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_board_reads_the_same_however_it_was_typed_or_saved() {
    let samples = include_str!("../../../../tests/fixtures/boards/read.json");
    check_all(samples, |Read { board }, reading| {
        reading.as_ref().is_ok_and(|position| {
            position.queens() == squares_marked('Q', board)
                && position.blocked() == squares_marked('X', board)
        })
    });
}

#[test]
fn what_is_unclear_is_refused_with_its_cause_and_place() {
    let samples = include_str!("../../../../tests/fixtures/boards/refused.json");
    check_all(samples, |Refused { error, says }, reading| {
        reading.as_ref().is_err_and(|refusal| {
            format!("{:?}", refusal.kind()) == *error && refusal.to_string().contains(says)
        })
    });
}
