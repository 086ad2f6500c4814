//! Times the search for one solution, and checks every answer.
//!
//! ```text
//! cargo bench --bench completion -- [--every K] [FILE]...
//! ```
//!
//! A file has a board on each line: its name, n, 1 if it is solvable or else 0, and its rows joined
//! by `/`, with `X` for a blocked square. `--every K` takes the K-th, the 2K-th and so on. After
//! the files come random positions, on small boards and on large ones, plain patterns of
//! blocked squares, and huge empty boards. A wrong answer ends the run with a panic.

use std::collections::HashSet;
use std::error::Error;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;
use nqueens::{Position, Size, Square};

const RANDOM_POSITIONS: u64 = 1_000;

/// The size of a large board, the numbers of queens given, and how many positions have each.
const LARGE_BOARDS: [(u32, &[u32], u64); 4] = [
    (100, &[1, 10, 50, 80, 90, 96], 200),
    (1_000, &[1, 100, 500, 800, 900, 935, 960], 200),
    (100_000, &[50_000], 10),
    (1_000_000, &[1, 500_000], 2),
];

/// Whether a square is blocked, by its row and column as fractions of the side.
type Pattern = (&'static str, fn(f64, f64) -> bool);

const PATTERNS: [Pattern; 12] = [
    ("corner quarter", |y, x| y < 0.5 && x < 0.5),
    ("corner ninth", |y, x| y < 1.0 / 3.0 && x < 1.0 / 3.0),
    ("two corners", |y, x| (y < 0.25 && x < 0.25) || (y > 0.75 && x > 0.75)),
    ("four corners", |y, x| (y - 0.5).abs() > 0.3 && (x - 0.5).abs() > 0.3),
    ("middle quarter", |y, x| (y - 0.5).abs() < 0.25 && (x - 0.5).abs() < 0.25),
    ("block on an edge", |y, x| y < 0.5 && (x - 0.5).abs() < 0.2),
    ("narrow band", |y, x| (y - x).abs() < 0.15),
    ("wide band", |y, x| (y - x).abs() < 0.25),
    ("all but a band", |y, x| (y - x).abs() > 0.55),
    ("frame", |y, x| (0.15..0.3).contains(&(y - 0.5).abs().max((x - 0.5).abs()))),
    ("triangle", |y, x| y + x < 0.5),
    ("two triangles", |y, x| (y + x - 1.0).abs() > 0.6),
];

struct Case {
    name: String,
    position: Position,
    seed: Option<u64>,
    /// The verdict, where it is known.
    solvable: Option<bool>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut every = 1;
    let mut paths = Vec::new();
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--every" => {
                let k = arguments.next().and_then(|k| k.parse::<NonZeroUsize>().ok());
                every = k.ok_or("--every takes a number from 1")?.get();
            }
            _ => paths.push(argument),
        }
    }

    for path in paths {
        report(&path, &read_boards(&path, every)?);
    }
    report("random positions", &Vec::from_iter((0..RANDOM_POSITIONS).map(small_position)));
    for (n, counts, positions) in LARGE_BOARDS {
        for &count in counts {
            let case = |seed| random_position(n, count, seed, Rng::with_seed(seed));
            report(&format!("n = {n}, {count} given"), &Vec::from_iter((0..positions).map(case)));
        }
    }
    for (pattern, is_blocked) in PATTERNS {
        report(pattern, &[66, 92, 100, 151, 200, 255, 300].map(|n| patterned(n, is_blocked)));
    }
    for n in [100_000, 1_000_000] {
        for (seed, how) in [(None, "without a seed"), (Some(1), "with a seed")] {
            let name = format!("empty board, n = {n}, {how}");
            let case =
                Case { name, position: Position::empty(size(n)), seed, solvable: Some(true) };
            println!("{}: {:.2?}", case.name, run(&case).time);
        }
    }
    Ok(())
}

fn patterned(n: u32, is_blocked: fn(f64, f64) -> bool) -> Case {
    let middle = |line| (f64::from(line) + 0.5) / f64::from(n);
    let squares = (0..n * n).map(|index| Square::new(index / n, index % n));
    let blocked = squares.filter(|square| is_blocked(middle(square.row), middle(square.column)));
    let position = Position::new(size(n), Vec::new(), blocked.collect()).expect("on the board");
    Case { name: format!("n = {n}"), position, seed: None, solvable: None }
}

fn report(title: &str, cases: &[Case]) {
    let outcomes: Vec<_> = cases.iter().map(run).collect();
    let Some(slowest) = outcomes.iter().max_by_key(|outcome| outcome.time) else {
        return println!("{title}: no boards");
    };
    println!(
        "{title}: {} boards, {} solvable, total {:.2?}, slowest {:.2?} ({})",
        cases.len(),
        outcomes.iter().filter(|outcome| outcome.solved).count(),
        outcomes.iter().map(|outcome| outcome.time).sum::<Duration>(),
        slowest.time,
        slowest.name,
    );
}

struct Outcome<'a> {
    name: &'a str,
    solved: bool,
    time: Duration,
}

fn run(Case { name, position, seed, solvable }: &Case) -> Outcome<'_> {
    let start = Instant::now();
    let answer = nqueens::solve(position, *seed);
    let time = start.elapsed();

    let solved = answer.is_some();
    assert!(solvable.is_none_or(|solvable| solvable == solved), "{name}: wrong verdict");
    assert!(answer.is_none_or(|columns| completes(&columns, position)), "{name}: wrong board");
    Outcome { name, solved, time }
}

/// Judges a board by the rules alone, sharing no code with the solver.
fn completes(columns: &[u32], position: &Position) -> bool {
    let n = position.size().get();
    let has_queen = |square: &Square| columns[square.row as usize] == square.column;
    let mut taken = HashSet::new();
    columns.len() == n
        && columns.iter().all(|&column| (column as usize) < n)
        && (0..).zip(columns).flat_map(|(row, &column)| lines(row, column)).all(|l| taken.insert(l))
        && position.queens().iter().all(has_queen)
        && !position.blocked().iter().any(has_queen)
}

/// The column and both diagonals through a square, each as its slope and where it meets row 0.
fn lines(row: u32, column: u32) -> [(i64, i64); 3] {
    [-1, 0, 1].map(|slope| (slope, i64::from(column) - slope * i64::from(row)))
}

fn read_boards(path: &str, every: usize) -> Result<Vec<Case>, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let chosen = text.lines().zip(1..).filter(|(_, number)| number % every == 0);
    chosen
        .map(|(line, number)| parse_board(line).ok_or(format!("{path}:{number}: not a board")))
        .collect()
}

fn parse_board(line: &str) -> Option<Case> {
    let [name, n, verdict @ ("0" | "1"), rows] = *Vec::from_iter(line.split_whitespace()) else {
        return None;
    };
    let mut blocked = Vec::new();
    for (row, cells) in (0..).zip(rows.split('/')) {
        let columns = cells.match_indices('X').map(|(column, _)| column as u32);
        blocked.extend(columns.map(|column| Square::new(row, column)));
    }
    let position = Position::new(Size::new(n.parse().ok()?)?, Vec::new(), blocked).ok()?;
    Some(Case { name: name.to_owned(), position, seed: None, solvable: Some(verdict == "1") })
}

/// From 1 to n/2 queens that don't attack each other, on a board of 20 to 64 rows.
fn small_position(seed: u64) -> Case {
    let mut random = Rng::with_seed(seed);
    let n = random.u32(20..=64);
    random_position(n, random.u32(1..=n / 2), seed, random)
}

/// `count` queens that don't attack each other, or as many as fit.
fn random_position(n: u32, count: u32, seed: u64, mut random: Rng) -> Case {
    let (mut rows, mut columns) = (Vec::from_iter(0..n), Vec::from_iter(0..n));
    let (mut queens, mut taken) = (Vec::new(), HashSet::new());
    let mut misses = 0;
    // After this many misses in a row, every square that is left has almost surely been tried.
    while queens.len() < count as usize && misses < 20 * rows.len().pow(2) {
        let (row, column) = (random.usize(..rows.len()), random.usize(..columns.len()));
        let lines = lines(rows[row], columns[column]);
        if lines.iter().any(|line| taken.contains(line)) {
            misses += 1;
        } else {
            misses = 0;
            taken.extend(lines);
            queens.push(Square::new(rows.swap_remove(row), columns.swap_remove(column)));
        }
    }
    Case {
        name: format!("number {seed}: {} queens, n = {n}", queens.len()),
        position: Position::new(size(n), queens, Vec::new()).expect("the queens are on the board"),
        seed: None,
        solvable: None,
    }
}

fn size(n: u32) -> Size {
    Size::new(n).expect("n is not zero")
}
