//! Random boards with text around them that could change them.

use super::dice::Dice;
use super::drawn;
use super::random::{for_every_seed, may_refuse};
use super::replies::algebraic;
use super::written::{self, Written};
use crate::board::{Base, Notation, Position, Size, Square};

/// Each means that the squares after it are blocked.
const WALLS: [&str; 14] = [
    "walls:",
    "blocked =",
    "Blocked squares are",
    "no queen may stand on",
    "Casillas bloqueadas:",
    "cases interdites :",
    "Gesperrte Felder:",
    "Запрещённые клетки:",
    "障碍：",
    "禁止的格子是",
    "막힌 칸:",
    "خانات محظورة:",
    "🚫",
    "X:",
];

/// Each means that the pairs after it put the column first. Those that are plain must be obeyed.
const PLAIN_AXES: [&str; 4] = ["(column, row)", "col,row", "Queens (col, row):", "Column\tRow"];
const OTHER_AXES: [&str; 6] = [
    "x,y",
    "Spalte, Zeile",
    "(столбец, строка)",
    "列，行",
    "across and then down",
    "format: [column, row], from 0",
];

const HARMLESS: [&str; 8] = [
    "Solution 1:",
    "Lösung Nr. 3",
    "Решение",
    "第3个解：",
    "해답",
    "Here is what I have so far.",
    "Done in 0.02 seconds",
    "✅ saved",
];

fn any_board(dice: &mut Dice, size: Size) -> Written {
    match dice.below(5) {
        0 | 1 => drawn::draw(dice, size, None),
        2 => written::columns(dice, size),
        3 => written::squares(dice, size),
        _ => written::fen(dice, size),
    }
}

/// On smaller boards, nearly any word is as long as a row.
fn at_least_4(size: Size) -> Size {
    size.max(super::size(4))
}

fn beside(dice: &mut Dice, board: &str, more: &str) -> String {
    let gap = dice.pick(&["\n", "\n\n", "\r\n"]);
    if dice.one_in(2) { [board, gap, more].concat() } else { [more, gap, board].concat() }
}

/// Complains unless the text is refused, or read as `meant`.
fn misread(notation: Notation, text: &str, meant: Option<&Position>, size: Size) -> Option<String> {
    let position = notation.read_str(size, text).ok()?;
    (Some(&position) != meant).then(|| format!("{text:?} was misread"))
}

fn listed(dice: &mut Dice, squares: &[Square], size: Size, base: Option<Base>) -> String {
    let (n, first) = (size.get(), base.map_or(0, |base| base as u32));
    let style = dice.below(if n <= 26 { 6 } else { 4 });
    let name = |square: &Square| {
        let (row, column) = (square.row + first, square.column + first);
        match style {
            0 => format!("({row}, {column})"),
            1 => format!("[{row},{column}]"),
            2 => format!("（{row}，{column}）"),
            3 => format!("{row}:{column}"),
            _ => algebraic(*square, n),
        }
    };
    Vec::from_iter(squares.iter().map(name)).join(dice.pick(&[" ", ", ", " and "]))
}

fn free_squares(dice: &mut Dice, position: &Position) -> Vec<Square> {
    let n = position.size().get();
    let count = 1 + dice.below(3);
    let squares = (0..count).map(|_| Square::new(dice.below(n) as u32, dice.below(n) as u32));
    squares
        .filter(|it| !position.queens().contains(it) && !position.blocked().contains(it))
        .collect()
}

#[test]
fn words_that_name_no_square_never_change_a_position() {
    for_every_seed(|dice, size| {
        let mut written = any_board(dice, at_least_4(size));
        let remark = dice.pick(&HARMLESS);
        written.text = beside(dice, &written.text, remark);
        written.has_title = true;
        match written.read() {
            Ok(position) if position == written.position => None,
            Err(refusal) if may_refuse(&written, &refusal.to_string()) => None,
            reading => Some(format!("{:?} gave {reading:?}", written.text)),
        }
    });
}

#[test]
fn squares_beside_a_board_are_never_dropped() {
    for_every_seed(|dice, size| {
        let size = at_least_4(size);
        let Written { position, notation, text, .. } = any_board(dice, size);
        let strays = Some(free_squares(dice, &position)).filter(|strays| !strays.is_empty())?;
        let (label, end) = (dice.pick(&WALLS), dice.pick(&["", ".", " (see above)"]));
        let more = format!("{label} {}{end}", listed(dice, &strays, size, notation.base));
        let meant =
            Position::new(size, position.queens().to_vec(), [position.blocked(), &strays].concat());
        // By the rules, whatever makes a solution is queens.
        let both = Position::new(size, [position.queens(), &strays].concat(), Vec::new()).unwrap();
        misread(notation, &beside(dice, &text, &more), meant.ok().as_ref(), size)
            .filter(|_| !crate::check(&both).solved)
    });
}

#[test]
fn blocked_squares_never_become_queens() {
    for_every_seed(|dice, size| {
        let size = at_least_4(size);
        let walls = free_squares(dice, &Position::empty(size));
        let cell = |row, column| u8::from(walls.contains(&Square::new(row, column)));
        let sides = || 0..size.get() as u32;
        let matrix = Vec::from_iter(
            sides().map(|row| Vec::from_iter(sides().map(|column| cell(row, column)))),
        );
        let data =
            if dice.one_in(3) { format!("{matrix:?}") } else { listed(dice, &walls, size, None) };
        let text = [dice.pick(&WALLS), dice.pick(&[" ", "\n", "\n\n"]), &data].concat();
        misread(Notation::default(), &text, Position::new(size, vec![], walls).ok().as_ref(), size)
    });
}

#[test]
fn a_second_board_is_never_dropped() {
    for_every_seed(|dice, size| {
        let size = at_least_4(size);
        // Squares that follow squares are more of the same board, so the second is never those.
        let first = any_board(dice, size);
        let second = match dice.below(4) {
            0 => written::columns(dice, size),
            1 => written::fen(dice, size),
            _ => drawn::draw(dice, size, None),
        };
        let differs = first.notation == second.notation
            && !second
                .position
                .queens()
                .iter()
                .all(|queen| first.position.queens().contains(queen))
            && !first.position.queens().is_empty()
            && !second.has_blank_cells;
        let lead = dice.pick(&["Solution 2:\n", "But I meant ", "Или так:\n", "或者 ", "\nor\n"]);
        let text = format!("{}\n{lead}{}", first.text, second.text);
        misread(first.notation, &text, None, size).filter(|_| differs)
    });
}

#[test]
fn swapped_axes_are_obeyed_or_refused() {
    for_every_seed(|dice, size| {
        let size = at_least_4(size);
        let position = dice.queens_by_row(size);
        let is_plain = position.queens().len() == size.get() || dice.one_in(2);
        let header = dice.pick(if is_plain { &PLAIN_AXES[..] } else { &OTHER_AXES });
        let pair = dice.pick(&["(C, R)", "C,R", "C R", "[C,R]"]);
        let line = |queen: &Square| {
            pair.replace('C', &queen.column.to_string()).replace('R', &queen.row.to_string())
        };
        let text =
            format!("{header}\n{}", Vec::from_iter(position.queens().iter().map(line)).join("\n"));
        let reading = Notation::default().read_str(size, &text);
        let is_obeyed = reading.as_ref() == Ok(&position);
        match is_plain && !position.is_empty() {
            true => (!is_obeyed).then(|| format!("{text:?} was not obeyed")),
            false => misread(Notation::default(), &text, Some(&position), size),
        }
    });
}
