//! `/compare`: lists that are right or spoilt, as programs print them.

mod random;
mod styles;

use serde_json::{Value, json};
use styles::{cells, joined};

use crate::support::oracle::{self, Board};
use crate::support::{Service, with_input};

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

/// The file is model-labelled, in the styles of public programs and of languages' own printers.
#[test]
fn outputs_in_many_styles_get_the_right_verdict() {
    let service = Service::start("");
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../fixtures/boards/outputs.json")).unwrap();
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
