use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::{empty, list, set_of, widen};
use crate::board::{Position, Size, Square};
use crate::solver::list::{Batches, Seek, Subtrees};
use crate::solver::pace::finish;
use crate::solver::{Backend, Counter, Progress, SolutionSet, oracle};

static TWELVE: LazyLock<Vec<Vec<u32>>> = LazyLock::new(|| oracle::completions(&empty(12)));

/// Turns and mirrors each board square by square, and keeps the least image.
fn least_of_each_class(boards: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let turned = |board: &Vec<u32>| {
        let mut image = board.clone();
        (0..)
            .zip(board)
            .for_each(|(row, &column)| image[column as usize] = board.len() as u32 - 1 - row);
        Some(image)
    };
    let least = |board: &Vec<u32>| {
        let upside_down = board.iter().rev().copied().collect();
        [board.clone(), upside_down]
            .into_iter()
            .flat_map(|side| std::iter::successors(Some(side), turned).take(4))
            .min()
    };
    boards.iter().filter_map(least).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn empty_boards_list_as_the_oracle_does() {
    for n in 1..=12 {
        let expected = if n == 12 { TWELVE.clone() } else { oracle::completions(&empty(n)) };
        let classes = least_of_each_class(&expected);
        for backend in Backend::available() {
            assert_eq!(list(&set_of(&empty(n), false), &[], backend), expected, "{n} {backend}");
            assert_eq!(list(&set_of(&empty(n), true), &[], backend), classes, "{n} {backend}");
        }
    }
}

#[test]
fn no_set_has_more_rows_than_a_lane_has_bits() {
    assert!(SolutionSet::of(&empty(32)).is_some());
    assert!(SolutionSet::of(&empty(33)).is_none());
}

/// The last two rows are left only their first `width` columns.
fn tight_at_the_bottom(n: u32, width: u32) -> Position {
    let blocked = (n - 2..n).flat_map(|row| (width..n).map(move |column| Square::new(row, column)));
    Position::new(Size::new(n).unwrap(), Vec::new(), blocked.collect()).unwrap()
}

#[test]
fn a_tight_spot_at_the_bottom_is_met_once() {
    let hopeless = finish(set_of(&tight_at_the_bottom(18, 2), false).screened());
    assert_eq!(Batches::new(&hopeless, &[]).count(), 0);

    // Columns 0 and 2 are spoken for, so hours of prefixes that begin with 0 lead nowhere.
    let batches = Batches::new(&set_of(&tight_at_the_bottom(20, 3), false), &[]);
    let mut solved = batches.take(1_000).map(|batch| finish(batch.solve(Backend::fastest())));
    let first = solved.find_map(|boards| boards.get(0).map(widen)).unwrap();
    assert!(oracle::is_solution(&first) && first[0] == 1, "{first:?}");
}

#[test]
fn looking_ahead_loses_no_solution() {
    for width in [3, 4] {
        let (set, backend) = (set_of(&tight_at_the_bottom(15, width), false), Backend::fastest());
        let upside_down = |square: &Square| Square::new(14 - square.row, square.column);
        let blocked = tight_at_the_bottom(15, width).blocked().iter().map(upside_down).collect();
        let turned = Position::new(Size::new(15).unwrap(), Vec::new(), blocked).unwrap();
        let counter = finish(Counter::new(&set_of(&turned, false), backend, 1));
        let expected = finish(counter.work(&Progress::default()));
        assert_eq!(list(&set, &[], backend).len() as i128, expected);
    }
}

proptest! {
    #![proptest_config(oracle::seeded(300))]

    #[test]
    fn positions_list_as_the_oracle_does(
        position in oracle::positions(10),
        start in proptest::collection::vec(any::<u8>(), 0..=10),
    ) {
        let n = position.size().get();
        let start: Vec<u8> = start.iter().take(n).map(|column| column % n as u8).collect();
        let mut expected = oracle::completions(&position);
        let set = set_of(&position, false);
        for backend in Backend::available() {
            prop_assert_eq!(&list(&set, &[], backend), &expected);
        }
        expected.retain(|board| *board >= widen(&start));
        prop_assert_eq!(list(&set, &start, Backend::fastest()), expected);
    }
}

proptest! {
    #![proptest_config(oracle::seeded(120))]

    #[test]
    fn a_seek_lands_on_the_right_solution(
        unique: bool,
        after in proptest::option::of(0.0..1.0),
        offset in 0.0..1.05,
        quick_nodes in proptest::sample::select(&[1e3, 3e4, 1e9]),
    ) {
        let all = if unique { least_of_each_class(&TWELVE) } else { TWELVE.clone() };
        let index = |fraction: f64| (fraction * all.len() as f64) as usize;
        let (after, offset) = (after.map(index), index(offset));
        let board: Option<Vec<u8>> = after.map(|after| all[after].iter().map(|&column| column as u8).collect());
        let (set, backend) = (set_of(&empty(12), unique), Backend::fastest());
        let mut seek = Seek::new(set.clone(), board.as_deref(), offset as u128);
        (seek.listed_instead, seek.quick_nodes) = (10, quick_nodes);
        while let Some(subtrees) = seek.subtrees() {
            let count = |set: &SolutionSet| list(set, &[], backend).len() as u128;
            seek.counted(&match subtrees {
                Subtrees::One(set) => vec![count(&set)],
                Subtrees::BelowTopRow(set) => (0..12).map(|at| count(&set.beginning_with(&[at]))).collect(),
            });
        }
        let found = seek.found().and_then(|(start, skip)| list(&set, &start, backend).into_iter().nth(skip));
        prop_assert_eq!(found.as_ref(), all.get(after.map_or(0, |after| after + 1) + offset));
    }
}

#[test]
fn parts_of_the_unique_list_are_counted_as_they_are_listed() {
    let mut cases = Vec::new();
    for n in 2..=9 {
        let twos = (0..n).flat_map(|first| (0..n).map(move |second| vec![first, second]));
        cases.extend((0..n).map(|first| vec![first]).chain(twos).map(|start| (n, start)));
    }
    // These are large enough for the join.
    cases.extend((0..7).map(|first| (14, vec![first])));
    for (n, start) in cases {
        let set = set_of(&empty(n.into()), true).beginning_with(&start);
        let listed = list(&set, &[], Backend::fastest()).len() as u128;
        assert_eq!(super::counting::count(&set, Backend::fastest(), 2), listed, "{n} {start:?}");
    }
}

#[test]
fn a_seek_near_either_end_counts_little() {
    // The total, which is OEIS A002562, and then only subtrees with several rows filled.
    let (set, total) = (set_of(&empty(17), true), 11_977_939);
    for offset in [5_000, total - 10] {
        let (mut seek, mut counted) = (Seek::new(set.clone(), None, offset), 0);
        while let Some(subtrees) = seek.subtrees() {
            let Subtrees::One(subtree) = subtrees else { panic!("unique solutions have no tally") };
            if subtree.grid().is_empty() {
                assert_eq!(offset, total - 10);
                seek.counted(&[total]);
            } else {
                let solutions = list(&subtree, &[], Backend::fastest()).len() as u128;
                counted += solutions;
                assert!(counted < 100_000, "{offset}");
                seek.counted(&[solutions]);
            }
        }
    }
}

#[test]
fn every_deep_page_of_the_empty_board_shares_one_tally() {
    let (set, total) = (set_of(&empty(16), false), 14_772_512);
    for offset in [700_000, 4_000_000, 9_123_457, 14_072_510] {
        let mut seek = Seek::new(set.clone(), None, offset);
        assert_eq!(seek.subtrees(), Some(Subtrees::One(set.clone())), "{offset}");
        seek.counted(&[total]);
        assert_eq!(seek.subtrees(), Some(Subtrees::BelowTopRow(set.clone())), "{offset}");
    }
}
