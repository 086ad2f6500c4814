use proptest::prelude::*;
use serde_json::json;

use crate::board::{Position, Size, Square};
use crate::solver::oracle;

fn read(n: u32, file: impl AsRef<[u8]>) -> Result<Position, String> {
    Position::read(Size::new(n).unwrap(), file.as_ref()).map_err(|error| error.to_string())
}

fn position(queens: &[(u32, u32)], blocked: &[(u32, u32)]) -> Position {
    let squares =
        |list: &[(u32, u32)]| list.iter().map(|&(row, column)| Square::new(row, column)).collect();
    Position::new(Size::new(4).unwrap(), squares(queens), squares(blocked)).unwrap()
}

#[test]
fn a_board_reads_the_same_however_it_was_typed_or_saved() {
    let expected = position(&[(0, 1), (3, 2)], &[(1, 0)]);
    let clean = ".Q..\nX...\n....\n..Q.\n";
    for text in [
        clean,
        "\u{feff}.Q..\r\nX...\r\n....\r\n..Q.\r\n",
        ".Q..\rX...\r....\r..Q.",
        ".Q..X.........Q.",
        "\n\n    . q . .\n\n    x . . .\n    . . . .  \n    . . q .\n\n",
        "0,1,0,0\nX,0,0,0\n,,,\n0,0,0,0\n0,0,1,0",
        "_;♛\u{fe0f};_;_\nX;_;_;_\n_;_;_;_\n_;_;♕;_",
        "|-|Q|-|-|\n|X|-|-|-|\n|-|-|-|-|\n|-|-|Q|-|",
        ".\tQ\t.\t.\nX\u{a0}.\u{a0}.\u{a0}.\n....\n..Q.",
        r#"[".Q..","X...","....","..Q."]"#,
        "\u{feff} {\r\n\"board\": [\". Q . .\", \"x...\", \"....\", \"..Q.\"]}\r\n",
        r#"[[0,1,0,0],["X",0,0,0],[0,0,0,0],[0,0,1,0]]"#,
        r#"{"queens":["B4", " 3 : 2 ", [0,1]],"blocked":[[1,0]],"board":null}"#,
        r#"{"n":4,"columns":[1,null,null,2],"blocked":["a3"]}"#,
    ] {
        assert_eq!(read(4, text).as_ref(), Ok(&expected), "{text:?}");
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let file: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(unit).collect();
        assert_eq!(read(4, file).as_ref(), Ok(&expected));
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_cause_and_place() {
    for (text, expected) in [
        (
            ".Q..\n.#..\n....\n....",
            "line 2, character 2: `#` is not a cell; it means empty to some",
        ),
        (".Q..\n\n...\n....\n....", "line 3 has 3 cells, but a row has 4"),
        (".Q..\r\n....\r\n.....\r\n....", "line 3 has 5 cells"),
        (",Q,,\n,,,Q\nQ,,,\n,,Q,", "line 1 has 1 cells"),
        (".Q..\n....\n....", "the board has 3 rows, but n is 4"),
        ("----\n.Q..\n....\n....\n....", "the board has 5 rows"),
        (".Q..............\n....", "line 1 has 16 cells"),
        (" \r\n", "the position is blank"),
        (r#"{"board":[".Q..","....","....","...."],"columns":[1,3,0,2]}"#, "$.columns disagrees"),
        (r#"{"a\nb":1}"#, r"unknown field `a\nb`"),
        ("1 3 0 2", "character 3: `3` is not a cell; to give each row's column"),
        ("queens=b4", "belong in the URL"),
        ("[2,4,1,3]", "$[1]: column `4` is off the board: columns count from 0 to 3"),
        ("[1,-1,-1,2]", "$[1]: `-1` is not a column"),
        ("[1,3,0]", "$: expected 4 items"),
        ("[1,3,0,2,0]", "$[4]: there are more than 4 items"),
        ("[1.0,3,0,2]", "$[0]: `1.0` is not a column"),
        ("[[0,1],[1,3],[2,0],[3,2]]", "$[0]: it has 2 cells, but a row has 4"),
        ("[[0,10,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]", "$[0]: cell [1]: `10` is not a cell"),
        (r#"["b4","d3"]"#, "$[0]: character 1: `b` is not a cell"),
        (
            r#"{"queens":["b4","e1"]}"#,
            "$.queens[1]: `e1` is off the board, which runs from a1 to d4",
        ),
        (r#"{"queens":["a0"]}"#, "`a0` is off the board"),
        (r#"{"queens":[1,3,0,2]}"#, "$.queens[0]: `1` is not a square"),
        (r#"{"queens":[[0,1,2]]}"#, "$.queens[0]: `[0,1,2]` is not a square"),
        (
            r#"{"blocked":[[0,99999999999999999999999]]}"#,
            "$.blocked[0]: column `99999999999999999999999` is off",
        ),
        (r#"{"queens":"b4"}"#, "$.queens: expected an array"),
        (r#"{"qeens":["b4"]}"#, "unknown field `qeens`"),
        (r#"{"queens":["b4"],"queens":[]}"#, "duplicate field `queens`"),
        (r#"{"n":8,"queens":["b4"]}"#, "$.n is `8`"),
        (r#"{"solution":[1,3,0,2]}"#, "none of queens, blocked, board and columns"),
        (r#"{"queens":["b4"]"#, "line 1 column 16"),
        ("[1,3,0,2]\n[2,0,3,1]", "trailing characters at line 2"),
    ] {
        let message = read(4, text).unwrap_err();
        assert!(message.contains(expected), "{text:?} gave: {message}");
    }
    assert!(read(4, b".Q..\n\xe9...").unwrap_err().starts_with("line 2 is not UTF-8"));
    assert!(read(27, r#"{"queens":["a1"]}"#).unwrap_err().contains("only goes up to n = 26"));
}

#[test]
fn absurd_input_gets_a_short_message() {
    let nested = "[".repeat(1_000_000) + &"]".repeat(1_000_000);
    let long_field = format!(r#"{{"{}":1}}"#, "k".repeat(100_000));
    for text in [&nested, &nested[..1_000_000], &format!(r#"{{"queens":{nested}}}"#), &long_field] {
        assert!(read(4, text).unwrap_err().len() < 300);
    }
}

#[test]
fn ranks_count_from_the_bottom() {
    assert_eq!(read(8, r#"{"queens":["c5"]}"#).unwrap().queens(), [Square::new(3, 2)]);
}

#[test]
fn a_list_costs_by_its_length_on_any_board() {
    let far = read(u32::MAX, r#"{"queens":["4000000000:7"]}"#).unwrap();
    assert_eq!(far.queens(), [Square::new(4_000_000_000, 7)]);
}

proptest! {
    #![proptest_config(oracle::seeded(300))]

    #[test]
    fn every_notation_round_trips(position in oracle::positions(26)) {
        let (size, n) = (position.size(), position.size().get() as u32);
        let algebraic = |square: &Square| format!("{}{}", char::from(b'a' + square.column as u8), n - square.row);
        let queens: Vec<String> = position.queens().iter().map(algebraic).collect();
        let blocked: Vec<String> = position.blocked().iter().map(Square::to_string).collect();
        let from_lists = Position::from_lists(size, &queens.join(", "), "", &blocked.join(","));
        prop_assert_eq!(&from_lists.unwrap(), &position);
        let pairs: Vec<[u32; 2]> = position.blocked().iter().map(|&square| square.into()).collect();
        prop_assert_eq!(&read(n, json!({"queens": queens, "blocked": pairs}).to_string()).unwrap(), &position);

        // A drawing has one mark for each square, and columns have one queen for each row.
        let columns: Vec<Option<u32>> =
            (0..n).map(|row| position.queens().iter().find(|queen| queen.row == row).map(|queen| queen.column)).collect();
        let queens: Vec<Square> = (0..).zip(&columns).filter_map(|(row, &column)| Some(Square::new(row, column?))).collect();
        let only_queens = Position::new(size, queens.clone(), vec![]).unwrap();
        prop_assert_eq!(&read(n, json!(columns).to_string()).unwrap(), &only_queens);
        let listed: Vec<String> = columns.iter().map(|column| column.map_or(String::new(), |c| c.to_string())).collect();
        prop_assert_eq!(&Position::from_lists(size, "", &listed.join(","), "").unwrap(), &only_queens);

        let blocked: Vec<Square> = position.blocked().iter().filter(|square| !queens.contains(square)).copied().collect();
        let mut rows = super::draw(size, queens.clone());
        for square in &blocked {
            rows[square.row as usize].replace_range(square.column as usize..=square.column as usize, "X");
        }
        let drawn = Position::new(size, queens, blocked).unwrap();
        for file in [rows.join("\n"), rows.concat(), json!(rows).to_string(), json!({"board": rows}).to_string()] {
            prop_assert_eq!(&read(n, file).unwrap(), &drawn);
        }
    }

    #[test]
    fn no_text_panics(n in 1..6u32, text in r#"([\[\]{}",: \n]|[0-9QX.a-c♛-]|"queens"|"board"|"columns"|null){0,40}"#) {
        if let Ok(position) = read(n, &text) {
            prop_assert!(position.queens().iter().chain(position.blocked()).all(|square| square.row.max(square.column) < n));
        }
    }
}
