use std::collections::{BTreeSet, HashSet};
use std::pin::pin;

use proptest::prelude::*;

use super::*;
use crate::board::{Size, Square};
use crate::solver::oracle::{completions, crowded_positions, positions, seeded};
use crate::solver::pace::{advance, finish};
use crate::solver::repair::repair;
use crate::solver::{Grid, complete as exact, construct, solve};

fn position(n: u32, queens: Vec<Square>, blocked: Vec<Square>) -> Position {
    Position::new(Size::new(n).unwrap(), queens, blocked).unwrap()
}

fn blocked_where(n: u32, mut is_blocked: impl FnMut(u32, u32) -> bool) -> Position {
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| Square::new(row, column)));
    position(n, Vec::new(), squares.filter(|at| is_blocked(at.row, at.column)).collect())
}

fn queens_of(columns: Vec<u32>) -> Vec<Square> {
    (0..).zip(columns).map(|(row, column)| Square::new(row, column)).collect()
}

/// A random solution with all but `vacant` of its queens given.
fn nearly_solved(n: u32, vacant: usize) -> Position {
    let mut queens = queens_of(finish(repair(n as usize, 1)).unwrap());
    Random::new(2).shuffle(&mut queens);
    position(n, queens.split_off(vacant), Vec::new())
}

/// Solves a position within a bounded amount of work, and checks the board that comes back.
fn is_solvable(position: &Position) -> bool {
    let mut search = pin!(complete(position, 0));
    let answer = (0..20_000).find_map(|_| advance(search.as_mut())).expect("too much work");
    answer.inspect(|columns| assert_completes(columns, position)).is_some()
}

fn assert_completes(columns: &[u32], position: &Position) {
    let n = position.size().get();
    assert!(columns.len() == n && columns.iter().all(|&column| (column as usize) < n));
    for slope in [-1, 0, 1] {
        let lines = columns.iter().zip(0..).map(|(&column, row)| i64::from(column) + slope * row);
        assert_eq!(lines.collect::<HashSet<_>>().len(), n);
    }
    let has_queen = |square: &Square| columns[square.row as usize] == square.column;
    assert!(position.queens().iter().all(has_queen));
    assert!(!position.blocked().iter().any(has_queen));
}

/// Whether the rows from `row` on can each have a rook, in columns not yet `used`.
fn has_room_for_rooks(position: &Position, row: u32, used: u32) -> bool {
    let n = position.size().get() as u32;
    row == n
        || (0..n).any(|column| {
            used >> column & 1 == 0
                && !position.blocked().contains(&Square::new(row, column))
                && has_room_for_rooks(position, row + 1, used | 1 << column)
        })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn agrees_with_the_oracle(
        position in prop_oneof![4 => positions(8), 1 => crowded_positions(6)]
    ) {
        prop_assert_eq!(is_solvable(&position), !completions(&position).is_empty());
    }

    #[test]
    fn the_spread_never_refutes_a_position_that_has_a_completion(position in positions(9)) {
        if !completions(&position).is_empty() {
            let vacancies = finish(Vacancies::of(&position, &mut Random::new(0))).ok().unwrap();
            prop_assert!(finish(check_spread(&vacancies)).is_ok());
        }
    }

    #[test]
    fn a_knot_of_every_line_agrees_with_the_oracle(position in positions(8)) {
        let mut random = Random::new(0);
        if let Ok(vacancies) = finish(Vacancies::of(&position, &mut random)) {
            let verdict = finish(finish(Knot::of(&vacancies, &mut random)).check(u64::MAX));
            prop_assert_eq!(verdict.is_ok(), !completions(&position).is_empty());
        }
    }
}

#[test]
fn agrees_with_the_search_of_a_whole_board_near_the_threshold() {
    let mut random = Random::new(0);
    let mut verdicts = BTreeSet::new();
    for _ in 0..40 {
        let position = blocked_where(20, |_, _| random.below(100) < 72);
        let expected = finish(exact::complete(&Grid::of(&position), None)).is_some();
        assert_eq!(is_solvable(&position), expected, "{position:?}");
        verdicts.insert(expected);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn a_dive_agrees_with_the_exact_search() {
    let mut verdicts = BTreeSet::new();
    for (n, corner) in [(12, 4), (30, 12), (56, 22), (56, 29), (64, 25), (64, 36)] {
        let position = blocked_where(n, |row, column| row < corner && column < corner);
        let grid = Grid::of(&position);
        let open = grid.open_squares().map(|[row, column]| Square::new(row as u32, column as u32));
        let dived = finish(exact::dive_among(open.collect(), n as usize, Random::new(1)));
        assert_eq!(dived.is_some(), finish(exact::complete(&grid, None)).is_some(), "{n} {corner}");
        if let Some(queens) = &dived {
            assert_completes(&Vec::from_iter(queens.iter().map(|queen| queen.column)), &position);
        }
        verdicts.insert(dived.is_some());
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn decides_a_blocked_quarter_that_leaves_too_many_squares_for_the_exact_search() {
    for n in [100, 300] {
        let is_in_middle = |line| (n / 4..3 * n / 4).contains(&line);
        assert!(is_solvable(
            &blocked_where(n, |row, column| is_in_middle(row) && is_in_middle(column))
        ));
        assert!(!is_solvable(&blocked_where(n, |row, column| row.max(column) < n / 2)));
    }
}

#[test]
fn matches_rows_to_columns_exactly_when_rooks_fit() {
    let mut random = Random::new(0);
    for _ in 0..500 {
        let position = blocked_where(7, |_, _| random.below(100) < 62);
        let mut vacancies = finish(Vacancies::of(&position, &mut random)).ok().unwrap();
        let matched = finish(match_rows_to_columns(&mut vacancies)).is_ok();
        assert_eq!(matched, has_room_for_rooks(&position, 0, 0), "{position:?}");
        assert_eq!(matched, (0..7).all(|pair| vacancies.is_open(vacancies.square(pair))));
    }
}

#[test]
fn completes_any_part_of_a_solution() {
    for n in [65, 1_000, 10_000] {
        for vacant in [0, 1, 30, 60, 64, 120, 400, n / 2, n - 1] {
            assert!(is_solvable(&nearly_solved(n, vacant.min(n) as usize)), "{vacant} of {n}");
        }
    }
}

#[test]
fn finishes_a_board_by_forced_moves_alone() {
    let only = construct(300).unwrap();
    assert!(is_solvable(&blocked_where(300, |row, column| only[row as usize] != column)));
}

#[test]
fn avoids_blocked_squares() {
    let mut random = Random::new(0);
    assert!(is_solvable(&blocked_where(300, |_, _| random.below(10) < 7)));
    assert!(is_solvable(&blocked_where(400, |row, column| row % 40 == 0 && column / 2 != row / 4)));
    assert!(is_solvable(&blocked_where(400, |row, column| column % 40 == 0 && row != column / 2)));
}

#[test]
fn refutes_queens_in_conflict() {
    let queen = Square::new(500, 600);
    for (row, column) in [(500, 7), (7, 600), (507, 607), (507, 593)] {
        assert!(!is_solvable(&position(1_000, vec![queen, Square::new(row, column)], Vec::new())));
    }
    assert!(!is_solvable(&position(1_000, vec![queen], vec![queen])));
}

#[test]
fn refutes_a_line_that_is_empty_or_emptied_by_a_forced_move() {
    assert!(!is_solvable(&blocked_where(400, |row, _| row == 7)));
    assert!(!is_solvable(&blocked_where(400, |_, column| column == 7)));
    // The only squares of row 7 and of column 20 share a diagonal.
    let is_blocked = |row, column| (row == 7 && column != 10) || (column == 20 && row != 17);
    assert!(!is_solvable(&blocked_where(400, is_blocked)));
}

#[test]
fn counts_lines_that_are_confined_to_a_few_others() {
    let strays = |line, other, others| line % 20 == 0 && !(other % 7 == 0 && other / 7 < others);
    for others in [19, 20] {
        let solvable = others == 20;
        assert_eq!(is_solvable(&blocked_where(400, |r, c| strays(r, c, others))), solvable);
        assert_eq!(is_solvable(&blocked_where(400, |r, c| strays(c, r, others))), solvable);
    }
}

#[test]
fn counts_diagonals() {
    let middle = queens_of(construct(34).unwrap()).into_iter();
    let queens = middle.map(|queen| Square::new(33 + queen.row, 33 + queen.column)).collect();
    assert!(!is_solvable(&position(100, queens, Vec::new())));
}

#[test]
fn refutes_a_large_corner_by_its_spread() {
    assert!(is_solvable(&position(1_000, queens_of(construct(200).unwrap()), Vec::new())));
    assert!(!is_solvable(&position(1_000, queens_of(construct(400).unwrap()), Vec::new())));
}

#[test]
fn refutes_a_few_tight_lines_on_a_loose_board() {
    for side in 2..=5 {
        let corner = blocked_where(300, |row, column| row < side && column >= side);
        assert_eq!(is_solvable(&corner), side > 3, "{side} rows");
    }
}

#[test]
fn a_seed_fixes_the_completion() {
    let ending = |position: &Position, seed| {
        finish(solve(position, seed)).unwrap().into_iter().rev().take(4).collect::<Vec<_>>()
    };
    let loose = position(1_000, vec![Square::new(3, 4)], vec![Square::new(0, 0)]);
    assert_eq!(ending(&loose, None), [812, 5, 664, 114]);
    assert_eq!(ending(&loose, Some(7)), [30, 147, 939, 328]);

    // Too tight for the first walk.
    let mut random = Random::new(0);
    let tight = blocked_where(70, |_, _| random.below(100) < 85);
    assert_eq!(ending(&tight, Some(7)), [46, 37, 16, 26]);
}

#[test]
fn a_search_can_be_shared_between_threads() {
    fn assert_shareable(_: impl Send + Sync) {}
    assert_shareable(solve(&position(1, Vec::new(), Vec::new()), None));
}
