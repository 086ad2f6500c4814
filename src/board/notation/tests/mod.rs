mod dice;
mod drawn;
mod misleading;
mod random;
mod replies;
mod samples;
mod written;

use super::{Base, Cells, Notation};
use crate::board::{Position, Size, Square};

fn size(n: u32) -> Size {
    Size::new(n).unwrap()
}

fn squares(pairs: &[(u32, u32)]) -> Vec<Square> {
    pairs.iter().map(|&(row, column)| Square::new(row, column)).collect()
}

fn refusal(n: u32, file: impl AsRef<[u8]>) -> String {
    Position::read(size(n), file.as_ref()).unwrap_err().to_string()
}

#[test]
fn bytes_that_are_not_text_are_refused() {
    assert!(refusal(4, b".Q..\n\xe9...").contains("the encoding is neither UTF-8 nor"));
    assert!(refusal(4, b"b\x004\0").contains("byte order mark"));
    assert!(refusal(4, b"\xff\xfeQ").contains("UTF-16"));
}

#[test]
fn absurd_input_gets_a_short_message() {
    let nested = "[".repeat(200_000) + &"]".repeat(200_000);
    let long_field = format!(r#"{{"{}":1}}"#, "k".repeat(100_000));
    let many = ["a:", "0\n", "title\n", "(\n", "[]"].map(|piece| piece.repeat(100_000));
    let deep = [&nested, &nested[..200_000], &format!(r#"{{"queens":{nested}}}"#), &long_field];
    for text in deep.into_iter().chain(many.iter().map(String::as_str)) {
        match Position::read(size(4), text.as_bytes()) {
            Ok(position) => assert!(position.is_empty() && text.contains("[]")),
            Err(refusal) => assert!(refusal.to_string().len() < 300),
        }
    }
}

#[test]
fn a_list_costs_by_its_length_on_any_board() {
    let far = Position::read(size(u32::MAX), br#"{"queens":["4000000000:7"]}"#).unwrap();
    assert_eq!(far.queens(), [Square::new(4_000_000_000, 7)]);
}

#[test]
fn parameters_take_the_same_lists_as_a_body() {
    let expected = Position::new(size(4), squares(&[(0, 1), (3, 2)]), squares(&[(1, 0)]));
    for (queens, columns, blocked) in
        [("b4, 3:2,", "", "a3"), ("", "1,,,2", "1:0"), ("(0,1) (3,2)", "[1 -1 null 2]", "[[1,0]]")]
    {
        assert_eq!(Position::from_lists(size(4), queens, columns, blocked), expected);
    }
}

#[test]
fn givens_are_queens_and_share_their_base() {
    let all = squares(&[(0, 1), (1, 3), (2, 0), (3, 2)]);
    for (text, columns, givens) in [
        (Some(r#"{"queens":["d3","a2","c1"],"givens":["b4"]}"#), "", ""),
        (Some(r#"{"givens":[[1,2]],"columns":[2,4,1,3]}"#), "", ""),
        (Some("2 4 1 3"), "", "1:2"),
        (None, ",3,0,2", "b4,b4"),
    ] {
        let lists = [("columns", columns), ("givens", givens)];
        let found = Notation::default().find(size(4), text, &lists).unwrap();
        assert_eq!(found.position.queens(), all);
        assert_eq!(found.givens, all[..1]);
    }
}

#[test]
fn a_refusal_has_its_line_and_a_path_only_in_json() {
    let error = |text: &str| Position::read(size(4), text.as_bytes()).unwrap_err();
    assert_eq!(error("Title\r\n\r\n.Q..\r...\n....\n....").line(), Some(4));
    assert_eq!(error("\n{\"queens\":\n[b4]}").line(), Some(3));
    assert!(!error("[1,9,0,2]").to_string().contains('$'));
    assert!(error(r#"{"columns":[1,9,0,2]}"#).to_string().starts_with("$.columns[1]: column 9"));
}

#[test]
fn a_base_or_cells_are_suggested_only_if_they_make_a_solution_or_a_drawing() {
    let from_0 = Notation { base: Some(Base::Zero), cells: None };
    assert!(from_0.read_str(size(4), "2 4 1 3").unwrap_err().to_string().contains("base=1"));
    assert!(refusal(4, "o*oo\noooo\noooo\noooo").ends_with("add cells=*o"));
    for text in ["[4,null,null,2]", "o*oo\noooo", ".Q..\n.#..\n....\n....", "Q_1 = 2\nQ_2 = 4"] {
        assert!(
            !refusal(4, text).contains("base=") && !refusal(4, text).contains("cells="),
            "{text}"
        );
    }
}

#[test]
fn settings_read_back_as_they_print() {
    for text in ["*.", "Q.*", "♛·"] {
        assert_eq!(text.parse::<Cells>().unwrap().to_string(), text);
    }
    for text in ["", "Q", "QQ", "Q ", "Q,", "Q.X#"] {
        assert!(text.parse::<Cells>().unwrap_err().to_string().starts_with("cells must be"));
    }
    assert_eq!(["0", "1"].map(|text| text.parse::<Base>().unwrap().to_string()), ["0", "1"]);
    assert_eq!("2".parse::<Base>().unwrap_err().to_string(), "base must be 0 or 1, not `2`");
}
