//! Boards with queens already on them, and single boards of any size.

use serde_json::{Value, json};

use crate::support::{Service, oracle};

#[test]
fn random_positions_agree_with_the_oracle_on_every_route() {
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(1848));
    let solutions: Vec<_> = (0..=9).map(oracle::solutions).collect();
    for _ in 0..80 {
        let n = random.usize(1..=9);
        let mut squares = |most| {
            let count = random.usize(..=most);
            Vec::from_iter((0..count).map(|_| [random.usize(..n), random.usize(..n)]))
        };
        let (queens, blocked) = (squares(2), squares(n));
        let fits = |board: &&oracle::Board| {
            queens.iter().all(|&[row, column]| board[row] == column)
                && blocked.iter().all(|&[row, column]| board[row] != column)
        };
        let expected: Vec<_> = solutions[n].iter().filter(fits).collect();

        let list = |squares: &[[usize; 2]]| {
            squares.iter().map(|[row, column]| format!("{row}:{column},")).collect::<String>()
        };
        let ask = |route: &str, options: &str| {
            let by_query = service.json(&format!(
                "/{route}/{n}?queens={}&blocked={}{options}",
                list(&queens),
                list(&blocked)
            ));
            let body = json!({"queens": queens, "blocked": blocked}).to_string();
            assert_eq!(service.post(&format!("/{route}/{n}?{options}"), body).json(), by_query);
            by_query
        };
        assert_eq!(ask("solutions", "&board=columns")["solutions"], json!(expected));
        assert_eq!(ask("count", "")["count"], expected.len());
        let through =
            |row: usize, column| expected.iter().filter(|board| board[row] == column).count();
        let squares: Vec<Vec<usize>> =
            (0..n).map(|row| (0..n).map(|column| through(row, column)).collect()).collect();
        assert_eq!(ask("hints", ""), json!({"n": n, "count": expected.len(), "squares": squares}));
        let solved = ask("solve", "&seed=3");
        match expected.iter().find(|board| json!(board) == solved["columns"]) {
            Some(board) => assert_eq!(
                (&solved["solvable"], &solved["board"]),
                (&json!(true), &json!(oracle::rows(board)))
            ),
            None => assert_eq!(
                (expected.len(), solved),
                (0, json!({"n": n, "solvable": false, "columns": null, "board": null}))
            ),
        }
        assert!(expected.is_empty() || ask("check", "")["valid"] == true);
    }
}

#[test]
fn a_position_without_conflicts_can_still_be_a_dead_end() {
    let service = Service::start("");
    assert_eq!(service.json("/check/8?queens=a8,c7")["valid"], true);
    assert_eq!(service.json("/count/8?queens=a8,c7")["count"], 0);
    assert_eq!(service.json("/count/8?queens=a1")["count"], 4);
}

#[test]
fn check_names_each_conflict() {
    let service = Service::start("");
    let diagonal = service.post("/check/4", "[0,1,2,3]").json();
    assert_eq!((&diagonal["valid"], &diagonal["conflict_count"]), (&json!(false), &json!(6)));
    let expected = json!([
        {"reason": "blocked", "queens": [[3, 2]]},
        {"reason": "row", "queens": [[3, 2], [3, 7]]},
        {"reason": "column", "queens": [[3, 2], [7, 2]]},
    ]);
    assert_eq!(service.json("/check/8?queens=c5,h5,c1,c5&blocked=3:2")["conflicts"], expected);
    assert_eq!(service.json("/check/4?columns=1,3,0,2")["solved"], true);
    assert_eq!(service.json("/check/4?columns=1,,,2")["solved"], false);
}

#[test]
fn check_counts_every_conflict_of_a_huge_board() {
    let checked =
        Service::start("").post("/check/1000000", json!(vec![0; 1_000_000]).to_string()).json();
    assert_eq!(checked["conflict_count"], 499_999_500_000u64);
    assert_eq!(checked["conflicts"].as_array().unwrap().len(), 1_000);
}

#[test]
fn check_accepts_what_solve_returns() {
    let service = Service::start("");
    for (n, query) in [
        (1, ""),
        (1_000, ""),
        (1_001, "?seed=1"),
        (64, "?queens=0:0,63:5"),
        (65, "?blocked=0:0"),
        (1_000_000, "?queens=5:5"),
        (1_000_000, "?seed=7"),
    ] {
        let solved = service.get(&format!("/solve/{n}{query}"));
        assert_eq!(solved.json()["board"].is_null(), n > 1_000);
        assert_eq!(service.post(&format!("/check/{n}"), solved.body).json()["solved"], true);
    }
    assert_eq!(service.json("/solve/3")["solvable"], false);
}

#[test]
fn a_puzzle_has_one_completion_and_no_spare_queen() {
    let service = Service::start("");
    for n in [1, 4, 8, 13, 18] {
        let puzzle = service.json(&format!("/puzzle/{n}"));
        assert!(puzzle["seed"].as_u64().unwrap() < 1 << 53);
        assert_eq!(service.json(&format!("/puzzle/{n}?seed={}", puzzle["seed"])), puzzle);
        let completions = service
            .post(&format!("/solutions/{n}?board=columns&limit=2"), puzzle.to_string())
            .json();
        assert_eq!(completions["solutions"], json!([puzzle["solution"]]), "{puzzle}");
        let queens = puzzle["queens"].as_array().unwrap();
        for dropped in queens {
            let fewer: Vec<&Value> = queens.iter().filter(|&queen| queen != dropped).collect();
            let count =
                service.post(&format!("/count/{n}"), json!({"queens": fewer}).to_string()).json();
            assert!(count["count"].as_u64().unwrap() > 1, "{puzzle}");
        }
    }
}

#[test]
fn seeds_keep_every_digit() {
    let puzzle = Service::start("").get("/puzzle/8?seed=18446744073709551615");
    assert!(puzzle.text().contains(r#""seed":18446744073709551615,"#));
}

#[test]
fn a_body_is_judged_by_its_content() {
    let form = [("content-type", "application/x-www-form-urlencoded")];
    let service = Service::start("");
    for body in [".Q..X...........", r#"{"columns":[1,null,null,null]}"#] {
        assert_eq!(service.request("POST", "/count/4", &form, body.as_bytes()).json()["count"], 1);
    }
    assert_eq!(service.post("/count/4", "{}").json()["count"], 2);
    assert_eq!(service.post("/count/4?queens=b4", "").json()["count"], 1);
    assert_eq!(
        service.post("/count/4", "\n".repeat(100_000) + ".Q..............").json()["count"],
        1
    );
}
