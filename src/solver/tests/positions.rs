//! What a position adds to the join: symmetries of its own, subtraction, and its shards.

use proptest::collection::vec;
use proptest::prelude::*;

use super::counting::{METHODS, count, join, sum_on};
use super::tallying::{by_either, by_join, tally_of};
use super::{list, position, set_of};
use crate::board::{Position, Size, Square, Symmetry};
use crate::solver::join::Tuning;
use crate::solver::pace::finish;
use crate::solver::{Backend, Counter, Grid, Progress, Route, Scheme, Shard, oracle};

/// The squares, and all that the symmetries make of them.
fn with_images(squares: &[[usize; 2]], symmetries: &[Symmetry], n: usize) -> Vec<Square> {
    let (mut squares, mut next) = (squares.to_vec(), 0);
    while let Some(&square) = squares.get(next) {
        for image in symmetries.iter().map(|symmetry| symmetry.of_square(square, n)) {
            if !squares.contains(&image) {
                squares.push(image);
            }
        }
        next += 1;
    }
    squares.into_iter().map(|[row, column]| Square::new(row as u32, column as u32)).collect()
}

/// Symmetric under any one or two symmetries, but for up to `flaws` blocked squares.
fn nearly_symmetric(
    sizes: std::ops::RangeInclusive<usize>,
    flaws: usize,
) -> impl Strategy<Value = Position> {
    sizes.prop_flat_map(move |n| {
        let squares = move |most: usize| vec([0..n, 0..n], 0..=most);
        (vec(0..8usize, 1..=2), squares(1), squares(n / 2), squares(flaws)).prop_map(
            move |(symmetries, queens, blocked, flaws)| {
                let symmetries = Vec::from_iter(symmetries.iter().map(|&it| Symmetry::ALL[it]));
                let mut queens = with_images(&queens, &symmetries, n);
                let is_safe = |(index, one): (usize, &Square)| {
                    queens[..index].iter().all(|other| {
                        let [down, across] =
                            [one.row.abs_diff(other.row), one.column.abs_diff(other.column)];
                        down != 0 && across != 0 && down != across
                    })
                };
                if !queens.iter().enumerate().all(is_safe) {
                    queens.clear();
                }
                let blocked = [with_images(&blocked, &symmetries, n), with_images(&flaws, &[], n)];
                Position::new(Size::new(n as u32).unwrap(), queens, blocked.concat()).unwrap()
            },
        )
    })
}

/// The sum of each shard, with the back ends and the routes taking turns from `turn` on.
fn sums(position: &Position, scheme: Scheme, of: u32, turn: usize) -> Vec<i128> {
    let (set, backends) = (set_of(position, false), Vec::from_iter(Backend::available()));
    let sums = (0..of).zip(turn..).map(|(index, turn)| {
        let (shard, backend) =
            (Shard::new(scheme, index, of).unwrap(), backends[turn % backends.len()]);
        let route = [Route::Quickest, Route::Other][turn % 2];
        let counter = finish(Counter::of_shard(&set, shard, route, backend, 1));
        finish(counter.work(&Progress::default()))
    });
    sums.collect()
}

#[test]
fn every_group_of_symmetries_counts_and_tallies_alike() {
    for n in [10, 11] {
        let pairs =
            Symmetry::ALL.into_iter().flat_map(|one| Symmetry::ALL.map(|other| [one, other]));
        let mut grids = Vec::new();
        for symmetries in pairs {
            let blocked = with_images(&[[0, 1], [2, 4], [3, 0]], &symmetries, n);
            let position = Position::new(Size::new(n as u32).unwrap(), vec![], blocked).unwrap();
            let grid = Grid::of(&position);
            if grids.contains(&grid) {
                continue;
            }
            let expected = oracle::completions(&position);
            for tuning in METHODS {
                assert_eq!(join(&grid, Backend::fastest(), tuning), expected.len() as u128);
            }
            let tally = by_join(&position, Backend::fastest(), Tuning::FITTED);
            assert_eq!(tally, tally_of(n, &expected));
            grids.push(grid);
        }
        assert_eq!(grids.len(), 10, "a square has ten groups of symmetries");
    }
}

/// If this fails, the work is divided differently, and that takes a new [`Scheme`].
#[test]
fn the_schemes_keep_their_meaning_for_positions() {
    let sum = |scheme, position: Position, index, of| {
        let (set, shard) = (set_of(&position, false), Shard::new(scheme, index, of).unwrap());
        let counter =
            finish(Counter::of_shard(&set, shard, Route::Quickest, Backend::fastest(), 2));
        sum_on(&counter, 2, &Progress::default())
    };
    let sums = [
        sum(Scheme::Tiles, position(16, "", "3:4,0:1"), 5, 9),
        sum(Scheme::Tiles, position(17, "8:8", "0:1"), 2, 5),
        sum(Scheme::Tiles, position(18, "5:5", ""), 11, 40),
        sum(Scheme::Tiles, position(18, "2:5,15:12", ""), 1, 4),
        sum(Scheme::Tiles, position(24, "0:3,5:9,11:1", ""), 7_777, 10_000),
        sum(Scheme::Subtrees, position(14, "3:4", "0:1"), 2, 3),
        sum(Scheme::Subtrees, position(20, "0:3,5:9,11:1", ""), 777, 1_000),
    ];
    assert_eq!(sums, [392517, 794316, 1034258, 390479, 1570500, 8296, 6591]);
}

proptest! {
    #![proptest_config(oracle::seeded(200))]

    #[test]
    fn symmetric_positions_join_as_the_oracle_does(position in nearly_symmetric(1..=10, 0)) {
        let (expected, backend) = (oracle::completions(&position), Backend::fastest());
        for tuning in METHODS {
            prop_assert_eq!(join(&Grid::of(&position), backend, tuning), expected.len() as u128);
        }
        let tally = by_join(&position, backend, Tuning::FITTED);
        prop_assert_eq!(tally, tally_of(position.size().get(), &expected));
    }

    #[test]
    fn shards_of_positions_add_up_whatever_computes_them(
        position in prop_oneof![nearly_symmetric(1..=10, 3), oracle::positions(10)],
        of in 1..=9u32,
    ) {
        let expected = oracle::completions(&position).len() as i128;
        for scheme in [Scheme::Tiles, Scheme::Subtrees] {
            let first = sums(&position, scheme, of, 0);
            prop_assert_eq!(first.iter().sum::<i128>(), expected);
            prop_assert_eq!(sums(&position, scheme, of, 1), first);
        }
    }
}

proptest! {
    #![proptest_config(oracle::seeded(12))]

    /// Smaller ones are listed, so this takes the listing for its oracle.
    #[test]
    fn subtraction_counts_and_tallies_as_the_listing_does(blocked in vec([0..14, 0..14usize], 1..=3)) {
        let position = Position::new(Size::new(14).unwrap(), vec![], with_images(&blocked, &[], 14)).unwrap();
        let (set, backend) = (set_of(&position, false), Backend::fastest());
        prop_assert_eq!(Scheme::quickest(&set), Scheme::Tiles);
        let expected = list(&set, &[], backend);
        prop_assert_eq!(count(&set, backend, 2), expected.len() as u128);
        prop_assert_eq!(by_either(&position, backend), tally_of(14, &expected));
    }
}
