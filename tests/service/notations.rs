//! The ways to write a position, as far as they concern the routes. The reader has its own tests.

use serde_json::{Value, json};

use crate::support::{Service, with_input};

#[test]
fn whatever_is_printed_for_one_board_can_be_checked() {
    let service = Service::start("");
    for n in [1, 4, 9, 12] {
        let mut printed = vec![(format!("/solve/{n}?seed=1"), n)];
        for (board, format) in ["rows", "columns"]
            .into_iter()
            .flat_map(|board| ["json", "ndjson", "text"].map(|format| (board, format)))
        {
            printed.push((format!("/solutions/{n}?limit=1&board={board}&format={format}"), n));
        }
        for route in [
            format!("puzzle/{n}?"),
            format!("puzzles/{n}?limit=1&"),
            format!("puzzles/{n}?limit=1&format=ndjson&"),
        ] {
            printed.push((format!("/{route}seed=1&givens={}", n - 1), n - 1));
        }
        // A lone `0` has always been read as an empty square.
        printed.retain(|(url, _)| n > 1 || !url.ends_with("columns&format=text"));
        for (url, queens) in printed {
            let checked = service.post(&format!("/check/{n}"), service.get(&url).body).json();
            assert_eq!(
                (&checked["valid"], &checked["queen_count"]),
                (&json!(true), &json!(queens)),
                "{url}: {checked}"
            );
        }
    }
}

#[test]
fn base_and_cells_say_how_to_read_and_answers_still_count_from_zero() {
    let service = Service::start("");
    let expected = service.json("/solutions/4?queens=0:1")["solutions"].clone();
    assert_eq!(service.json("/solutions/4?queens=1:2&base=1")["solutions"], expected);
    assert_eq!(
        service.post("/solutions/4?cells=*o", "o*oo\noooo\noooo\noooo").json()["solutions"],
        expected
    );
    assert_eq!(
        service.json("/solutions/4?base=1&after=1,3,0,2&board=columns")["solutions"],
        json!([[2, 0, 3, 1]])
    );
    for (query, parameter) in [("base=2", "base"), ("cells=Q", "cells"), ("cells=QQ", "cells")] {
        assert_eq!(
            service.get(&format!("/check/4?{query}")).problem(400, "invalid_parameter")["parameter"],
            parameter
        );
    }

    let padded = format!("/solutions/8?limit=1&base=1&queens={}1:1", "1:1,".repeat(400));
    let next = service.json(&padded)["next"].as_str().unwrap().to_owned();
    assert_eq!(
        service.json(&next)["solutions"],
        service.json("/solutions/8?limit=1&offset=1")["solutions"]
    );
}

#[test]
fn a_drawing_whose_x_is_in_doubt_needs_cells() {
    let service = Service::start("");
    let x_for_empty = "XQXX\nXXXQ\nQXXX\nXXXX";
    let x_for_queen = "X...\n.X..\n..X.\n...X";
    for (body, cells) in [(x_for_empty, "cells=QX"), (x_for_queen, "cells=X.")] {
        let problem = service.post("/count/4", body).problem(400, "invalid_position");
        assert!(problem["detail"].as_str().unwrap().ends_with(cells), "{problem}");
    }
    assert_eq!(service.post("/count/4?cells=QX", x_for_empty).json(), json!({"n": 4, "count": 1}));
    assert_eq!(service.post("/check/4?cells=X.", x_for_queen).json()["queen_count"], 4);
    assert_eq!(service.post("/check/4?cells=Q.X", x_for_queen).json()["blocked_count"], 4);
}

/// Both files are model-labelled. A reply has the fields of `answer` or `verdict`, or with
/// `may_refuse` is a 400, and never has the words in `never`.
#[test]
fn misleading_texts_are_read_rightly_or_refused() {
    let service = Service::start("");
    let boards = include_str!("../fixtures/boards/misleading.json");
    let answers = include_str!("../fixtures/boards/answers.json");
    for case in
        [boards, answers].iter().flat_map(|it| serde_json::from_str::<Vec<Value>>(it).unwrap())
    {
        let body = case["body"].as_str().map_or_else(|| case["object"].to_string(), str::to_owned);
        let response = service.post(case["path"].as_str().unwrap(), body);
        let reply: Value = response.text().trim().parse().unwrap();
        let expected = case["answer"].as_object().or(case["verdict"].as_object());
        let is_right = expected
            .is_some_and(|it| it.iter().all(|(name, value)| reply[name] == *value))
            || (case["may_refuse"] == true && response.status == 400);
        let says_never = case["never"].as_str().is_some_and(|it| response.text().contains(it));
        assert!(is_right && !says_never, "{}: {reply}", case["kind"]);
    }
}

#[test]
fn every_route_and_command_refuses_words_that_could_change_a_position() {
    let service = Service::start("");
    let body = "\nwalls: b4 d5";
    for name in ["solutions", "count", "solve", "check", "hints", "advice", "picture", "repair"] {
        let problem = service.post(&format!("/{name}/8"), body).problem(400, "invalid_position");
        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.starts_with("line 2: `walls:`") && problem["line"] == 2, "{problem}");
        let refusal = (2, String::new(), format!("error: {detail}\n"));
        assert_eq!(with_input(&[name, "8", "-"], Some(body)), refusal);
    }
    assert_eq!(service.post("/count/8", r#"{"blocked":["b4","d5"]}"#).json()["count"], 78);
    assert_eq!(service.post("/count/8", "Queens: b4 d5").json()["count"], 2);
}

#[test]
fn every_route_takes_givens_as_queens() {
    let service = Service::start("");
    for route in ["solutions/6", "count/6", "solve/6", "check/6", "hints/6", "picture/6"] {
        let expected = service.get(&format!("/{route}?queens=b6,d5")).body;
        assert!(service.get(&format!("/{route}?queens=b6&givens=d5")).body == expected, "{route}");
        assert!(service.post(&format!("/{route}?givens=d5"), "b6").body == expected, "{route}");
        let json = r#"{"givens":["b6","d5"]}"#;
        assert!(service.post(&format!("/{route}"), json).body == expected, "{route}");
    }
}
