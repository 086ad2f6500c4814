//! What a game needs: puzzles of a kind, lists of them, and advice.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Service, nqueens, oracle, outcome};

fn completions(n: usize, queens: &Value) -> Vec<oracle::Board> {
    let queens: Vec<[usize; 2]> = serde_json::from_value(queens.clone()).unwrap();
    let fits = |board: &oracle::Board| queens.iter().all(|&[row, column]| board[row] == column);
    oracle::solutions(n).into_iter().filter(fits).collect()
}

/// Follows the advice to its end. Returns the reasons given on the way, and the queens then.
fn follow(
    service: &Service,
    n: usize,
    givens: &Value,
    mut queens: Vec<Value>,
) -> (Vec<String>, Vec<Value>) {
    let (mut reasons, mut blocked) = (Vec::new(), Vec::new());
    loop {
        let body = json!({"givens": givens, "queens": queens, "blocked": blocked}).to_string();
        let advice = service.post(&format!("/advice/{n}"), body).json();
        reasons.push(advice["reason"].as_str().unwrap().to_owned());
        assert!(advice["detail"].as_str().unwrap().ends_with('.') && reasons.len() < 4 * n * n);
        assert_eq!(advice["line"].is_u64(), advice["action"] == "rule_out");
        match advice["action"].as_str().unwrap() {
            "place" => queens.push(advice["square"].clone()),
            "remove" => queens.retain(|queen| *queen != advice["square"]),
            "rule_out" => blocked.push(advice["square"].clone()),
            _ => return (reasons, queens),
        }
    }
}

#[test]
fn a_puzzles_difficulty_is_the_advice_that_it_needs() {
    let service = Service::start("");
    for (difficulty, seed) in ["easy", "medium", "hard"].into_iter().cycle().zip(0..12) {
        let n = 8 + seed % 2;
        let puzzle = service.json(&format!("/puzzle/{n}?difficulty={difficulty}&seed={seed}"));
        assert_eq!(json!(completions(n, &puzzle["queens"])), json!([puzzle["solution"]]));
        let (reasons, _) = follow(&service, n, &puzzle["queens"], Vec::new());
        let used = |start| reasons.iter().any(|reason| reason.starts_with(start));
        let needed = if used("search") {
            "hard"
        } else if used("empties") {
            "medium"
        } else {
            "easy"
        };
        assert_eq!([puzzle["difficulty"].as_str().unwrap(), needed], [difficulty; 2]);
        assert_eq!(reasons.last().unwrap(), "solved");
    }
}

#[test]
fn advice_takes_back_what_is_wrong_but_never_a_given() {
    let service = Service::start("");
    let (reasons, queens) =
        follow(&service, 8, &json!(["a8"]), vec![json!([1, 1]), json!([1, 2]), json!([7, 3])]);
    assert_eq!(
        [&reasons[0], &reasons[1], reasons.last().unwrap()],
        ["conflict", "dead_end", "solved"]
    );
    assert!(queens.len() == 7 && queens.contains(&json!([7, 3])));
    assert_eq!(service.json("/advice/8?givens=a8,c7")["reason"], "unsolvable");
    assert_eq!(service.json("/advice/8?queens=a8,c7")["reason"], "dead_end");
    service.get("/advice/8?givens=9:9").problem(400, "invalid_position");
}

#[test]
fn a_year_of_puzzles_has_no_repeat_and_begins_with_any_shorter_list() {
    let service = Service::start("");
    let year = service.json("/puzzles/8?seed=2027&limit=366&givens=3");
    let puzzles = year["puzzles"].as_array().unwrap();
    let different =
        HashSet::<String>::from_iter(puzzles.iter().map(|puzzle| puzzle["board"].to_string()));
    assert_eq!((different.len(), &year["count"]), (366, &json!(366)));
    for puzzle in puzzles {
        assert_eq!(puzzle["queens"].as_array().unwrap().len(), 3);
        assert_eq!(json!(completions(8, &puzzle["queens"])), json!([puzzle["solution"]]));
    }
    let lines = service.get("/puzzles/8?seed=2027&givens=3&format=ndjson").text();
    assert!(lines.lines().eq(puzzles[..10].iter().map(Value::to_string)));

    let random = service.get("/puzzles/9");
    assert_eq!(random.header("cache-control"), Some("no-store"));
    assert_eq!(service.json(&format!("/puzzles/9?seed={}", random.json()["seed"])), random.json());
}

#[test]
fn an_offset_gives_the_same_puzzles_as_the_whole_list() {
    let service = Service::start("--max-limit 50");
    let whole = service.json("/puzzles/8?seed=5&limit=50");
    for (offset, limit) in [(0, 3), (44, 1), (7, 43)] {
        let page = service.json(&format!("/puzzles/8?seed=5&offset={offset}&limit={limit}"));
        assert_eq!(page["puzzles"], json!(whole["puzzles"].as_array().unwrap()[offset..][..limit]));
        assert_eq!(page["count"], limit);
    }
    assert_eq!(service.get("/puzzles/4?offset=8&limit=1").problem(422, "too_few")["found"], 8);
    assert_eq!(service.get("/puzzles/8?offset=51").problem(422, "limit_exceeded")["max"], 50);
    service.get("/puzzles/8?offset=-1").problem(400, "invalid_parameter");
}

#[test]
fn an_offset_goes_on_from_the_puzzles_that_an_earlier_one_made() {
    let list = "/puzzles/7?seed=3&difficulty=medium&format=ndjson";
    let whole = Service::start("--cache-size 0").get(&format!("{list}&limit=290")).text();
    let service = Service::start("");
    // The list is nearly used up, so a puzzle that was forgotten would soon be repeated.
    for offset in [200, 201, 64, 63, 280, 192, 0] {
        let page = service.get(&format!("{list}&offset={offset}&limit=10")).text();
        assert!(page.lines().eq(whole.lines().skip(offset).take(10)), "{offset}");
    }
    let hits = || service.metric("cache_hits_total");
    let before = hits();
    service.get(&format!("{list}&offset=257&limit=1"));
    assert_eq!(hits() - before, 8);
}

#[test]
fn the_command_prints_lines_as_they_come_and_keeps_those_before_the_end() {
    let mut endless = nqueens("puzzles 18 --seed 1 --limit 1000000000 --format ndjson");
    let mut process = endless.stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(process.wait().unwrap().success());
    assert_eq!(first, Service::start("").json("/puzzles/18?seed=1")["puzzles"][0].to_string());

    let (code, lines, error) = outcome(&mut nqueens("puzzles 4 --seed 1 --format ndjson"));
    assert_eq!((code, lines.lines().count()), (2, 8), "{error}");
}

#[test]
fn too_few_says_how_many_there_are() {
    let service = Service::start("");
    // Each queen of the two solutions of n = 4 is a puzzle.
    assert_eq!(service.get("/puzzles/4?seed=1").problem(422, "too_few")["found"], 8);
    assert_eq!(service.json("/puzzles/4?seed=1&limit=8")["count"], 8);
    assert_eq!(service.get("/puzzle/8?givens=0").problem(422, "too_few")["found"], 0);
    service.get("/puzzles/3").problem(422, "unsolvable");
    assert_eq!(
        service.get("/puzzle/8?givens=8").problem(400, "invalid_parameter")["parameter"],
        "givens"
    );
}
