//! `/repair`, against a naive count of conflicts and the textbook's figures.

use serde_json::{Value, json};

use crate::support::Service;

fn conflicts(board: &[usize]) -> usize {
    let pairs = (0..board.len()).flat_map(|low| (0..low).map(move |high| (high, low)));
    pairs.filter(|&(a, b)| board[a] == board[b] || board[a].abs_diff(board[b]) == b - a).count()
}

fn neighbours(board: &[usize]) -> Vec<Vec<usize>> {
    let after = |row, column| conflicts(&[&board[..row], &[column], &board[row + 1..]].concat());
    (0..board.len())
        .map(|row| (0..board.len()).map(|column| after(row, column)).collect())
        .collect()
}

/// The fewest conflicts after a move of a queen in one of these rows.
fn best_move(board: &[usize], rows: impl Iterator<Item = usize>) -> Option<usize> {
    let table = &neighbours(board);
    let others = |row: usize| {
        (0..board.len()).filter(move |&it| it != board[row]).map(move |it| table[row][it])
    };
    rows.flat_map(others).min()
}

fn is_attacked(board: &[usize], row: usize) -> bool {
    (0..board.len()).any(|other| {
        other != row && [0, row.abs_diff(other)].contains(&board[row].abs_diff(board[other]))
    })
}

fn columns(value: &Value) -> Vec<usize> {
    serde_json::from_value(value.clone()).unwrap()
}

/// Whether the search had no move left, by the rule of its algorithm.
fn is_stuck(algorithm: &str, board: &[usize], may_go_sideways: bool) -> bool {
    let rows =
        (0..board.len()).filter(|&row| algorithm != "min-conflicts" || is_attacked(board, row));
    let best = best_move(board, rows).unwrap();
    best > conflicts(board)
        || (best == conflicts(board) && algorithm == "hill-climbing" && !may_go_sideways)
}

fn replay(run: &Value, most_sideways: usize) {
    let (algorithm, mut board) = (run["algorithm"].as_str().unwrap(), columns(&run["start"]));
    assert_eq!(run["start_conflicts"], conflicts(&board));
    assert_eq!(run["neighbours"], json!(neighbours(&board)));
    let (mut sideways, mut moves) = (0, 0);
    for step in run["steps"].as_array().unwrap() {
        let before = board.clone();
        assert!(conflicts(&before) > 0);
        if step["op"] == "restart" {
            // The other two may also have reached their limit, with tries that leave no step.
            let is_stuck = is_stuck(algorithm, &before, sideways < most_sideways);
            assert!(is_stuck || algorithm != "hill-climbing", "{run}");
            (board, sideways) = (columns(&step["columns"]), 0);
        } else {
            let [row, column] = ["row", "column"].map(|name| step[name].as_u64().unwrap() as usize);
            assert_ne!(std::mem::replace(&mut board[row], column), column);
            let (now, then) = (conflicts(&before), conflicts(&board));
            (sideways, moves) = (if then == now { sideways + 1 } else { 0 }, moves + 1);
            let is_best_of = |rows| then <= now && best_move(&before, rows) == Some(then);
            match algorithm {
                "hill-climbing" => assert!(is_best_of(0..board.len()) && sideways <= most_sideways),
                "min-conflicts" => assert!(is_best_of(row..row + 1) && is_attacked(&before, row)),
                _ => {}
            }
        }
        assert_eq!(step["conflicts"], conflicts(&board));
    }
    let is_solved = conflicts(&board) == 0;
    assert_eq!(
        [&run["columns"], &run["conflicts"], &run["solved"]],
        [&json!(board), &json!(conflicts(&board)), &json!(is_solved)]
    );
    assert_eq!(
        run["runs"][if is_solved { "mean_moves_solved" } else { "mean_moves_failed" }],
        f64::from(moves)
    );
    match run["stop"].as_str() {
        None => assert!(is_solved),
        Some("limit") => assert!(!is_solved),
        Some(stop) => assert!(is_stuck(algorithm, &board, stop != "plateau"), "{run}"),
    }
}

#[test]
fn every_step_follows_its_rule_and_has_the_naive_count() {
    let (service, mut endings) = (Service::start(""), std::collections::BTreeSet::new());
    for (settings, sideways) in [
        ("min-conflicts", 0),
        ("hill-climbing", 0),
        ("hill-climbing&sideways=3", 3),
        ("annealing&temperature=2", 0),
        ("annealing&temperature=0", 0),
    ] {
        for (seed, n) in (0..60).zip([1, 2, 3, 4, 5, 6, 6, 8, 8, 11].into_iter().cycle()) {
            let query = format!("seed={seed}&restarts={}&limit=1500&neighbours=true", seed % 3);
            let run = service.json(&format!("/repair/{n}?algorithm={settings}&{query}"));
            replay(&run, sideways);
            let restarts =
                run["steps"].as_array().unwrap().iter().filter(|it| it["op"] == "restart").count();
            assert!(restarts == seed % 3 || (restarts < seed % 3 && run["solved"] == true));
            // The first restart comes exactly where a run without restarts ends.
            let query = format!("seed={seed}&limit=1500&neighbours=true");
            let once = service.json(&format!("/repair/{n}?algorithm={settings}&{query}"));
            replay(&once, sideways);
            let steps = run["steps"].as_array().unwrap().iter();
            assert!(
                steps.take_while(|it| it["op"] == "move").eq(once["steps"].as_array().unwrap())
            );
            endings.insert(run["stop"].to_string());
        }
    }
    let climb = |seed| {
        service.json(&format!(
            "/repair/8?algorithm=hill-climbing&sideways=9&neighbours=true&seed={seed}"
        ))
    };
    let trapped = (0..1_000).map(climb).find(|run| run["stop"] == "local_minimum").unwrap();
    let url = "/repair/8?algorithm=annealing&temperature=0&neighbours=true";
    for run in [service.post(url, trapped.to_string()).json(), trapped] {
        replay(&run, 9);
        endings.insert(run["stop"].to_string());
    }
    assert_eq!(endings.len(), 5, "{endings:?}");
}

/// The figures are Russell and Norvig's.
#[test]
fn hill_climbing_has_the_textbooks_figures() {
    let service = Service::start("");
    let figures = |query: &str| {
        let runs = &service.json(&format!("/repair/8?seed=1&runs=10000&algorithm={query}"))["runs"];
        let figure = |name: &str| runs[name].as_f64().unwrap();
        (
            figure("solved") / 100.0,
            figure("mean_moves_solved").round(),
            figure("mean_moves_failed").round(),
        )
    };
    let (percent, solved, stuck) = figures("hill-climbing");
    assert!(
        (percent - 14.0).abs() < 1.5 && (solved, stuck) == (4.0, 3.0),
        "{percent} {solved} {stuck}"
    );
    let (percent, ..) = figures("hill-climbing&sideways=100");
    assert!((percent - 94.0).abs() < 1.5, "{percent}");
}

#[test]
fn annealing_solves_nine_in_ten_and_takes_worse_moves_by_the_metropolis_rule() {
    let service = Service::start("");
    assert!(
        service.json("/repair/8?algorithm=annealing&seed=1&runs=1000")["runs"]["solved"].as_u64()
            >= Some(900)
    );

    let (start, temperature) = ([1, 3, 0, 0], 0.8);
    let table = neighbours(&start);
    let rise = |(row, column): (usize, usize)| table[row][column] as f64 - conflicts(&start) as f64;
    let moves = (0..16).map(|at| (at / 4, at % 4)).filter(|&(row, column)| column != start[row]);
    let expected: f64 = moves.map(|to| (-rise(to) / temperature).exp().min(1.0) / 12.0).sum();
    let url = format!(
        "/repair/4?algorithm=annealing&columns=1,3,0,0&temperature={temperature}&limit=1&runs=100000&seed=1"
    );
    let runs = &service.json(&url)["runs"];
    let solved = runs["solved"].as_f64().unwrap() / 1e5;
    let taken = solved + (1.0 - solved) * runs["mean_moves_failed"].as_f64().unwrap();
    assert!(
        (taken - expected).abs() < 0.01 && (solved - 1.0 / 12.0).abs() < 0.005,
        "{taken} {expected} {solved}"
    );
}

#[test]
fn a_thousand_queens_are_solved_and_the_answer_can_be_checked() {
    let service = Service::start("");
    let run = service.get("/repair/1000?seed=1");
    assert_eq!(conflicts(&columns(&run.json()["columns"])), 0);
    assert_eq!(service.post("/check/1000", &run.body).json()["solved"], true);
}

#[test]
fn a_start_keeps_its_queens_and_a_seed_gives_the_same_first_run() {
    let service = Service::start("");
    let random = service.get("/repair/9?queens=0:4,8:4");
    assert_eq!(random.header("cache-control"), Some("no-store"));
    let (run, start) = (random.json(), columns(&random.json()["start"]));
    assert_eq!([start[0], start[8]], [4, 4]);
    let again = service.json(&format!("/repair/9?queens=0:4,8:4&runs=5&seed={}", run["seed"]));
    assert_eq!([&again["start"], &again["steps"]], [&run["start"], &run["steps"]]);
}

#[test]
fn the_defaults_of_annealing_solve_nine_in_ten_on_larger_boards_too() {
    let service = Service::start("");
    for n in [12, 30, 100] {
        let runs =
            &service.json(&format!("/repair/{n}?algorithm=annealing&seed=1&runs=50"))["runs"];
        assert!(runs["solved"].as_u64() >= Some(45), "{n}: {runs}");
    }
}

#[test]
fn a_run_restarts_at_its_limit_but_not_for_ever() {
    let service = Service::start("");
    let run = service.json("/repair/30?algorithm=annealing&seed=1&limit=5&restarts=3");
    let restarts = run["steps"].as_array().unwrap().iter().filter(|step| step["op"] == "restart");
    assert!(restarts.count() == 3 && run["stop"] == "limit");

    let run = service.json(&format!("/repair/3?seed=1&restarts={}", u64::MAX));
    assert!(run["steps"].as_array().unwrap().len() == 100_000 && run["stop"] == "limit");
}

#[test]
fn what_has_no_meaning_is_refused() {
    let service = Service::start("");
    for url in ["/repair/4?queens=1:0,1:3", "/repair/4?blocked=0:0"] {
        service.get(url).problem(400, "invalid_position");
    }
    for query in [
        "sideways=1",
        "temperature=2",
        "cooling=0.5&algorithm=hill-climbing",
        "runs=0",
        "limit=0",
        "restarts=-1",
    ] {
        let problem = service.get(&format!("/repair/8?{query}")).problem(400, "invalid_parameter");
        assert_eq!(problem["parameter"], query.split('=').next().unwrap());
    }
    for query in
        ["temperature=-1", "temperature=nan", "temperature=inf", "temperature=0,5", "cooling=1.1"]
    {
        service
            .get(&format!("/repair/8?algorithm=annealing&{query}"))
            .problem(400, "invalid_parameter");
    }
    for url in ["/repair/1001", "/repair/101?neighbours=true", "/repair/8?runs=100001"] {
        service.get(url).problem(422, "limit_exceeded");
    }
}
