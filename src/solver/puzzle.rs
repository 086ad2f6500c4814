//! Puzzles: positions with exactly one completion and no queen to spare.
//!
//! As Sudoku setters do, start from a random solution and take away, in random order, each queen
//! that the others imply. One pass is enough: a queen that is needed stays needed as others go.

use super::complete::complete;
use super::grid::Grid;
use super::pace::pause;
use super::random::Random;
use super::repair::repair;
use crate::board::Square;

/// A position with exactly one completion, which it would lose with any of its queens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The queens given, in reading order.
    pub queens: Vec<Square>,
    /// The completion, as each row's column.
    pub solution: Vec<u32>,
}

/// The puzzle for this seed, or `None` for the two sizes that have no solution.
pub async fn puzzle(n: usize, seed: u64) -> Option<Puzzle> {
    let mut random = Random::new(seed);
    let mut rows = Vec::from_iter(0..n as u32);
    random.shuffle(&mut rows);
    let solution = repair(n, random.below(u32::MAX as usize) as u64).await?;

    let queen_of = |row| Square::new(row, solution[row as usize]);
    let mut queens = Vec::from_iter((0..n as u32).map(queen_of));
    for candidate in rows.into_iter().map(queen_of) {
        if is_implied(n, candidate, &queens).await {
            queens.retain(|&queen| queen != candidate);
        }
        pause().await;
    }
    Some(Puzzle { queens, solution })
}

/// Whether every completion of the other `queens` has a queen on `candidate`.
async fn is_implied(n: usize, candidate: Square, queens: &[Square]) -> bool {
    let mut grid = Grid::empty(n);
    grid.restrict(candidate.row as usize, !(1 << candidate.column));
    for queen in queens.iter().filter(|&&queen| queen != candidate) {
        grid.place(queen.row as usize, queen.column as usize);
    }
    complete(&grid, None).await.is_none()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, Size};
    use crate::solver::oracle::{completions, is_solution};
    use crate::solver::pace::finish;

    fn solutions_with(n: usize, queens: Vec<Square>) -> Vec<Vec<u32>> {
        completions(&Position::new(Size::new(n as u32).unwrap(), queens, Vec::new()).unwrap())
    }

    #[test]
    fn has_one_completion_and_no_spare_queen() {
        for n in [1, 4, 5, 6, 7, 8, 9, 10] {
            for seed in 0..8 {
                let Puzzle { queens, solution } = finish(puzzle(n, seed)).unwrap();
                assert!(queens.is_sorted());
                assert_eq!(solutions_with(n, queens.clone()), [solution]);
                for dropped in 0..queens.len() {
                    let mut fewer = queens.clone();
                    fewer.remove(dropped);
                    assert!(solutions_with(n, fewer).len() > 1, "n = {n}, seed {seed}");
                }
            }
        }
    }

    #[test]
    fn two_and_three_have_none() {
        assert_eq!(finish(puzzle(2, 0)), None);
        assert_eq!(finish(puzzle(3, 0)), None);
    }

    #[test]
    fn the_largest_size_gives_part_of_its_solution() {
        let Puzzle { queens, solution } = finish(puzzle(32, 0)).unwrap();
        assert!(is_solution(&solution));
        assert!((1..32).contains(&queens.len()));
        assert!(queens.iter().all(|queen| solution[queen.row as usize] == queen.column));
    }

    #[test]
    fn a_seed_fixes_the_puzzle() {
        let given = |n| finish(puzzle(n, 7)).unwrap().queens.into_iter().map(<[u32; 2]>::from);
        assert_eq!(finish(puzzle(4, 7)).unwrap().solution, [1, 3, 0, 2]);
        assert_eq!(Vec::from_iter(given(4)), [[0, 1]]);
        assert_eq!(Vec::from_iter(given(12)), [[1, 3], [3, 0], [7, 11], [9, 4], [10, 6]]);
    }
}
