//! Random positions in random styles, whole and damaged.

use super::dice::Dice;
use super::drawn::{self, Damage};
use super::written::{self, Written};
use crate::board::Size;

const CASES: u64 = 5_000;

/// Runs `check` on every seed, and shows the shortest texts that it complains of.
fn for_every_seed(check: impl Fn(&mut Dice, Size) -> Option<String>) {
    let cases = std::env::var("READER_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    let complaint = |seed| {
        let mut dice = Dice(seed);
        let size = dice.size();
        check(&mut dice, size).map(|complaint| format!("seed {seed}, n = {size}: {complaint}"))
    };
    let mut complaints: Vec<String> = (0..cases).filter_map(complaint).collect();
    let count = complaints.len();
    complaints.sort_by_key(String::len);
    complaints.truncate(25);
    assert!(count == 0, "{count} of {cases} cases failed:\n{}", complaints.join("\n"));
}

fn reads_back(write: impl Fn(&mut Dice, Size) -> Written) {
    for_every_seed(|dice, size| {
        let written = write(dice, size).surrounded(dice);
        match written.read() {
            Ok(position) if position == written.position => None,
            Ok(_) => Some(format!("{:?} was misread", written.text)),
            Err(refusal) => Some(format!("{:?} was refused: {refusal}", written.text)),
        }
    });
}

fn misreading(written: &Written) -> Option<String> {
    let is_misread = written.read().is_ok_and(|position| position != written.position);
    is_misread.then(|| format!("{:?} was misread", written.text))
}

#[test]
fn drawings_read_back() {
    reads_back(|dice, size| drawn::draw(dice, size, None));
}

#[test]
fn columns_read_back() {
    reads_back(written::columns);
}

#[test]
fn squares_read_back() {
    reads_back(written::squares);
}

#[test]
fn fens_read_back() {
    reads_back(written::fen);
}

#[test]
fn a_dropped_cell_or_a_doubled_row_never_gives_another_position() {
    for_every_seed(|dice, size| {
        let damage = dice.pick(&[Damage::DroppedCell, Damage::DoubledRow]);
        let written = drawn::draw(dice, size, Some(damage)).surrounded(dice);
        // Without its one cell, a 1×1 drawing is a blank cell or an empty list: both are boards.
        misreading(&written).filter(|_| size.get() > 1 || damage == Damage::DoubledRow)
    });
}

#[test]
fn a_stray_character_never_gives_another_position() {
    let cells = ['Q', 'X', '1', '0', '.', '-'];
    let others: Vec<char> = "Zab27*#=+/:,;|\"'[](){} \t\n".chars().collect();
    for_every_seed(|dice, size| {
        let mut written = drawn::draw(dice, size, None);
        // A cell that lands in a blank one makes another well-formed board.
        let may_be_a_cell = !written.has_blank_cells && dice.one_in(3);
        let stray = dice.pick(if may_be_a_cell { &cells } else { &others });
        let at = written.text.floor_char_boundary(dice.below(written.text.len() + 1));
        written.text.insert(at, stray);
        misreading(&written.surrounded(dice))
    });
}
