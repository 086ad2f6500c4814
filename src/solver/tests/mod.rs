//! One suite for every back end that this CPU has, against the oracle and published values.

mod classic;
mod counting;
mod listing;
mod positions;
mod tallying;

use super::list::Batches;
use super::pace::finish;
use super::{Backend, SolutionSet};
use crate::board::{Position, Size};

fn empty(n: usize) -> Position {
    Position::empty(Size::new(n as u32).unwrap())
}

fn position(n: u32, queens: &str, blocked: &str) -> Position {
    Position::from_lists(Size::new(n).unwrap(), queens, "", blocked).unwrap()
}

fn set_of(position: &Position, unique: bool) -> SolutionSet {
    SolutionSet::of(position).unwrap().with_unique(unique)
}

fn list(set: &SolutionSet, start: &[u8], backend: Backend) -> Vec<Vec<u32>> {
    let mut found = Vec::new();
    for batch in Batches::new(set, start) {
        found.extend(finish(batch.solve(backend)).iter().map(widen));
    }
    found
}

fn widen(board: &[u8]) -> Vec<u32> {
    board.iter().copied().map(u32::from).collect()
}

/// Set by the script that runs this suite under an emulator, so that it can't test the wrong CPU.
#[test]
fn the_expected_back_ends_are_there() {
    let names: Vec<&str> = Backend::available().map(Backend::name).collect();
    assert_eq!(names.last(), Some(&"portable"));
    if let Ok(expected) = std::env::var("EXPECTED_BACK_ENDS") {
        assert_eq!(names.join(","), expected);
    }
}
