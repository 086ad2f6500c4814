//! Random positions in random styles, whole and damaged.

use super::dice::Dice;
use super::drawn::{self, Damage};
use super::written::{self, Written};
use crate::board::PositionErrorKind::Blank;
use crate::board::Size;
use crate::board::notation::Mark;

/// `READER_CASES` asks for another number.
const CASES: u64 = 5_000;

/// On a smaller board, what is left of a damaged row is often a number or a list.
const SMALLEST_DAMAGED: Size = Size::new(3).unwrap();

/// Runs `check` on every seed, and shows the shortest texts that it complains of.
pub fn for_every_seed(check: impl Fn(&mut Dice, Size) -> Option<String>) {
    let cases = std::env::var("READER_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    let complaint = |seed| {
        let mut dice = Dice(fastrand::Rng::with_seed(seed));
        let size = dice.size();
        check(&mut dice, size).map(|complaint| format!("seed {seed}, n = {size}: {complaint}"))
    };
    let mut complaints: Vec<String> = (0..cases).filter_map(complaint).collect();
    let count = complaints.len();
    complaints.sort_by_key(String::len);
    complaints.truncate(10);
    assert!(count == 0, "{count} of {cases} cases failed:\n{}", complaints.join("\n"));
}

fn reads_back(write: impl Fn(&mut Dice, Size) -> Written) {
    for_every_seed(|dice, size| {
        let written = write(dice, size).surrounded(dice);
        match written.read() {
            Ok(position) if position == written.position => None,
            Ok(_) => Some(format!("{:?} was misread", written.text)),
            // Blank cells between tabs are all white space, which is refused on purpose.
            Err(refusal) if refusal.kind() == Blank && written.position.is_empty() => None,
            Err(refusal) if may_refuse(&written, &refusal.to_string()) => None,
            Err(refusal) => Some(format!("{:?} was refused: {refusal}", written.text)),
        }
    });
}

/// Whether the rules refuse a text that is well formed.
pub fn may_refuse(written: &Written, refusal: &str) -> bool {
    let position = &written.position;
    let n = position.size().get();
    let (queens, blocked) = (position.queens().len(), position.blocked().len());
    let is_x_unclear = (queens == 0 && blocked == n) || (blocked > 0 && queens + blocked == n * n);
    // On the smallest boards, nearly any line is a row.
    n <= 2
        || (is_x_unclear && refusal.contains("X could be"))
        || (written.has_title && !crate::check(position).solved && refusal.contains("not queens"))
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
        let written = drawn::draw(dice, size.max(SMALLEST_DAMAGED), Some(damage)).surrounded(dice);
        // If the first or the last row is empty, the doubled row may take its place, and the empty
        // one pass for a frame or a sheet's unused row.
        let position = &written.position;
        let last = position.size().get() as u32 - 1;
        let rows = || position.queens().iter().chain(position.blocked()).map(|square| square.row);
        let is_well_formed = damage == Damage::DoubledRow
            && [0, last].iter().any(|edge| rows().all(|row| row != *edge))
            && (written.has_blank_cells || position.queens().len() >= last as usize);
        misreading(&written).filter(|_| !is_well_formed)
    });
}

#[test]
fn a_stray_character_never_gives_another_position() {
    let strays: Vec<char> = "QX10.-abZ27*#=+/:,;|\"'[](){} \t\n".chars().collect();
    for_every_seed(|dice, size| {
        let mut written = drawn::draw(dice, size.max(SMALLEST_DAMAGED), None);
        let stray = dice.pick(&strays);
        // A cell can land in a blank one, and `b1` is a position.
        let is_cell = stray.is_alphanumeric() || Mark::of(stray, written.notation.cells).is_some();
        // A cut before the last cell of a full row leaves a blank cell, and the label `Q` or a title.
        let is_crowded = written.position.squares_named() >= written.position.size().get();
        let is_cut = "\n)]}=:".contains(stray) && (is_crowded || written.has_blank_cells);
        // `1.` is a queen too.
        let is_float = stray == '1' && written.text.contains('.');
        let may_be_well_formed = (written.has_blank_cells && is_cell) || is_cut || is_float;
        written.insert(stray, dice);
        misreading(&written.surrounded(dice)).filter(|_| !may_be_well_formed)
    });
}
