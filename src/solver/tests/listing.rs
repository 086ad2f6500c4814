use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::{empty, list, search, widen};
use crate::solver::list::Seek;
use crate::solver::{Backend, oracle};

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
            assert_eq!(list(&search(&empty(n), false), &[], backend), expected, "{n} {backend}");
            assert_eq!(list(&search(&empty(n), true), &[], backend), classes, "{n} {backend}");
        }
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
        let search = search(&position, false);
        for backend in Backend::available() {
            prop_assert_eq!(&list(&search, &[], backend), &expected);
        }
        expected.retain(|board| *board >= widen(&start));
        prop_assert_eq!(list(&search, &start, Backend::fastest()), expected);
    }
}

proptest! {
    #![proptest_config(oracle::seeded(60))]

    #[test]
    fn a_seek_lands_on_the_right_solution(after in proptest::option::of(0..14_200usize), offset in 0..15_000usize) {
        let board: Option<Vec<u8>> = after.map(|after| TWELVE[after].iter().map(|&column| column as u8).collect());
        let (search, backend) = (search(&empty(12), false), Backend::fastest());
        let mut seek = Seek::new(search.clone(), board.as_deref(), offset as u128);
        while let Some(subtree) = seek.subtree() {
            seek.counted(list(&subtree, &[], backend).len() as u128);
        }
        let found = seek.found().and_then(|(start, skip)| list(&search, &start, backend).into_iter().nth(skip));
        prop_assert_eq!(found.as_ref(), TWELVE.get(after.map_or(0, |after| after + 1) + offset));
    }
}
