use super::{empty, widen};
use crate::solver::classic::Algorithm::{Mask, Scan, Swap};
use crate::solver::classic::{Algorithm, Effort, Step, Steps};
use crate::solver::pace::finish;
use crate::solver::{Progress, oracle};

/// Plays the steps on a board of its own, checks each, and returns the solutions.
fn replay(algorithm: Algorithm, n: usize) -> Vec<Vec<u32>> {
    let (mut board, mut solutions) = (Vec::<usize>::new(), Vec::new());
    let attacked = |board: &[usize], column: usize| {
        (1..)
            .zip(board.iter().rev())
            .any(|(up, &other)| other == column || other.abs_diff(column) == up)
    };
    for step in Steps::new(algorithm, n) {
        match step {
            Step::Place { row, column } => {
                assert!(row == board.len() && !attacked(&board, column));
                board.push(column);
            }
            Step::Reject { row, column } => assert!(row == board.len() && attacked(&board, column)),
            Step::Remove { row, column } => {
                assert_eq!((board.pop(), board.len()), (Some(column), row))
            }
            Step::Solution { columns } => {
                assert!(
                    columns.iter().map(|&column| usize::from(column)).eq(board.iter().copied())
                );
                solutions.push(widen(&columns));
            }
        }
    }
    assert!(board.is_empty());
    solutions
}

#[test]
fn a_replay_finds_every_solution_and_ends_on_an_empty_board() {
    for n in 1..=9 {
        let expected = oracle::completions(&empty(n));
        assert_eq!(replay(Scan, n), expected);
        assert_eq!(replay(Mask, n), expected);
        let mut swapped = replay(Swap, n);
        swapped.sort();
        assert_eq!(swapped, expected);
    }
}

#[test]
fn swap_has_its_own_order() {
    let solutions = replay(Swap, 5);
    let place = |board: [u32; 5]| solutions.iter().position(|solution| *solution == board).unwrap();
    assert!(place([3, 1, 4, 2, 0]) < place([3, 0, 2, 4, 1]));
}

#[test]
fn effort_matches_the_published_tree_sizes() {
    let effort = |algorithm, n| finish(Steps::new(algorithm, n).effort(&Progress::default()));
    for (algorithm, tried_4, tried_8) in [(Scan, 60, 15_720), (Mask, 16, 2_056), (Swap, 32, 5_508)]
    {
        assert_eq!(effort(algorithm, 4), Effort { solutions: 2, tried: tried_4, placed: 16 });
        assert_eq!(effort(algorithm, 8), Effort { solutions: 92, tried: tried_8, placed: 2_056 });
        assert_eq!(effort(algorithm, 10).placed, 35_538);
        assert_eq!(effort(algorithm, 12).placed, 856_188);
    }
}
