use std::collections::BTreeSet;
use std::pin::pin;

use proptest::prelude::*;

use super::*;
use crate::board::{Position, Size, Square};
use crate::solver::construct::construct;
use crate::solver::grid::ones;
use crate::solver::oracle::{completions, is_solution, positions, seeded};
use crate::solver::pace::{advance, finish};

/// The position whose open squares are those for which `is_open(row, column)` holds.
fn position_where(n: u32, mut is_open: impl FnMut(u32, u32) -> bool) -> Position {
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| Square::new(row, column)));
    let blocked = squares.filter(|square| !is_open(square.row, square.column)).collect();
    Position::new(Size::new(n).unwrap(), Vec::new(), blocked).unwrap()
}

/// Completes `grid` within a bounded amount of work, and checks the board that comes back.
fn is_solvable(grid: &Grid) -> bool {
    let mut search = pin!(complete(grid, None));
    let answer = (0..2_000).find_map(|_| advance(search.as_mut())).expect("too much work");
    answer.is_some_and(|columns| {
        assert!(columns.len() == grid.n() && is_solution(&columns));
        assert!(grid.rows().iter().zip(columns).all(|(open, column)| open >> column & 1 == 1));
        true
    })
}

/// One search run to its end, since on small boards `complete` seldom needs its second.
fn search_alone(grid: &Grid, mut guide: impl Guide<MaskBoard>) -> Option<Vec<u32>> {
    let root = Node::new(MaskBoard::new(grid), open_cells(grid).collect(), &mut Random::new(0));
    let reach = root.board.reach(&root.cells);
    let mut search = Search::new(&root, &reach);
    finish(search.run(&mut guide, u64::MAX, &mut Pacer::default()))?.into_solution()
}

fn complete_from_a_list(grid: &Grid, seed: u64) -> Option<Vec<u32>> {
    let rows = (0..).zip(grid.rows());
    let open = rows.flat_map(|(row, &open)| ones(open).map(move |at| Square::new(row, at as u32)));
    let queens = finish(complete_among(&Vec::from_iter(open), grid.n(), Random::new(seed)))?;
    Some(queens.iter().map(|queen| queen.column).collect())
}

fn assert_agrees_with_the_oracle(position: &Position, seed: u64) {
    let grid = Grid::of(position);
    let board = MaskBoard::new(&grid);
    let expected = completions(position);
    for answer in [
        finish(complete(&grid, None)),
        finish(complete(&grid, Some(seed))),
        search_alone(&grid, Impact::new(&board, &mut Random::new(seed))),
        search_alone(&grid, Scout::new(&board, Random::new(seed))),
        complete_from_a_list(&grid, seed),
    ] {
        match answer {
            Some(columns) => assert!(expected.contains(&columns), "{position:?}"),
            None => assert!(expected.is_empty(), "{position:?}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn agrees_with_the_oracle(position in positions(8), seed: u64) {
        assert_agrees_with_the_oracle(&position, seed);
    }
}

#[test]
fn agrees_with_the_oracle_on_barely_solvable_boards() {
    let mut random = Random::new(0);
    for seed in 0..200 {
        assert_agrees_with_the_oracle(&position_where(11, |_, _| random.below(2) == 0), seed);
    }
}

#[test]
fn no_queens_fit_on_no_squares() {
    assert_eq!(finish(complete_among(&[], 0, Random::new(0))), Some(Vec::new()));
}

#[test]
fn solves_every_empty_board_but_two_and_three() {
    for n in 1..=Grid::MAX_N {
        assert_eq!(is_solvable(&Grid::empty(n)), n != 2 && n != 3, "n = {n}");
    }
}

#[test]
fn finds_a_solution_hidden_among_blocked_squares() {
    let mut random = Random::new(0);
    let hidden = construct(40).unwrap();
    for _ in 0..10 {
        let is_open = |row, column| hidden[row as usize] == column || random.below(40) < 6;
        assert!(is_solvable(&Grid::of(&position_where(40, is_open))));
    }
}

#[test]
fn counts_rows_that_are_confined_to_a_few_columns() {
    // Multiplying by an odd number scatters the rows and columns.
    let confined = |rows, columns| {
        Grid::of(&position_where(64, |r, c| r * 27 % 64 >= rows || c * 11 % 64 < columns))
    };
    for rows in [12, 30, 50] {
        assert!(!is_solvable(&confined(rows, rows - 1)));
        assert!(is_solvable(&confined(rows, rows)));
    }
}

#[test]
fn counts_diagonals() {
    let band = position_where(64, |row, column| row.abs_diff(column) < 24);
    assert!(!is_solvable(&Grid::of(&band)));

    // Queens in the middle use up the long diagonals.
    let mut crowded = Grid::empty(64);
    for (row, column) in construct(20).unwrap().into_iter().enumerate() {
        crowded.place(22 + row, 22 + column as usize);
    }
    assert!(!is_solvable(&crowded));
}

#[test]
fn seeds_reach_every_completion() {
    let position = position_where(8, |row, column| row != column);
    let grid = Grid::of(&position);
    let found: BTreeSet<_> = (0..1_000).flat_map(|s| finish(complete(&grid, Some(s)))).collect();
    assert_eq!(Vec::from_iter(found), completions(&position));
}

#[test]
fn a_seed_fixes_the_completion() {
    let mut grid = Grid::empty(12);
    grid.place(3, 4);
    assert_eq!(finish(complete(&grid, None)).unwrap(), [6, 3, 7, 4, 1, 8, 10, 5, 0, 2, 9, 11]);
    assert_eq!(finish(complete(&grid, Some(7))).unwrap(), [8, 3, 0, 4, 7, 10, 6, 11, 1, 5, 9, 2]);
}

#[test]
fn a_search_can_move_between_threads() {
    fn assert_send(_: impl Send) {}
    assert_send(complete(&Grid::empty(1), None));
}

#[test]
fn the_restart_schedule_is_lubys() {
    assert_eq!(Vec::from_iter((1..=15).map(luby)), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
