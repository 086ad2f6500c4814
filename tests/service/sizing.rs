//! `fit`: a body is judged at the size that it was written for.

use crate::support::Service;

const SIX: [&str; 6] = [".Q....", "...Q..", ".....Q", "Q.....", "..Q...", "....Q."];

#[test]
fn a_board_in_any_notation_tells_its_size() {
    let service = Service::start("");
    let labelled = SIX.iter().zip(1..).map(|(row, number)| format!("{number} {row}\n"));
    for text in [
        SIX.join("\n"),
        SIX.concat(),
        format!("{SIX:?}"),
        format!("Solution 1:\n{}", String::from_iter(labelled)),
        "[1, 3, 5, 0, 2, 4]".to_owned(),
        "2 4 6 1 3 5".to_owned(),
        "1Q4/3Q2/5Q/Q5/2Q3/4Q1".to_owned(),
        r#"{"n":6,"queens":["b6"]}"#.to_owned(),
    ] {
        let expected = service.post("/check/6?echo=true", &text).json();
        assert_eq!(expected["n"], 6, "{text}");
        for n in [1, 4, 6, 8, 1000] {
            let path = format!("/check/{n}?echo=true&fit=true");
            assert_eq!(service.post(&path, &text).json(), expected, "{n}: {text}");
        }
        service.post("/check/8", &text).problem(400, "invalid_position");
    }
}

#[test]
fn a_tiny_board_is_the_last_resort() {
    let service = Service::start("");
    for (text, n) in [("Q", 1), ("Q+\n++", 2), ("+ + Q +\n+ + + +\n+ + + +\n+ + + +", 4)] {
        assert_eq!(service.post("/check/8?fit=true&cells=Q%2B", text).json()["n"], n, "{text}");
    }
}

#[test]
fn a_spoilt_drawing_is_refused_for_its_own_mistake() {
    let service = Service::start("");
    let refusal = |path, text: &str| service.post(path, text).problem(400, "invalid_position");
    let mut texts = vec![SIX[1..].join("\n"), SIX.join("\n").replace('Q', "*")];
    for line in 0..6 {
        for spoilt in ["Q....", "Q......", "Q..?.."] {
            let mut rows = SIX;
            rows[line] = spoilt;
            texts.extend([rows.join("\n"), format!("{rows:?}")]);
        }
    }
    for text in texts {
        for path in ["/check/4?fit=true", "/check/5?fit=true", "/check/8?fit=true"] {
            assert_eq!(refusal(path, &text), refusal("/check/6", &text), "{path}: {text}");
        }
    }
}

#[test]
fn n_stands_if_the_body_tells_no_size_that_is_allowed() {
    let service = Service::start("--max-solve-n 7");
    for text in ["b4", "b4 f6", "hello", "one\ntwo", "", "0 4 7 5 2 6 1 3"] {
        let [fitted, plain] = ["/check/5?fit=true", "/check/5"].map(|it| service.post(it, text));
        assert_eq!(fitted.text(), plain.text(), "{text}");
    }
    assert_eq!(service.json("/check/5?fit=true&queens=a1"), service.json("/check/5?queens=a1"));
}
