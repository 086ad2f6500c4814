//! What the tests compare with: a solver too simple to be wrong, and random positions for it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::board::{Position, Size, Square};

/// Every completion, in lexicographic order.
pub fn completions(position: &Position) -> Vec<Vec<u32>> {
    let n = position.size().get() as u32;
    let mut boards = vec![Vec::new()];
    for row in 0..n {
        let allowed = |&column: &u32| {
            !position.blocked().contains(&Square::new(row, column))
                && position.queens().iter().all(|queen| queen.row != row || queen.column == column)
        };
        let columns: Vec<u32> = (0..n).filter(allowed).collect();
        let extended = boards.iter().flat_map(|board: &Vec<u32>| {
            let safe = columns.iter().filter(|&&column| is_safe_below(board, column));
            safe.map(|&column| [&board[..], &[column]].concat())
        });
        boards = extended.collect();
    }
    boards
}

pub fn is_solution(columns: &[u32]) -> bool {
    let on_board = columns.iter().all(|&column| (column as usize) < columns.len());
    on_board && (0..columns.len()).all(|row| is_safe_below(&columns[..row], columns[row]))
}

fn is_safe_below(board: &[u32], column: u32) -> bool {
    (1..)
        .zip(board.iter().rev())
        .all(|(up, &other)| other != column && other.abs_diff(column) != up)
}

/// Positions with few enough queens that many can be completed.
pub fn positions(max_n: u32) -> impl Strategy<Value = Position> {
    positions_with(max_n, |n| (n / 3).max(2))
}

/// Positions in which most queens conflict.
pub fn crowded_positions(max_n: u32) -> impl Strategy<Value = Position> {
    positions_with(max_n, |n| 3 * n)
}

fn positions_with(max_n: u32, most_queens: fn(usize) -> usize) -> impl Strategy<Value = Position> {
    // The greater of two sizes, because the smallest boards have little to find.
    (1..=max_n, 1..=max_n).prop_flat_map(move |(one, other)| {
        let n = one.max(other);
        let size = Size::new(n).unwrap();
        let square = (0..n, 0..n).prop_map(|(row, column)| Square::new(row, column));
        let queens = vec(square.clone(), 0..=most_queens(size.get()));
        let blocked = vec(square, 0..=size.get().pow(2) / 3);
        (queens, blocked)
            .prop_map(move |(queens, blocked)| Position::new(size, queens, blocked).unwrap())
    })
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1850), failure_persistence: None, ..Config::default() }
}
