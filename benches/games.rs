//! Times the commands that puzzle games, graders and students use, in turns with a yardstick.
//!
//! ```sh
//! cargo bench --bench games -- [YARDSTICK COMMAND...]
//! ```

#[expect(dead_code, reason = "the published counts are for the other benchmarks")]
mod support;

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use support::{BINARY, quantile, timed};

const ROUNDS: usize = 3;
const ANSWERS: usize = 100_000;

/// The lines that a command prints, and the seconds that it takes.
fn run(arguments: &str) -> (Vec<Value>, f64) {
    let mut command = Command::new(BINARY);
    let (output, seconds) =
        timed(|| command.args(arguments.split(' ')).args(["--threads", "1"]).output());
    let lines = String::from_utf8(output.expect("it runs").stdout).expect("text");
    (lines.lines().map(|line| line.parse().expect("JSON")).collect(), seconds)
}

fn different_puzzles() -> f64 {
    let (puzzles, seconds) = run("puzzles 10 --seed 1 --givens 5 --limit 10000 --format ndjson");
    let boards =
        HashSet::<String>::from_iter(puzzles.iter().map(|puzzle| puzzle["board"].to_string()));
    assert_eq!(boards.len(), 10_000);
    seconds
}

fn large_puzzles() -> f64 {
    let (puzzles, seconds) = run("puzzles 18 --seed 1 --limit 3000 --format ndjson");
    assert_eq!(puzzles[2_999]["solution"][0], 3);
    seconds
}

fn one_of_each_difficulty() -> f64 {
    let time = |difficulty| {
        let (puzzle, seconds) = run(&format!("puzzle 18 --seed 1 --difficulty {difficulty}"));
        assert_eq!(puzzle[0]["difficulty"], difficulty);
        seconds
    };
    ["easy", "medium", "hard"].map(time).iter().sum()
}

/// Drawn puzzles, answered in three notations. Every other answer has two rows swapped.
fn grading() -> f64 {
    let puzzles = run("puzzles 10 --seed 1 --givens 5 --limit 1000 --format ndjson").0;
    let mut file = tempfile::NamedTempFile::new().expect("a file");
    for (id, puzzle) in puzzles.iter().cycle().take(ANSWERS).enumerate() {
        let mut columns: Vec<usize> =
            serde_json::from_value(puzzle["solution"].clone()).expect("columns");
        columns.swap(0, id % 2);
        let row = |&column| format!("{}Q{}\n", ". ".repeat(column), " .".repeat(9 - column));
        let answer = match id % 3 {
            0 => json!(columns),
            1 => json!(format!("Let me think. <answer>{columns:?}</answer>")),
            _ => json!(format!(
                "Here it is:\n```\n{}```",
                String::from_iter(columns.iter().map(row))
            )),
        };
        let rows: Vec<String> = serde_json::from_value(puzzle["board"].clone()).expect("rows");
        let line = format!("{}\n", json!({"id": id, "puzzle": rows.join("\n"), "answer": answer}));
        file.write_all(line.as_bytes()).expect("room");
    }
    let (verdicts, seconds) = run(&format!("grade 10 --extract last {}", file.path().display()));
    assert!(
        verdicts
            .iter()
            .map(|verdict| verdict["correct"] == true)
            .eq((0..ANSWERS).map(|id| id % 2 == 0))
    );
    seconds
}

/// All of n = 14 through a pipe, as LeetCode has it. The time includes listing them.
fn comparing() -> f64 {
    let one_thread = |name| {
        let mut command = Command::new(BINARY);
        command.args([name, "14", "--threads", "1"]).stdout(Stdio::piped());
        command
    };
    let (output, seconds) = timed(|| {
        let mut lister = one_thread("solutions").spawn()?;
        let output = one_thread("compare").stdin(lister.stdout.take().expect("piped")).output();
        lister.wait().and(output)
    });
    assert!(
        output.expect("they run").stdout.starts_with(br#"{"n":14,"correct":true,"count":365596,"#)
    );
    seconds
}

fn min_conflicts() -> f64 {
    let (runs, seconds) = run("repair 1000 --seed 1");
    assert_eq!(runs[0]["solved"], true);
    seconds
}

fn annealing() -> f64 {
    let (summary, seconds) = run("repair 100 --algorithm annealing --runs 20 --seed 1");
    assert!(summary[0]["runs"]["solved"].as_u64() >= Some(18));
    seconds
}

type Work = (&'static str, fn() -> f64);

const WORK: [Work; 7] = [
    ("10,000 puzzles, n = 10", different_puzzles),
    ("3,000 puzzles, n = 18", large_puzzles),
    ("a puzzle of each difficulty, n = 18", one_of_each_difficulty),
    ("100,000 answers graded, n = 10", grading),
    ("all of n = 14 compared", comparing),
    ("min-conflicts, n = 1,000", min_conflicts),
    ("20 runs of annealing, n = 100", annealing),
];

fn main() {
    let yardstick = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let measure = || {
        let (program, arguments) = yardstick.split_first()?;
        Some(timed(|| Command::new(program).args(arguments).output().expect("it runs")).1)
    };
    let rounds = [(); ROUNDS].map(|()| (WORK.map(|(_, work)| work()), measure()));
    let unit = rounds
        .iter()
        .map(|round| round.1)
        .collect::<Option<Vec<_>>>()
        .map(|times| quantile(&times, 0.5));
    for (index, (name, _)) in WORK.into_iter().enumerate() {
        let seconds = quantile(&rounds.map(|round| round.0[index]), 0.5);
        let ratio =
            unit.map(|unit| format!(", {:.3} of the yardstick's {unit:.2} s", seconds / unit));
        println!("{name}: {seconds:.3} s{}", ratio.unwrap_or_default());
    }
}
