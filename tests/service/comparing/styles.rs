//! The ways in which programs print their lists of boards.

use serde_json::json;

use crate::support::oracle::{self, Board};

/// What stands before, between and after the boards, and how one is written. `#` is its number.
pub type Style = ([&'static str; 3], fn(&Board) -> String);

pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

pub fn cells(board: &Board, [queen, empty]: [&str; 2], between: &str) -> Vec<String> {
    let row = |&at: &usize| {
        joined((0..board.len()).map(|it| if it == at { queen } else { empty }), between)
    };
    board.iter().map(row).collect()
}

fn in_brackets(rows: Vec<String>, between: &str) -> String {
    joined(rows.iter().map(|row| format!("[{row}]")), between)
}

fn framed(board: &Board) -> String {
    let rule = format!("{}+\n", "+---".repeat(board.len()));
    let rows = cells(board, ["Q", " "], " | ").into_iter().map(|row| format!("| {row} |\n{rule}"));
    format!("{rule}{}", joined(rows, ""))
}

fn labelled(board: &Board) -> String {
    let rows = cells(board, ["Q", "."], " ").into_iter().enumerate();
    format!(
        "  {}\n{}",
        joined(0..board.len(), " "),
        joined(rows.map(|(at, row)| format!("{at} {row}")), "\n")
    )
}

fn pairs(board: &Board) -> String {
    joined(board.iter().enumerate().map(|pair| format!("{pair:?}")), ", ")
}

pub const STYLES: [Style; 47] = [
    (["Enter n: ", "\n\n", "\nTue Mar 5 12:30:01 2024\n"], |it| {
        cells(it, ["1", "0"], " ").join("\n")
    }),
    (["", "\n\n\n", "\n"], |it| cells(it, ["Q", "-"], "\t").join("\n\n")),
    (["#-\n", "\n\n#-\n", "\n"], |it| cells(it, ["1", "0"], " ").join("\n")),
    (["Solution #/40\n", "\nSolution #/40\n", ""], |it| {
        cells(it, ["\x1b[1;31mQ\x1b[0m", "."], "").join("\n")
    }),
    (["#) ", "\n#) ", "\nTook 1,234,567 ns\n2 0.001\n"], |it| joined(it, " ")),
    (["?- queens(4, Qs).\nQs = ", " ;\nQs = ", ".\n"], |it| {
        format!("[{}]", joined(it.iter().map(|column| column + 1), ","))
    }),
    (["[", ",", "]\n(0.01 secs, 123,456 bytes)\n"], |it| format!("[{}]", joined(it, ","))),
    (["[", ",", "]"], |it| json!(oracle::rows(it)).to_string()),
    (["[\n", ",\n", "\n]\n"], |it| format!("{:#}", json!(oracle::rows(it)))),
    (["Output: [", ", ", "]\n"], |it| format!("{:?}", oracle::rows(it)).replace('"', "'")),
    (["[", ", ", "]"], |it| format!("[{}]", oracle::rows(it).join(", "))),
    (["{", ",\n", "}"], |it| format!("{{\"{}\"}}", oracle::rows(it).join("\", \""))),
    (["", "\n", "\n"], |it| json!(oracle::rows(it)).to_string()),
    (["", "\n\n", "\n"], |it| oracle::rows(it).join("\n")),
    (["", "\n", ""], |it| oracle::rows(it).join("\n")),
    (["", "\n", ""], |it| oracle::rows(it).join(" ")),
    (["Solution #:\n", "\n\nSolution #:\n", "\n\nFound 40 solutions (0.02 s)\n"], |it| {
        cells(it, ["Q", "."], " ").join("\n")
    }),
    (["Lösung (#)\r\n", "\r\n解 #：\r\n", "\r\n92\r\n"], |it| {
        cells(it, ["♛", "·"], " ").join("\r\n")
    }),
    (["", "\n====================\n", "\n"], |it| cells(it, ["Q", "-"], " ").join("\n")),
    (["", "\n\n", "\n"], |it| cells(it, ["1", "0"], " ").join("\n")),
    (["", "\n\n", "\n"], |it| cells(it, ["Q", "X"], "\t").join("\n")),
    (["", "\n\n", "\n"], |it| in_brackets(cells(it, ["1", "0"], ", "), "\n")),
    (["[", ", ", "]"], |it| format!("[{}]", in_brackets(cells(it, ["'Q'", "'.'"], ", "), ", "))),
    (["array([", "\n\n ", "])"], |it| {
        format!("[{}]", in_brackets(cells(it, ["1.", "0."], " "), "\n  "))
    }),
    (["", "\n", ""], framed),
    (["", "\n\n", "\n"], labelled),
    (["[", ",", "]"], |it| format!("{it:?}")),
    (["", "\n", "\n"], |it| joined(it, " ")),
    (["", "\n", "\n"], |it| joined(it.iter().map(|column| column + 1), ",")),
    (["#: ", "\n#: ", "\nTotal: 40\n"], |it| format!("({})", joined(it, ", "))),
    (["Solution #: ", "\nSolution #: ", "\n"], |it| joined(it, " ")),
    (["[", ", ", "]"], |it| format!("[{}]", pairs(it))),
    (["", "\n", "\n"], pairs),
    (["", "\n,,,\n", "\n,,,\n"], |it| joined(it, ",")),
    (["", "\n;;;\n", "\n"], |it| cells(it, ["1", "0"], ";").join("\n")),
    (["", "\n\n", "\n0.000100\n"], |it| cells(it, ["*", "-"], " ").join("\n")),
    (["第#个解：\n", "\n第#个解：\n", "\n"], |it| cells(it, ["●", "○"], "").join("\n")),
    (["", "\n\n", "\n"], |it| cells(it, ["👑", "⬜"], "").join("\n")),
    (["", "\n\n", "\n"], |it| cells(it, ["0", "1"], " ").join("\n")),
    (["", "\n\n", "\n"], |it| cells(it, ["True", "False"], ", ").join("\n")),
    (["--- Queens # ---\n", "\n--- Queens # ---\n", "\n"], |it| {
        joined(cells(it, ["X", "O"], "|").iter().map(|row| format!("|{row}|")), "\n")
    }),
    (["", "\n\n", "\n"], |it| cells(it, ["Q", ""], ";").join("\n")),
    (["[[#]]\n[1] ", "\n\n[[#]]\n[1] ", "\n"], |it| {
        joined(it.iter().map(|column| column + 1), " ")
    }),
    (["Answer: #\n", "\nAnswer: #\n", "\nSATISFIABLE\n"], |it| {
        joined((1..).zip(it).map(|(row, column)| format!("q({row},{})", column + 1)), " ")
    }),
    (["", "\n\n", "\n"], |it| joined((0..).zip(it).map(|(row, at)| format!("{row} {at}")), "\n")),
    (["", "\n", "\n"], |it| {
        let name = |(row, &at): (usize, &usize)| {
            format!("{}{}", char::from(b'a' + at as u8), it.len() - row)
        };
        joined(it.iter().enumerate().map(name), " ")
    }),
    (["Solution #: ", "\n\nSolution #: ", "\n"], |it| {
        format!("{it:?}\n{}", cells(it, ["#", "."], " ").join("\n"))
    }),
];

pub fn printed(([before, between, after], write): Style, boards: &[Board]) -> String {
    let each = boards.iter().enumerate().map(|(index, board)| {
        (if index == 0 { before } else { between }).replace('#', &(index + 1).to_string())
            + &write(board)
    });
    joined(each, "") + after
}
