//! Writes positions as lists, and surrounds any board with what programs print around one.

use super::dice::Dice;
use crate::board::notation::{Base, Notation};
use crate::board::{Position, PositionError, Size, Square};

/// A position, and a text that says it.
#[derive(Debug)]
pub struct Written {
    pub position: Position,
    pub notation: Notation,
    pub text: String,
    pub has_blank_cells: bool,
    /// It has words that are no known label.
    pub has_title: bool,
}

impl Written {
    fn list(position: Position, base: Option<Base>, text: String) -> Self {
        Self {
            position,
            notation: Notation { base, cells: None },
            text,
            has_blank_cells: false,
            has_title: false,
        }
    }

    pub fn read(&self) -> Result<Position, PositionError> {
        self.notation.read(self.position.size(), self.text.as_bytes())
    }

    pub fn insert(&mut self, stray: char, dice: &mut Dice) {
        let at = self.text.floor_char_boundary(dice.below(self.text.len() + 1));
        self.text.insert(at, stray);
    }

    pub fn surrounded(mut self, dice: &mut Dice) -> Self {
        let n = self.position.size();
        let titles = ["Solution 1:", "{n} queens:", "# Board", "n = {n}", "Size: {n}x{n}", "{n}"];
        let footers = ["Time: 0.013s", "Found 92 solutions in 3 ms", "==========", "% nodes=17"];
        let mut text = self.text;
        if dice.one_in(4) {
            text = format!("```{}\n{text}\n```", dice.pick(&["", "text"]));
        }
        if dice.one_in(3) {
            // A bare 1 or 2 is too like a row or a column of so small a board.
            let title = dice.pick(&titles[..5 + usize::from(n.get() > 2)]);
            self.has_title |= !["Solution 1:", "{n} queens:", "# Board", "{n}"].contains(&title);
            text = title.replace("{n}", &n.to_string()) + dice.pick(&["\n", "\n\n"]) + &text;
        }
        if dice.one_in(3) {
            self.has_title = true;
            text = text + dice.pick(&["\n", "\n\n"]) + dice.pick(&footers);
        }
        text += dice.pick(&["", "\n", "\n\n"]);
        let line_end = dice.pick(&["\n", "\n", "\n", "\r\n", "\r", " \n", "\n    "]);
        self.text =
            dice.pick(&["", "", "\n", "\u{feff}"]).to_owned() + &text.replace('\n', line_end);
        self
    }
}

/// Numbers may start at 1 unannounced only if there is a queen in every column.
fn numbering(dice: &mut Dice, position: &Position) -> (u32, Option<Base>) {
    let n = position.size().get();
    let has_column = |column| position.queens().iter().any(|queen| queen.column == column);
    match dice.below(4) {
        0 => (1, Some(Base::One)),
        1 if position.queens().len() == n && (0..n as u32).all(has_column) => (1, None),
        2 => (0, Some(Base::Zero)),
        _ => (0, None),
    }
}

fn named(dice: &mut Dice, list: String) -> String {
    let (name, end) =
        dice.pick(&[("", ""), ("", ""), ("q = ", ";"), ("Qs = ", "."), ("Answer: ", "")]);
    let end = if list.ends_with("-1") || list.ends_with(char::is_alphabetic) { "" } else { end };
    format!("{name}{list}{end}")
}

pub fn columns(dice: &mut Dice, size: Size) -> Written {
    let position = dice.queens_by_row(size);
    let (first, base) = numbering(dice, &position);
    let nothing = dice.pick(&["null", "None", "-1"]);
    let item = |row| match position.queens().iter().find(|queen| queen.row == row) {
        Some(queen) => (first + queen.column).to_string(),
        None => nothing.to_owned(),
    };
    let items: Vec<String> = (0..size.get() as u32).map(item).collect();
    // Without square brackets, 0s and 1s are also a row of a drawing, or a square.
    let is_like_a_row = items.iter().all(|item| item == "0" || item == "1") || size.get() <= 2;
    let brackets = [("[", "]"), ("(", ")"), ("{", "}"), ("[ ", " ]"), ("", ""), ("", "")];
    let (open, close) = if is_like_a_row { brackets[0] } else { dice.pick(&brackets) };
    let separator =
        if is_like_a_row { ", " } else { dice.pick(&[",", ", ", " ", "  ", "\t", ";"]) };
    let text = named(dice, [open, &items.join(separator), close].concat());
    Written::list(position, base, text)
}

pub fn squares(dice: &mut Dice, size: Size) -> Written {
    let n = size.get() as u32;
    let position = std::iter::repeat_with(|| dice.queens_by_row(size)).find(|it| !it.is_empty());
    let position = position.unwrap();
    let (first, base) = numbering(dice, &position);
    let forms = ["queen(R,C)", "queen(R, C).", "R:C", "[R,C]", "[R, C]", "(R,C)", "(R, C)"];
    // Facts that fit either base need to be told which.
    let is_off_row_and_column_0 = |queen: &Square| queen.row > 0 && queen.column > 0;
    let is_unclear =
        base.is_none() && first == 0 && position.queens().iter().all(is_off_row_and_column_0);
    let form = match n {
        ..=26 if dice.one_in(3) => dice.pick(&["FN", "\"FN\""]),
        // Two numbers in brackets are also a row, or all the columns.
        2 => dice.pick(&forms[2 * usize::from(is_unclear)..3]),
        _ => dice.pick(&forms[2 * usize::from(is_unclear)..]),
    };
    let item = |&Square { row, column }: &Square| {
        form.replace('R', &(first + row).to_string())
            .replace('C', &(first + column).to_string())
            .replace('N', &(n - row).to_string())
            .replace('F', &char::from(b'a' + column as u8).to_string())
    };
    let items: Vec<String> = position.queens().iter().map(item).collect();
    let list = items.join(dice.pick(&[",", ", ", " ", "\n", ",\n"]));
    let text = match dice.pick(&[None, None, Some(("[", "]")), Some(("{", "}"))]) {
        Some((open, close)) => named(dice, format!("{open}{list}{close}")),
        None => list,
    };
    Written::list(position, base, text)
}

pub fn fen(dice: &mut Dice, size: Size) -> Written {
    let (n, position) = (size.get() as u32, dice.position(size, false));
    let rank = |row| {
        let (mut rank, mut next) = (String::new(), 0);
        let skipped = |count: u32| if count == 0 { String::new() } else { count.to_string() };
        for queen in position.queens().iter().filter(|queen| queen.row == row) {
            rank = rank + &skipped(queen.column - next) + dice.pick(&["Q", "q"]);
            next = queen.column + 1;
        }
        rank + &skipped(n - next)
    };
    let placement = (0..n).map(rank).collect::<Vec<_>>().join("/");
    // A single rank has no slash to show that it is one.
    let rest = dice.pick(&[" w - - 0 1", " b - -", ""][..2 + usize::from(n > 1)]);
    let text = dice.pick(&["", "", "Board: "]).to_owned() + &placement + rest;
    Written::list(position, None, text)
}
