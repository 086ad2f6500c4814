//! `/compare`: lists that are right or spoilt, as programs print them.

use serde_json::{Value, json};

use crate::support::oracle::{self, Board};
use crate::support::{Service, with_input};

/// What stands before, between and after the boards, and how one is written. `#` is its number.
type Style = ([&'static str; 3], fn(&Board) -> String);

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

fn cells(board: &Board, [queen, empty]: [&str; 2], between: &str) -> Vec<String> {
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

const STYLES: [Style; 47] = [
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

fn printed(([before, between, after], write): Style, boards: &[Board]) -> String {
    let each = boards.iter().enumerate().map(|(index, board)| {
        (if index == 0 { before } else { between }).replace('#', &(index + 1).to_string())
            + &write(board)
    });
    joined(each, "") + after
}

/// The answer that a list deserves, but for the details of its wrong boards.
fn naive(n: usize, solutions: &[Board], boards: &[Board]) -> Value {
    let (mut invalid, mut duplicates) = (Vec::new(), Vec::new());
    for (index, board) in boards.iter().enumerate() {
        match boards[..index].iter().position(|earlier| earlier == board) {
            _ if !solutions.contains(board) => invalid.push(json!(index)),
            Some(first) => duplicates.push(json!({"index": index, "first": first})),
            None => {}
        }
    }
    let missing = Vec::from_iter(
        solutions.iter().filter(|it| !boards.contains(it)).map(|it| json!(oracle::rows(it))),
    );
    let [invalid_count, duplicate_count, missing_count] =
        [&invalid, &duplicates, &missing].map(Vec::len);
    let [invalid, duplicates, missing] =
        [invalid, duplicates, missing].map(|all| all[..all.len().min(10)].to_vec());
    json!({
        "n": n, "correct": invalid_count + duplicate_count + missing_count == 0,
        "count": boards.len(), "expected": solutions.len(),
        "invalid_count": invalid_count, "duplicate_count": duplicate_count, "missing_count": missing_count,
        "invalid": invalid, "duplicates": duplicates, "missing": missing,
    })
}

fn findings(service: &Service, url: &str, body: impl AsRef<[u8]>) -> Value {
    let mut answer = service.post(url, body).json();
    for wrong in answer.get_mut("invalid").and_then(Value::as_array_mut).into_iter().flatten() {
        *wrong = wrong["index"].take();
    }
    for repeat in answer.get_mut("duplicates").and_then(Value::as_array_mut).into_iter().flatten() {
        *repeat = json!({"index": repeat["index"], "first": repeat["first"]});
    }
    answer.as_object_mut().unwrap().retain(|name, _| name != "base" && name != "cells");
    answer
}

#[test]
fn right_and_spoilt_lists_get_the_naive_findings_in_every_notation() {
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(51));
    // In some styles, the list for n = 10 is more than one stretch long.
    for (n, rounds) in [(4, 12), (5, 6), (6, 6), (7, 4), (8, 4), (10, 2)] {
        let solutions = oracle::solutions(n);
        for (style, round) in
            STYLES.into_iter().flat_map(|style| (0..rounds).map(move |round| (style, round)))
        {
            let mut boards = solutions.clone();
            // One board stays right, or nothing would tell the notation.
            for _ in 0..if round == 0 { 0 } else { random.usize(1..=1 + solutions.len() / 2) } {
                let (any, place) =
                    (boards[random.usize(..boards.len())].clone(), random.usize(1..=boards.len()));
                match (random.usize(..4), boards.get_mut(place)) {
                    (0, Some(_)) => drop(boards.remove(place)),
                    (1, Some(board)) => board[random.usize(..n)] = random.usize(..n),
                    (2, _) => {
                        boards.insert(place, (0..n).map(|row| row % random.usize(1..=n)).collect())
                    }
                    _ => boards.insert(place, any),
                }
            }
            random.shuffle(&mut boards);
            let body = printed(style, &boards);
            assert_eq!(
                findings(&service, &format!("/compare/{n}"), &body),
                naive(n, &solutions, &boards),
                "{body:.900}"
            );
        }
    }
}

#[test]
fn whatever_solutions_prints_is_correct_and_a_page_is_not() {
    let service = Service::start("");
    for (board, format) in ["rows", "columns"]
        .into_iter()
        .flat_map(|it| ["json", "ndjson", "text"].map(|format| (it, format)))
    {
        let compared = |n, more| {
            let list = service.get(&format!("/solutions/{n}?board={board}&format={format}{more}"));
            service.post(&format!("/compare/{n}"), list.body).json()
        };
        // With no envelope, no solutions are no output, and the list for n = 1 is a bare `0`.
        let sizes = [1, 2, 3, 4, 8, 11].into_iter().filter(|&n| match n {
            1 => (board, format) != ("columns", "text"),
            2 | 3 => format == "json",
            _ => true,
        });
        for n in sizes {
            assert_eq!(
                compared(n, "")["correct"],
                true,
                "{n} {board} {format}: {}",
                compared(n, "")
            );
        }
        for (more, count) in [("&limit=5&queens=b4", 5), ("&sample=91", 91), ("&offset=91", 1)] {
            let answer = compared(8, more);
            assert_eq!(
                [&answer["count"], &answer["missing_count"]],
                [count, 92 - count],
                "{answer}"
            );
        }
    }
}

/// One slip in the text of a right list: a line lost or doubled, or a cell or a digit changed.
fn spoil(text: &str, random: &mut fastrand::Rng) -> Option<String> {
    let mut lines = Vec::from_iter(text.split('\n').map(str::to_owned));
    let at = random.usize(..lines.len());
    match random.usize(..3) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, lines[at].clone()),
        _ => {
            let characters = Vec::from_iter(lines[at].char_indices());
            let (start, old) = *random.choice(&characters)?;
            let (_, new) = *random.choice(&characters)?;
            lines[at].replace_range(start..start + old.len_utf8(), &new.to_string());
        }
    }
    Some(lines.join("\n"))
}

/// Whatever the titles, the separators and the size, the verdict is right or there is none.
#[test]
fn no_right_list_is_not_correct_and_no_spoilt_one_is_correct() {
    const TITLES: [&str; 14] = [
        "",
        "\n",
        "#",
        "No. #",
        "Lösung # von 92:",
        "第#种解法",
        "Решение №#",
        "*** # ***",
        "----",
        "--------",
        "= = = =",
        "Board 8 x 8 (#)",
        "# 0.01",
        "12:30:01 [INFO] found #",
    ];
    const ENDINGS: [&str; 9] =
        ["", "Total: 92", "92", "8 92 15", "0.0010", "Done...", "...", "4 4", "real 0m0.010s"];
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(92));
    let solutions = Vec::from_iter((0..=8).map(oracle::solutions));
    let verdict = |n: usize, body: &str| {
        service.post(&format!("/compare/{n}"), body).json()["correct"].as_bool()
    };
    let mut verdicts = 0;
    for _ in 0..1_000 {
        let n = random.usize(4..=8);
        let (_, write) = random.choice(STYLES).unwrap();
        let [title, ending] = [&TITLES[..], &ENDINGS].map(|all| *random.choice(all).unwrap());
        let text = |boards: &[String]| {
            let titled = (1..).zip(boards).map(|(at, it): (u32, _)| {
                format!("{}\n{it}\n", title.replace('#', &at.to_string()))
            });
            joined(titled, "") + ending
        };
        let mut boards = Vec::from_iter(solutions[n].iter().map(write));
        random.shuffle(&mut boards);
        let right = text(&boards);
        let on_right = verdict(n, &right);
        assert_ne!(on_right, Some(false), "{right:.600}");
        verdicts += usize::from(on_right.is_some());

        let at = random.usize(..boards.len());
        let mut wrong = solutions[n][0].clone();
        wrong[0] = wrong[1];
        match random.usize(..5) {
            0 => drop(boards.remove(at)),
            1 => boards.insert(at, boards[0].clone()),
            2 => boards.insert(at, write(&wrong)),
            3 => boards[at] = write(&(0..n).collect()),
            _ => boards
                .insert(at, write(&solutions[n][0][1..].iter().map(|it| it % (n - 1)).collect())),
        }
        let spoilt = text(&boards);
        assert_ne!(verdict(n, &spoilt), Some(true), "board {at} of {spoilt:.900}");
    }
    assert!(verdicts > 500, "only {verdicts} right lists got a verdict");
}

#[test]
fn a_slip_in_the_text_of_a_board_is_never_correct() {
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(7));
    let plain: [fn(&Board) -> String; 5] = [
        |it| oracle::rows(it).join("\n"),
        |it| cells(it, ["1", "0"], "").join("\n"),
        |it| cells(it, ["*", "-"], "").join("\n"),
        |it| cells(it, ["Q", "_"], "").join("\n"),
        |it| cells(it, ["♛", "·"], "").join("\n"),
    ];
    for _ in 0..1_000 {
        let n = random.usize(4..=7);
        let mut boards =
            Vec::from_iter(oracle::solutions(n).iter().map(random.choice(plain).unwrap()));
        let at = random.usize(..boards.len());
        let Some(spoilt) = spoil(&boards[at], &mut random).filter(|it| *it != boards[at]) else {
            continue;
        };
        boards[at] = spoilt;
        let body = boards.join(random.choice(["\n", "\n\n", "\nNext:\n"]).unwrap());
        assert_ne!(service.post(&format!("/compare/{n}"), &body).json()["correct"], true, "{body}");
    }
}

/// The file is model-labelled, in the styles of public programs and of languages' own printers.
#[test]
fn outputs_in_many_styles_get_the_right_verdict() {
    let service = Service::start("");
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/boards/outputs.json")).unwrap();
    for case in cases {
        let answer =
            service.post(&format!("/compare/{}", case["n"]), case["body"].as_str().unwrap()).json();
        let may_refuse = case["may_refuse"] == true && answer["code"] == "invalid_position";
        assert!(may_refuse || answer["correct"] == case["correct"], "{}: {answer}", case["kind"]);
    }
}

#[test]
fn a_misshapen_board_is_a_finding_wherever_it_stands() {
    let service = Service::start("");
    let drawn = [".Q..\n...Q\nQ...\n..Q.", "..Q.\nQ...\n...Q\n.Q.."];
    let nested = [r#"[".Q..","...Q","Q...","..Q."]"#, r#"["..Q.","Q...","...Q",".Q.."]"#];
    let drawings = [
        ".Q..\n...Q\nQ...",
        ".Q..\n...Q\nQ..\n..Q.",
        "....\n....\n....\n....",
        ".Q..\n...Q\nQ*..\n..Q.",
        "QQ..\n...Q\nQ...\n..Q.",
    ];
    let lists = [
        "1 3 0",
        "1 3 0 2 1",
        "1 3 0 4",
        "0 0 0 0",
        "0 1 2 3",
        "1 3 -1 2",
        "Last: 1 3 0",
        "(9, 9, 9, 9)",
    ];
    let arrays = [r#"[".Q..","...Q","Q..."]"#, r#"[".Q..","...Q","Q....","..Q."]"#];
    for (right, wrongs) in
        [(drawn, &drawings[..]), (["1 3 0 2", "2 0 3 1"], &lists), (nested, &arrays)]
    {
        for (wrong, index) in
            wrongs.iter().flat_map(|wrong| (0..3).map(move |index| (wrong, index)))
        {
            let mut boards = right.to_vec();
            boards.insert(index, wrong);
            let answer = service.post("/compare/4", boards.join("\n\n")).json();
            let line = 1 + boards[..index].iter().map(|it| it.lines().count() + 1).sum::<usize>();
            let found = [
                &answer["count"],
                &answer["missing_count"],
                &answer["invalid"][0]["index"],
                &answer["invalid"][0]["line"],
            ];
            assert_eq!(found, [3, 0, index, line], "{boards:?}: {answer}");
        }
    }
    assert_eq!(service.post("/compare/3", "Q..\n..Q\n.Q.").json()["invalid_count"], 1);
    assert_eq!(service.post("/compare/1", r#"[["Q"]]"#).json()["correct"], true);
}

#[test]
fn the_base_and_the_cells_are_found_for_all_boards_and_reported() {
    let service = Service::start("");
    let from_1 = service.post("/compare/4", "1 2 3 3\n2 4 1 3\n3 1 4 2\n2 4 1 3").json();
    assert_eq!((&from_1["base"], from_1.get("cells")), (&json!(1), None));
    assert_eq!(from_1["invalid"][0]["board"], json!(["Q...", ".Q..", "..Q.", "..Q."]));
    let repeat =
        json!({"index": 3, "line": 4, "first": 1, "board": [".Q..", "...Q", "Q...", "..Q."]});
    assert_eq!(from_1["duplicates"], json!([repeat]));

    let stars = "o*oo\nooo*\n*ooo\noo*o\n\noo*o\n*ooo\nooo*\no*oo\n";
    for url in ["/compare/4", "/compare/4?cells=*o"] {
        let drawn = service.post(url, stars).json();
        assert_eq!(
            (&drawn["correct"], &drawn["cells"], drawn.get("base")),
            (&json!(true), &json!("*o"), None)
        );
    }
    assert_eq!(service.post("/compare/4?base=0", "2 4 1 3\n1 3 0 2").json()["invalid_count"], 1);
}

#[test]
fn unique_takes_any_one_board_of_each_class() {
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(12));
    let mirrored = |board: &Board| Board::from_iter(board.iter().map(|column| 7 - column));
    let transposed = |board: &Board| {
        Board::from_iter((0..8).map(|column| board.iter().position(|&at| at == column).unwrap()))
    };
    let mut classes: Vec<Vec<Board>> = Vec::new();
    for board in oracle::solutions(8) {
        if !classes.iter().any(|class| class.contains(&board)) {
            let mut class = vec![board];
            for step in 0..7 {
                class.push(if step % 2 == 0 {
                    mirrored(&class[step])
                } else {
                    transposed(&class[step])
                });
            }
            classes.push(class);
        }
    }
    let mut boards =
        Vec::from_iter(classes.iter().map(|class| random.choice(class).unwrap().clone()));
    let compare =
        |boards: &[Board]| service.post("/compare/8?unique=true", json!(boards).to_string()).json();
    assert_eq!(
        (&compare(&boards)["correct"], &compare(&boards)["expected"]),
        (&json!(true), &json!(12))
    );
    boards[5] = mirrored(&boards[2]);
    let answer = compare(&boards);
    assert_eq!([&answer["duplicates"][0]["index"], &answer["duplicates"][0]["first"]], [5, 2]);
    assert_eq!(answer["missing"], json!([oracle::rows(&classes[5][0])]));
}

#[test]
fn a_position_asks_for_its_completions() {
    let service = Service::start("");
    let all = oracle::solutions(8);
    let fitting = Vec::from_iter(all.iter().filter(|it| it[4] == 1 && it[0] != 4));
    let url = "/compare/8?queens=b4&blocked=e8";
    assert_eq!(service.post(url, json!(fitting).to_string()).json()["correct"], true);
    let answer = service.post(url, json!(all).to_string()).json();
    assert_eq!([&answer["invalid_count"], &answer["missing_count"]], [92 - fitting.len(), 0]);
    assert_eq!(service.post("/compare/8?queens=a8,c7", "[]").json()["correct"], true);
    let problem =
        service.post("/compare/8?queens=b4&unique=true", "[]").problem(400, "invalid_parameter");
    assert_eq!(problem["parameter"], "unique");
}

#[test]
fn what_is_no_list_of_boards_is_refused_with_its_cause() {
    let service = Service::start("");
    let right = "1 3 0 2\n2 0 3 1\n";
    for (n, body, cause) in [
        (4, "[[1,3,0,2],[2,0,3,1]", "line 1: a bracket is never closed"),
        (4, "[[1,3,0,2],\n ...,\n [2,0,3,1]]", "line 2: the printer cut the output short"),
        (4, "[[1,3,0,2], [Array]]", "cut the output short"),
        (4, "1 3 0 2\n… 1 more item", "line 2: the printer cut"),
        (4, "Qs = [2,4,1,3] ;\nQs = [3,1|...]", "line 2: the printer cut"),
        (
            4,
            &format!("{right}.Q..\n...Q\nQ...\n..Q.\n"),
            "line 3: this is not one of the output's boards",
        ),
        (4, &format!("{right}1 3"), "line 3: this is not one"),
        (4, "b4 d3 a2 c1\nc4 a3 d2 b1\n4 4", "line 3: this is not one"),
        (4, &format!("{right}[]"), "line 3: this is not one"),
        (4, &format!("{right}1 3 x 2"), "line 3: `1 3 x 2`"),
        (4, &format!("{right}[1, 3, undefined, undefined]"), "line 3"),
        (4, "1 3 0 2\n0 1 3 0 2\n1 2 0 3 1", "line 2: the list has 5 items"),
        (1, "Solutions:\n1\nQ\n", "can't be told from a count"),
        (1, "0", "can't be told from a count"),
        (6, right, "this is for n = 4"),
        (8, ".*..\n...*\n*...\n..*.", "this is for n = 4"),
        (8, "(1,2) (2,4) (3,1) (4,3)", "this is for n = 4"),
        (4, "Queen at row 0, column 1\nQueen at row 1, column 3\n", "no whole board"),
        (4, &"1 ".repeat(200_000), "too long"),
        (4, &format!("{}1 3", right.repeat(50_000)), "line 100001: "),
    ] {
        let problem = service.post(&format!("/compare/{n}"), body).problem(400, "invalid_position");
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.contains(cause), "{body:.99}: {problem}");
        let line = detail.strip_prefix("line ").map(|rest| rest.split(':').next().unwrap());
        assert_eq!(problem.get("line").map(Value::to_string).as_deref(), line);
    }
    // "解 1:" in GBK.
    let gbk = service.post("/compare/4", [b"\xbd\xe2 1:\n", right.as_bytes()].concat());
    assert!(gbk.problem(400, "invalid_position")["detail"].as_str().unwrap().contains("encoding"));
    assert_eq!(service.post("/compare/15", "[]").problem(422, "limit_exceeded")["max"], 14);
}

#[test]
fn only_an_empty_list_or_0_says_that_there_are_no_solutions() {
    let service = Service::start("");
    for none in ["[]", " [ ]\r\n", "0\n", r#"{"solutions": []}"#] {
        assert_eq!(service.post("/compare/2", none).json()["correct"], true, "{none}");
        assert_eq!(service.post("/compare/4", none).json()["missing_count"], 2, "{none}");
    }
    for other in [
        "",
        "\n",
        "No solution exists",
        "Segmentation fault, no solution printed",
        "crashed with exit code 0",
        "Total solutions: 5\n0",
        "0.001",
        "[[]]",
        r#"{"count":7,"solutions":[]}"#,
        r#"{"error":"crash","warnings":[]}"#,
    ] {
        let problem = service.post("/compare/2", other).problem(400, "invalid_position");
        assert!(problem["detail"].as_str().unwrap().contains("[] or 0"), "{other}: {problem}");
    }
}

#[test]
fn a_long_output_reads_the_same_however_it_was_saved() {
    let service = Service::start("");
    let drawn = |board| cells(board, ["\x1b[31m♛\x1b[0m", "·"], " ").join("\r\n");
    let text = format!("\u{feff}{}", joined(oracle::solutions(11).iter().map(drawn), "\r\n\r\n"));
    let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for body in [text.as_bytes(), text.replace("\r\n", "\r").as_bytes(), &wide] {
        assert!(body.len() > 1 << 20);
        assert_eq!(service.post("/compare/11", body).json()["correct"], true);
    }
}

#[test]
fn the_command_exits_with_1_unless_the_list_is_correct() {
    let compare = |input| with_input(&["compare", "4", "--format", "text"], Some(input));
    assert_eq!(
        compare("1 3 0 2\n2 0 3 1\n"),
        (0, "Correct: 2 solutions, each once.\n".to_owned(), String::new())
    );
    let expected = "Not correct: 3 boards for 2 solutions; 1 wrong, 1 repeated and 1 missing.\n\n\
        The board at index 2, on line 3, is wrong: the queens at row 0, column 0 and at row 1, column 1 attack each other.\n\
        Q...\n.Q..\n..Q.\n...Q\n\nThe board at index 1, on line 2, repeats that at 0.\n.Q..\n...Q\nQ...\n..Q.\n\nMissing:\n..Q.\nQ...\n...Q\n.Q..\n";
    assert_eq!(compare("1 3 0 2\n1 3 0 2\n0 1 2 3\n"), (1, expected.to_owned(), String::new()));
    assert_eq!(compare("no board").0, 2);
    let refused = with_input(&["check", "4"], Some("[[1,3,0,2],[2,0,3,1]]")).2;
    assert!(refused.contains("compare takes a list"), "{refused}");
}
