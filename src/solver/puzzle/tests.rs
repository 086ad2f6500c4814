use std::collections::{BTreeMap, BTreeSet};

use super::Difficulty::{Easy, Hard, Medium};
use super::*;
use crate::board::{Position, Size};
use crate::solver::deduction::oracle::Player;
use crate::solver::oracle::{completions, is_solution};
use crate::solver::pace::finish;

const ANY: Wanted = Wanted { difficulty: None, givens: None };
const DIFFICULTIES: [Option<Difficulty>; 4] = [None, Some(Easy), Some(Medium), Some(Hard)];

/// Judges puzzles against a list of every solution.
struct Judge {
    n: usize,
    solutions: Vec<Vec<u32>>,
}

impl Judge {
    fn new(n: usize) -> Self {
        Self { n, solutions: completions(&Position::empty(Size::new(n as u32).unwrap())) }
    }

    fn completions(&self, queens: &[Square]) -> Vec<&Vec<u32>> {
        let has = |board: &[u32], queen: &Square| board[queen.row as usize] == queen.column;
        self.solutions.iter().filter(|board| queens.iter().all(|queen| has(board, queen))).collect()
    }

    /// `None` unless the queens have exactly one completion.
    fn rate(&self, queens: &[Square]) -> Option<Difficulty> {
        (self.completions(queens).len() == 1).then(|| Player::new(self.n, queens, &[]).difficulty())
    }

    fn is_wanted(&self, queens: &[Square], wanted: Wanted) -> bool {
        let is_needed = |dropped| {
            let fewer = [&queens[..dropped], &queens[dropped + 1..]].concat();
            self.completions(&fewer).len() > 1
        };
        wanted.givens.is_none_or(|givens| givens == queens.len())
            && self.rate(queens).is_some_and(|rating| wanted.difficulty.is_none_or(|d| d == rating))
            && (wanted.givens.is_some() || (0..queens.len()).all(is_needed))
    }

    fn check(&self, puzzle: &Puzzle, wanted: Wanted) {
        assert!(puzzle.queens.is_sorted());
        assert_eq!(self.completions(&puzzle.queens), [&puzzle.solution]);
        assert_eq!(self.rate(&puzzle.queens), Some(puzzle.difficulty), "{puzzle:?}");
        assert!(self.is_wanted(&puzzle.queens, wanted), "{puzzle:?} is not {wanted:?}");
    }

    /// Every puzzle of a kind, by trying each part of each solution.
    fn all(&self, wanted: Wanted) -> BTreeSet<Vec<Square>> {
        let parts = self.solutions.iter().flat_map(|solution| {
            (0..1u32 << self.n).map(move |rows| {
                let queens = (0..).zip(solution).filter(|(row, _)| rows >> row & 1 == 1);
                Vec::from_iter(queens.map(|(row, &column)| Square::new(row, column)))
            })
        });
        parts.filter(|queens| self.is_wanted(queens, wanted)).collect()
    }
}

fn series(n: usize, seed: u64, wanted: Wanted) -> impl Iterator<Item = Puzzle> {
    let mut puzzles = Puzzles::new(n, seed, wanted, crate::solver::Backend::fastest());
    std::iter::from_fn(move || finish(puzzles.next()))
}

fn givens(puzzle: Option<Puzzle>) -> Vec<[u32; 2]> {
    puzzle.unwrap().queens.into_iter().map(<[u32; 2]>::from).collect()
}

#[test]
fn puzzles_are_rated_rightly_and_are_of_the_kind_wanted() {
    for n in [1, 4, 5, 6, 7, 8, 9, 10] {
        let judge = Judge::new(n);
        let mut kinds = vec![ANY, Wanted { givens: Some(n / 2), ..ANY }];
        kinds.push(Wanted { difficulty: Some(Easy), givens: Some(n - 1) });
        if n >= 8 {
            kinds.extend(DIFFICULTIES.map(|difficulty| Wanted { difficulty, givens: None }));
            kinds.extend(DIFFICULTIES.map(|difficulty| Wanted { difficulty, givens: Some(3) }));
        }
        for wanted in kinds {
            for seed in 0..6 {
                judge.check(&finish(puzzle(n, seed, wanted)).unwrap(), wanted);
            }
            series(n, 0, wanted).take(n.div_ceil(2)).for_each(|found| judge.check(&found, wanted));
        }
    }
}

#[test]
fn a_series_gives_each_puzzle_of_a_small_board_once_and_then_ends() {
    for (n, wanted) in [
        (4, ANY),
        (5, Wanted { givens: Some(3), ..ANY }),
        (7, Wanted { difficulty: Some(Easy), ..ANY }),
    ] {
        let mut found = Vec::from_iter(series(n, 0, wanted).map(|puzzle| puzzle.queens));
        found.sort();
        assert_eq!(found, Vec::from_iter(Judge::new(n).all(wanted)));
    }
}

#[test]
fn a_chessboard_has_a_year_of_daily_puzzles() {
    for difficulty in [None, Some(Easy), Some(Medium)] {
        let year = series(8, 2027, Wanted { difficulty, givens: None }).take(366);
        assert_eq!(BTreeSet::from_iter(year.map(|puzzle| puzzle.queens)).len(), 366);
    }
}

#[test]
fn a_series_favours_no_solution() {
    const EXPECTED: usize = 20;
    let mut tally = BTreeMap::new();
    for seed in 0..EXPECTED {
        for puzzle in series(8, seed as u64, ANY).take(92) {
            *tally.entry(puzzle.solution).or_insert(0) += 1;
        }
    }
    assert_eq!(tally.len(), 92);
    let squares: usize = tally.values().map(|&times| EXPECTED.abs_diff(times).pow(2)).sum();
    // Chi-square with 91 degrees of freedom is above 139 one time in a thousand.
    assert!(squares / EXPECTED < 139, "{}", squares / EXPECTED);
}

#[test]
fn a_kind_that_does_not_exist_gives_none() {
    for (n, wanted) in [
        (2, ANY),
        (3, ANY),
        (4, Wanted { difficulty: Some(Hard), ..ANY }),
        (4, Wanted { givens: Some(0), ..ANY }),
        (4, Wanted { givens: Some(5), ..ANY }),
    ] {
        assert_eq!(finish(puzzle(n, 0, wanted)), None);
        assert_eq!(series(n, 0, wanted).next(), None);
    }
}

#[test]
fn the_largest_size_gives_part_of_its_solution() {
    for difficulty in DIFFICULTIES {
        let found = finish(puzzle(32, 0, Wanted { difficulty, givens: None })).unwrap();
        assert!(is_solution(&found.solution));
        assert!(found.queens.iter().all(|at| found.solution[at.row as usize] == at.column));
        assert_eq!(Player::new(32, &found.queens, &[]).difficulty(), found.difficulty);
    }
}

#[test]
fn a_seed_fixes_the_puzzle() {
    let given = |n, wanted| givens(finish(puzzle(n, 7, wanted)));
    assert_eq!(finish(puzzle(4, 7, ANY)).unwrap().solution, [1, 3, 0, 2]);
    assert_eq!(given(4, ANY), [[0, 1]]);
    assert_eq!(given(12, ANY), [[1, 3], [3, 0], [7, 11], [9, 4], [10, 6]]);
    let easy = given(10, Wanted { difficulty: Some(Easy), ..ANY });
    assert_eq!(easy, [[1, 1], [2, 7], [4, 8], [8, 5]]);
    let hard = given(10, Wanted { difficulty: Some(Hard), givens: Some(4) });
    assert_eq!(hard, [[0, 6], [1, 3], [4, 9], [8, 1]]);
}

#[test]
fn a_seed_fixes_the_series() {
    assert_eq!(givens(series(8, 7, ANY).nth(365)), [[1, 1], [4, 0], [7, 4]]);
    let medium = givens(series(14, 7, Wanted { difficulty: Some(Medium), ..ANY }).nth(2));
    assert_eq!(medium, [[2, 3], [4, 8], [6, 4], [7, 0], [10, 10], [13, 9]]);
}

#[test]
fn a_search_can_be_shared_between_threads() {
    fn assert_shareable(_: impl Send + Sync) {}
    assert_shareable(puzzle(1, 0, ANY));
    assert_shareable(Puzzles::new(1, 0, ANY, crate::solver::Backend::fastest()).next());
}
