//! Replies in the styles of language models, built around a known final board.

use super::dice::Dice;
use super::random::for_every_seed;
use super::size;
use crate::board::{Extract, Notation, Size, Square};

/// The column of each row's queen.
type Board = Vec<Option<usize>>;

const TALK: [&str; 8] = [
    "Let me work through this row by row.",
    "That fails, so I'll backtrack.",
    "Hmm, wait.",
    "### Step 2",
    "We need one queen in each row, column and diagonal (that's the rule).",
    "换一种放法。",
    "Probemos otra vez:",
    "---",
];

const LEADS: [&str; 4] = ["So we get", "Try", "Result:", "答案是"];

const CLOSINGS: [&str; 5] =
    ["", "\n", "\n\nNo two queens attack each other.", "\nI hope that helps! 🎉", "\n\n**Done.**"];

fn whole_board(dice: &mut Dice, n: usize) -> Board {
    let mut unused = Vec::from_iter(0..n);
    (0..n).map(|_| Some(unused.swap_remove(dice.below(unused.len())))).collect()
}

fn queens(board: &Board) -> Vec<Square> {
    (0..).zip(board).filter_map(|(row, column)| Some(Square::new(row, (*column)? as u32))).collect()
}

fn rows(board: &Board, [queen, empty, separator]: [&str; 3]) -> Vec<String> {
    let cell = |own: &Option<usize>, column| if *own == Some(column) { queen } else { empty };
    let row =
        |own| Vec::from_iter((0..board.len()).map(|column| cell(own, column))).join(separator);
    board.iter().map(row).collect()
}

pub fn algebraic(square: Square, n: usize) -> String {
    format!("{}{}", char::from(b'a' + square.column as u8), n as u32 - square.row)
}

/// In a form that fits in a sentence.
fn inline(dice: &mut Dice, board: &Board) -> String {
    let (first, queens) = (dice.below(2) as u32, queens(board));
    let each = |name: &dyn Fn(&Square) -> String| Vec::from_iter(queens.iter().map(name));
    let columns = each(&|queen| (queen.column + first).to_string());
    let pairs =
        each(&|queen| format!("({}, {})", queen.row + first, queen.column + first)).join(", ");
    let text = match dice.below(9) {
        0 | 1 => format!("[{}]", columns.join(", ")),
        2 => columns.join(dice.pick(&[", ", " ", ","])),
        3 => format!("\\[{}\\]", columns.join(", ")),
        4 => pairs,
        5 => format!("\\{{{pairs}\\}}"),
        6 => each(&|&queen| algebraic(queen, board.len())).join(", "),
        7 => format!("{:?}", rows(board, ["Q", ".", ""])),
        _ => format!("\\left[{}\\right]", columns.join(",\\; ")),
    };
    let around = dice.pick(&["", "", "**", "*", "`", "$"]);
    [around, &text, around].concat()
}

/// On lines of its own.
fn block(dice: &mut Dice, board: &Board) -> String {
    let n = board.len();
    let each = |rows: Vec<String>, line: &dyn Fn(usize, &str) -> String| {
        Vec::from_iter(rows.iter().enumerate().map(|(index, row)| line(index, row))).join("\n")
    };
    let plain = rows(
        board,
        dice.pick(&[["Q", ".", ""], ["Q", ".", " "], ["Q", "_", " "], ["1", "0", " "]]),
    );
    match dice.below(10) {
        0 | 1 => plain.join("\n"),
        2 => format!("```{}\n{}\n```", dice.pick(&["", "text"]), plain.join("\n")),
        3 => each(plain, &|row, cells| format!("{cells}  # row {row}")),
        4 => each(plain, &|row, cells| format!("- **Row {}:** `{cells}`", row + 1)),
        5 => rows(board, ["**Q**", "\\_", " "]).join("\n"),
        6 => {
            let (names, rule) =
                (Vec::from_iter((1..=n).map(|it| it.to_string())), "---|".repeat(n + 1));
            let table = each(rows(board, ["Q", " ", " | "]), &|row, cells| {
                format!("| {} | {cells} |", row + 1)
            });
            format!("|   | {} |\n|{rule}\n{table}", names.join(" | "))
        }
        7 => {
            let lists = each(rows(board, ["1", "0", ", "]), &|row, cells| {
                format!("    [{cells}],  # queen in row {row}")
            });
            format!("```python\nboard = [\n{lists}\n]\n```")
        }
        8 => format!(
            "\\[\\begin{{bmatrix}}{}\\end{{bmatrix}}\\]",
            rows(board, ["1", "0", " & "]).join(" \\\\ ")
        ),
        _ => {
            let cells = [dice.pick(&["Q", "\\text{Q}"]), dice.pick(&["\\cdot", "", "\\_"]), " & "];
            let lines = rows(board, cells).join(" \\\\ \\hline\n");
            format!(
                "$$\n\\begin{{array}}{{|{}}}\n\\hline\n{lines} \\\\\n\\end{{array}}\n$$",
                "c|".repeat(n)
            )
        }
    }
}

fn unmarked(dice: &mut Dice, board: &Board) -> String {
    match dice.below(4) {
        0 => format!(
            "{} {}{}",
            dice.pick(&LEADS),
            inline(dice, board),
            dice.pick(&["", ".", ", I think."])
        ),
        1 => format!("Now:\n{}", inline(dice, board)),
        _ => format!(
            "{}\n{}",
            dice.pick(&["So:", "The board becomes\n", "**Board**"]),
            block(dice, board)
        ),
    }
}

fn marked(dice: &mut Dice, board: &Board) -> String {
    let either =
        if dice.one_in(2) { inline(dice, board) } else { format!("\n{}\n", block(dice, board)) };
    match dice.below(5) {
        0 => format!("<answer>{either}</answer>"),
        1 => format!("So $\\boxed{{{either}}}$."),
        2 => format!(
            "{} {either}",
            dice.pick(&["Final answer:", "**Final Answer:**", "My final answer is"])
        ),
        3 => format!("## Final answer\n\n{either}"),
        _ => format!("The final answer is $\\boxed{{{}}}$", inline(dice, board)),
    }
}

struct Reply {
    size: Size,
    drafts: String,
    last: Board,
}

impl Reply {
    /// Thinking, the puzzle again and other boards, before whatever a test ends it with.
    fn begin(dice: &mut Dice) -> Self {
        let n = 4 + dice.below(9);
        let last = whole_board(dice, n);
        let given = Board::from_iter((0..n).map(|row| last[row].filter(|_| row == 1)));
        let mut drafts = String::new();
        if dice.one_in(3) {
            let thought = whole_board(dice, n);
            drafts += &format!("<think>\n{}\n</think>\n", marked(dice, &thought));
        }
        if dice.one_in(3) {
            drafts += &format!("We are given\n{}\n\n", block(dice, &given));
        }
        for _ in 0..dice.below(3) {
            let draft = whole_board(dice, n);
            drafts += &format!("{}\n\n{}\n\n", unmarked(dice, &draft), dice.pick(&TALK));
        }
        Self { size: size(n as u32), drafts, last }
    }

    fn judged(&self, ending: &str, extract: Extract) -> (String, Result<Vec<Square>, String>) {
        let text = self.drafts.clone() + ending;
        let reading = Notation::default().find_in_reply(self.size, &text, extract);
        (text, reading.map(|it| it.position.queens().to_vec()).map_err(|it| it.to_string()))
    }

    fn must_give_last(&self, ending: &str, extract: Extract) -> Option<String> {
        let (text, read) = self.judged(ending, extract);
        (read != Ok(queens(&self.last))).then(|| format!("{text:?} gave {:?}", read.err()))
    }

    fn must_give_no_whole_board(&self, ending: &str, extract: Extract) -> Option<String> {
        let (text, read) = self.judged(ending, extract);
        read.is_ok_and(|queens| queens.len() >= self.last.len())
            .then(|| format!("{text:?} was read"))
    }
}

#[test]
fn the_last_whole_board_is_the_answer() {
    for_every_seed(|dice, _| {
        let reply = Reply::begin(dice);
        let ending = unmarked(dice, &reply.last) + dice.pick(&CLOSINGS);
        // Within a sentence, only brackets set a board apart.
        let is_in_sentence = LEADS.iter().any(|lead| ending.starts_with(lead));
        let is_refused = reply.judged(&ending, Extract::Last).1.is_err();
        let may_refuse = is_in_sentence && (!ending.contains(['[', '(']) || ending.contains("\\["));
        (reply.must_give_last(&ending, Extract::Last).filter(|_| !(may_refuse && is_refused)))
            .or_else(|| reply.must_give_no_whole_board(&ending, Extract::Marked))
    });
}

#[test]
fn a_marked_board_is_the_answer_whatever_follows() {
    for_every_seed(|dice, _| {
        let reply = Reply::begin(dice);
        let other = whole_board(dice, reply.last.len());
        let after = if dice.one_in(2) {
            format!("\n\n{}\n{}", TALK[1], unmarked(dice, &other))
        } else {
            String::new()
        };
        let ending = marked(dice, &reply.last) + dice.pick(&CLOSINGS) + &after;
        reply.must_give_last(&ending, dice.pick(&[Extract::Last, Extract::Marked, Extract::Strict]))
    });
}

#[test]
fn a_board_that_is_taken_back_is_never_the_answer() {
    for_every_seed(|dice, _| {
        let reply = Reply::begin(dice);
        let (n, board) = (reply.last.len(), unmarked(dice, &reply.last));
        let mut other = reply.last.clone();
        other.rotate_left(1 + dice.below(n - 1));
        let moved = queens(&other)[dice.below(n)];
        let mut lacking = reply.last.clone();
        lacking[dice.below(n)] = None;
        let ending = match dice.below(9) {
            0 => format!("<think>\n{}", marked(dice, &reply.last)),
            1 => format!("<think>{board}</think>\nThere is no solution."),
            2 => format!(
                "{board}\n\nFinal answer: {}",
                dice.pick(&["there is none.", "impossible", ""])
            ),
            3 => format!(
                "{board}\n\n{}",
                dice.pick(&["\\boxed{\\text{none}}", "<answer>?</answer>"])
            ),
            4 => format!("Final answer: no solution exists. I tried this.\n{board}"),
            5 => {
                format!(
                    "{board}\n\nOr rather:\n{}",
                    rows(&other, ["Q", ".", " "])[..n - 1].join("\n")
                )
            }
            6 => format!("{board}\n\nNo, that queen goes to ({}, {}).", moved.row, moved.column),
            7 => format!(
                "{board}\n\nThat is wrong, and this is all I have:\n{}",
                block(dice, &lacking)
            ),
            _ => format!("Final answer: {} or {}", inline(dice, &reply.last), inline(dice, &other)),
        };
        reply.must_give_no_whole_board(&ending, Extract::Last)
    });
}

#[test]
fn by_default_a_board_among_words_is_never_the_answer() {
    for_every_seed(|dice, _| {
        let reply = Reply { drafts: String::new(), ..Reply::begin(dice) };
        let board = inline(dice, &reply.last);
        let words = dice.pick(&[
            "Not this:",
            "anything but",
            "不是",
            "Nicht",
            "¬",
            "~~",
            "!",
            "❌",
            "-> no",
        ]);
        let disowned = match dice.below(3) {
            0 => format!("{words} {board}"),
            1 => format!("{board} {words}"),
            _ => format!("{words} {board}. I give up."),
        };
        let [open, close] = dice.pick(&[
            ["", ""],
            ["<answer>", "</answer>"],
            ["\\boxed{", "}"],
            ["Final answer: ", ""],
        ]);
        (reply.must_give_no_whole_board(&[open, &disowned, close].concat(), Extract::default()))
            .or_else(|| reply.must_give_last(&[open, &board, close].concat(), Extract::default()))
    });
}
