//! Draws positions in random mixes of styles, and damages the drawings.

use super::dice::Dice;
use super::written::Written;
use crate::board::notation::Notation;
use crate::board::{Size, Square};

/// A queen, an empty square, a blocked square if there is one, and the `cells` that they need.
const ALPHABETS: [(&str, &str, Option<&str>, Option<&str>); 17] = [
    ("Q", ".", Some("X"), None),
    ("q", "_", Some("x"), None),
    ("Q", "-", Some("X"), None),
    ("1", "0", Some("X"), None),
    ("1", "0", None, None),
    ("♛", "·", Some("X"), None),
    ("♕", "–", Some("x"), None),
    ("Q", " ", Some("X"), None),
    ("1", "", None, None),
    ("1.0", "0.0", None, None),
    ("1.", "0.", None, None),
    ("True", "False", None, None),
    ("*", ".", Some("#"), Some("*.#")),
    ("*", "", None, Some("*.")),
    ("X", "0", None, Some("X0")),
    ("#", "o", None, Some("#o")),
    ("Q", "*", None, Some("Q*")),
];

/// What comes before, between and after the rows, and around each.
const BRACKETS: [[&str; 5]; 9] = [
    ["[", ", ", "]", "[", "]"],
    ["[", "\n ", "]", "[", "]"],
    ["[\n  ", ",\n  ", ",\n]", "[", "]"],
    ["", "\n", "", "[", "]"],
    ["", "\n", "", "{ ", " }"],
    ["int board[N][N] = {", ",\n", "};", "{", "}"],
    ["board = (", ", ", ")", "(", ")"],
    ["array([", ",\n       ", "])", "[", "]"],
    ["[", ", ", "]", "'", "'"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    DroppedCell,
    DoubledRow,
}

pub fn draw(dice: &mut Dice, size: Size, damage: Option<Damage>) -> Written {
    let n = size.get();
    let (queen, empty, blocked, cells) = dice.pick(&ALPHABETS);
    let position = dice.position(size, blocked.is_some());
    let cell = |row, column| match Square::new(row, column) {
        square if position.queens().contains(&square) => queen,
        square if position.blocked().contains(&square) => blocked.unwrap(),
        _ => empty,
    };
    let mut rows: Vec<(usize, Vec<&str>)> = (0..n)
        .map(|row| (row, (0..n as u32).map(|column| cell(row as u32, column)).collect()))
        .collect();
    let (row, column) = (dice.below(n), dice.below(n));
    match damage {
        Some(Damage::DroppedCell) => drop(rows[row].1.remove(column)),
        Some(Damage::DoubledRow) => rows.insert(row, rows[row].clone()),
        None => {}
    }
    let is_blank = empty.trim().is_empty();
    let is_one_character = !is_blank && queen.chars().count() == 1;
    let text = match dice.one_in(3) {
        true => in_brackets(dice, n, &rows, is_one_character, is_blank),
        false => on_lines(dice, n, &rows, is_one_character, is_blank),
    };
    let notation = Notation { base: None, cells: cells.map(|cells| cells.parse().unwrap()) };
    let has_title = ["[N]", "abc", "ABC", "012"].iter().any(|word| text.contains(word));
    Written { position, notation, text, has_blank_cells: is_blank, has_title }
}

type Rows<'a> = [(usize, Vec<&'a str>)];

fn joined(cells: &[impl AsRef<str>], quote: &str, separator: &str) -> String {
    let quoted = cells.iter().map(|cell| format!("{quote}{}{quote}", cell.as_ref()));
    quoted.collect::<Vec<_>>().join(separator)
}

fn in_brackets(dice: &mut Dice, n: usize, rows: &Rows, may_touch: bool, is_blank: bool) -> String {
    let [start, between, end, open, close] = dice.pick(&BRACKETS[..8 + usize::from(may_touch)]);
    let (quote, separator) = match open {
        "'" => ("", dice.pick(&["", " "])),
        // Unquoted, one or two numbers in brackets are also a column or a square.
        _ if is_blank || n <= 2 => (dice.pick(&["'", "\""]), dice.pick(&[", ", " "])),
        _ => (dice.pick(&["", "", "'", "\""]), dice.pick(&[", ", ",", " "])),
    };
    let row =
        |(_, cells): &(_, Vec<&str>)| [open, &joined(cells, quote, separator), close].concat();
    [start, &rows.iter().map(row).collect::<Vec<_>>().join(between), end].concat()
}

fn on_lines(dice: &mut Dice, n: usize, rows: &Rows, may_touch: bool, is_blank: bool) -> String {
    let separators = ["|", " | ", " │ ", ",", ", ", ";", "\t", " ", " ", "  ", "", ""];
    let choices = if is_blank { 7 } else { 10 + 2 * usize::from(may_touch) };
    let separator = dice.pick(&separators[..choices]);
    let is_csv = separator.contains([',', ';', '\t']);
    // Below three, labels are too like cells to be told from them.
    let is_labelled = n >= 3 && dice.one_in(2);
    let has_digits =
        is_labelled || rows.iter().any(|(_, cells)| cells.contains(&"1") || cells.contains(&"#"));
    let quote = if is_csv && dice.one_in(3) { "\"" } else { "" };
    // A lone blank cell can only be seen in a frame, and `|1|` without one could be a number.
    let needs_frame = is_blank && (n == 1 || (!is_csv && has_digits));
    let is_framed = (!is_csv && dice.one_in(2)) || needs_frame;
    let (left, right) = match is_framed {
        true => dice.pick(&[("| ", " |"), ("|", "|"), ("║ ", " ║")]),
        false => ("", ""),
    };

    let label =
        dice.pick::<fn(usize, usize) -> usize>(&[|row, _| row, |row, _| row + 1, |row, n| n - row]);
    let has_left = is_labelled && !dice.one_in(4);
    let has_right = has_left && !is_csv && dice.one_in(3);
    let gap =
        if is_csv || (!is_framed && separator.contains(['|', '│'])) { separator } else { " " };
    let line = |label: String, cells: String| {
        let before = if has_left { format!("{label:>2}{gap}") } else { String::new() };
        let after = if has_right { format!("{gap}{label}") } else { String::new() };
        format!("{before}{left}{cells}{right}{after}")
    };
    let mut lines: Vec<String> = (rows.iter())
        .map(|(row, cells)| line(label(*row, n).to_string(), joined(cells, quote, separator)))
        .collect();

    let rule = dice.pick(&["+---", "----", "====", "────", "|:-:"]).repeat(n + 1);
    let rules = if is_csv { 0 } else { dice.below(4) };
    if rules == 1 {
        lines = lines.into_iter().flat_map(|line| [line, rule.clone()]).collect();
    }
    lines.extend((rules == 2).then(|| rule.clone()));
    lines.splice(..0, (rules > 0).then_some(rule));
    if is_labelled && !dice.one_in(4) {
        let names = header(dice, n, separator.is_empty());
        let header = line(String::new(), joined(&names, quote, separator));
        lines.extend((has_left && !is_csv && dice.one_in(3)).then(|| header.clone()));
        lines.insert(0, header);
    }
    lines.join("\n")
}

fn header(dice: &mut Dice, n: usize, is_narrow: bool) -> Vec<String> {
    let (style, first) = (dice.below(4), dice.below(2));
    let name = |column: usize| match style {
        _ if n == 3 => char::from(b'a' + column as u8).to_string(),
        0 | 1 if n <= 26 => char::from([b'a', b'A'][style] + column as u8).to_string(),
        _ if is_narrow => ((first + column) % 10).to_string(),
        2 => format!("col{}", first + column),
        _ => (first + column).to_string(),
    };
    (0..n).map(name).collect()
}
