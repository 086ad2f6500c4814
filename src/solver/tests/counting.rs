use std::pin::pin;

use proptest::prelude::*;

use super::tallying::tally_of;
use super::{empty, list, position, set_of};
use crate::board::{Position, Size, Square};
use crate::solver::join::{Join, Threshold, Tuning};
use crate::solver::pace::{advance, finish};
use crate::solver::rotation::{Turn, unchanged_by};
use crate::solver::{
    Backend, Counter, Grid, Progress, Route, Scheme, Shard, SolutionSet, construct, oracle, solve,
};

/// OEIS A000170, A002562, A032522 and A033148, from n = 1.
const ALL: [u128; 16] =
    [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512];
const UNIQUE: [u128; 16] =
    [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955];
const HALF_TURN: [u128; 16] = [1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000];
const QUARTER_TURN: [u128; 16] = [1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64];

pub fn count(set: &SolutionSet, backend: Backend, threads: usize) -> u128 {
    let counter = finish(Counter::new(set, backend, threads));
    counter.total(sum_on(&counter, threads, &Progress::default()))
}

pub fn sum_on(counter: &Counter, threads: usize, progress: &Progress) -> i128 {
    std::thread::scope(|scope| {
        let work = || finish(counter.work(progress));
        let helpers = Vec::from_iter((1..threads).map(|_| scope.spawn(work)));
        work() + helpers.into_iter().map(|helper| helper.join().unwrap()).sum::<i128>()
    })
}

const ALWAYS: Threshold = Threshold { free_percent: 0, queens: 0, placements: 0 };
const NEVER: Threshold = Threshold { queens: u32::MAX, ..ALWAYS };

/// Cuts a small board up the way a large one is, and counts it densely.
const DENSE: Tuning = Tuning { sparse_from: NEVER, dense_kept: 4_000, ..Tuning::FITTED };

/// A tree for the fuller colour only.
const ONE_TREE: Tuning = Tuning { sparse_from: ALWAYS, ..Tuning::FITTED };

/// A tree for each colour, as on the largest boards.
const TWO_TREES: Tuning = Tuning { dense_pairs: 0, ..ONE_TREE };

pub const METHODS: [Tuning; 3] = [DENSE, ONE_TREE, TWO_TREES];

/// [`Counter`] would list a small position instead.
pub fn join(grid: &Grid, backend: Backend, tuning: Tuning) -> u128 {
    join_shard(grid, Shard::whole(Scheme::Tiles), backend, tuning)
}

/// Several blocks, slices and batches, and tables that fill up and are taken in parts.
fn cramped(tuning: Tuning) -> Tuning {
    let (sparse_kept, pooled, table_rows, table_fits) = (600, 300, 40, 1_500);
    Tuning { sparse_kept, pooled, table_rows, slice: 7, batch: 50, table_fits, ..tuning }
}

fn join_shard(grid: &Grid, shard: Shard, backend: Backend, tuning: Tuning) -> u128 {
    let mut join = finish(Join::new(grid, shard, backend, 1));
    join.tuning = tuning;
    finish(join.work(&Progress::default()))
}

fn shard_sum(n: usize, unique: bool, shard: Shard, backend: Backend, threads: usize) -> i128 {
    let set = set_of(&empty(n), unique);
    let counter = finish(Counter::of_shard(&set, shard, Route::Quickest, backend, threads));
    sum_on(&counter, threads, &Progress::default())
}

#[test]
fn counts_match_the_published_ones() {
    for backend in Backend::available() {
        for (n, threads) in
            (1..=14).flat_map(|n| [1, 2, 7].map(|threads| (n, threads))).chain([(15, 2)])
        {
            assert_eq!(
                count(&set_of(&empty(n), false), backend, threads),
                ALL[n - 1],
                "{n} {backend}"
            );
            assert_eq!(
                count(&set_of(&empty(n), true), backend, threads),
                UNIQUE[n - 1],
                "{n} {backend}"
            );
        }
    }
}

#[test]
fn counts_are_the_same_in_narrow_blocks() {
    for backend in Backend::available() {
        for (n, expected) in (1..=15).zip(ALL) {
            assert_eq!(join(&Grid::empty(n), backend, DENSE), expected, "{n} {backend}");
        }
    }
}

#[test]
fn the_sparse_method_counts_small_boards() {
    for backend in Backend::available() {
        for tuning in [ONE_TREE, TWO_TREES, cramped(ONE_TREE), cramped(TWO_TREES)] {
            for (n, expected) in (1..=14).zip(ALL) {
                let count = join(&Grid::empty(n), backend, tuning);
                assert_eq!(count, expected, "{n} {backend} {tuning:?}");
            }
        }
    }
}

#[test]
fn sliding_rows_give_the_published_counts() {
    let whole = Shard::whole(Scheme::Translates);
    for backend in Backend::available() {
        for tuning in [DENSE, ONE_TREE, cramped(ONE_TREE)] {
            for (n, expected) in (1..=14).zip(ALL) {
                let count = join_shard(&Grid::empty(n), whole, backend, tuning);
                assert_eq!(count, expected, "{n} {backend} {tuning:?}");
            }
        }
    }
}

/// These boards are large enough for trees to fork many times, even with the widest vectors.
#[test]
fn a_shard_has_the_same_sum_by_every_method() {
    let fixed = [(17, 3, 300), (18, 100, 700), (19, 1000, 3000), (20, 0, 3000)];
    let fixed = fixed.map(|shard| (Scheme::Units, shard));
    let sliding = [(18, 20, 50), (20, 90, 300)].map(|shard| (Scheme::Translates, shard));
    for (scheme, (n, index, of)) in fixed.into_iter().chain(sliding) {
        let (grid, shard) = (Grid::empty(n), Shard::new(scheme, index, of).unwrap());
        let expected = join_shard(&grid, shard, Backend::fastest(), DENSE);
        assert!(expected > 0, "{n}");
        for backend in Backend::available() {
            for tuning in [ONE_TREE, TWO_TREES] {
                let sum = join_shard(&grid, shard, backend, tuning);
                assert_eq!(sum, expected, "{n} {backend} {tuning:?}");
            }
        }
    }
}

#[test]
fn symmetric_counts_match_the_published_ones() {
    for (turn, published) in [(Turn::Half, HALF_TURN), (Turn::Quarter, QUARTER_TURN)] {
        for (n, expected) in (1..).zip(published) {
            assert_eq!(
                (0..n).map(|column| finish(unchanged_by(turn, n, column))).sum::<u128>(),
                expected
            );
        }
    }
}

#[test]
fn shards_add_up_whatever_computes_them() {
    let backends: Vec<Backend> = Backend::available().collect();
    let joined = (1..=16).flat_map(|n| [(n, Scheme::Units), (n, Scheme::Tiles)]);
    let joined = joined.chain((2..=16).step_by(2).map(|n| (n, Scheme::Translates)));
    for (n, scheme) in joined.chain((1..=8).map(|n| (n, Scheme::Subtrees))) {
        let is_quick = n <= 13 && scheme != Scheme::Subtrees;
        let splits: &[u32] = if is_quick { &[1, 2, 3, 7, 64, 1000] } else { &[11] };
        for (&of, unique) in splits.iter().flat_map(|of| [(of, false), (of, true)]) {
            let sums = (0..of).zip(backends.iter().cycle()).map(|(index, &backend)| {
                let shard = Shard::new(scheme, index, of).unwrap();
                // qemu slows down with every thread that a process has ever had.
                let threads = if index < 7 { 1 + index as usize % 3 } else { 1 };
                shard_sum(n, unique, shard, backend, threads)
            });
            let expected = if unique { UNIQUE } else { ALL }[n - 1];
            assert_eq!(
                Counter::total_of_shards(sums.sum(), &set_of(&empty(n), unique)),
                Some(expected),
                "n = {n} in {of}"
            );
        }
    }
}

/// If this fails, the work is divided differently, and that takes a new [`Scheme`].
#[test]
fn the_schemes_keep_their_meaning() {
    let sums = |scheme, shards: [(usize, u32, u32); 4]| {
        shards.map(|(n, index, of)| {
            shard_sum(n, false, Shard::new(scheme, index, of).unwrap(), Backend::fastest(), 1)
        })
    };
    let small = [(14, 2, 5), (17, 40, 64), (19, 777, 1000), (20, 3, 5000)];
    assert_eq!(sums(Scheme::Units, small), [131460, 376316, 7564, 29112504]);
    let tiled =
        [(17, 20, 64), (21, 7_777, 10_000), (23, 123_456, 1_000_000), (24, 500_000, 1_000_000)];
    assert_eq!(sums(Scheme::Tiles, tiled), [2414282, 4722608, 67736132, 169197296]);
    let slid = [(18, 20, 64), (20, 777, 1000), (22, 2_345, 10_000), (24, 500_000, 1_000_000)];
    assert_eq!(sums(Scheme::Translates, slid), [14177800, 9767348, 522077760, 94860336]);
}

#[test]
fn progress_ends_at_the_total() {
    let one_queen =
        |n, row| Position::new(Size::new(n).unwrap(), vec![Square::new(row, 3)], vec![]).unwrap();
    for position in
        [empty(13), empty(14), one_queen(11, 0), one_queen(11, 5), position(14, "", "3:4,0:1")]
    {
        let progress = Progress::default();
        let counter = finish(Counter::new(&set_of(&position, false), Backend::fastest(), 2));
        sum_on(&counter, 2, &progress);
        assert!(progress.fraction() > 0.9995);
    }
}

#[test]
fn the_largest_boards_start_and_pause() {
    for n in [27, 31, 32] {
        let progress = Progress::default();
        let mut counting = pin!(async {
            Counter::new(&set_of(&empty(n), false), Backend::fastest(), 1)
                .await
                .work(&progress)
                .await
        });
        assert!((0..1000).all(|_| advance(counting.as_mut()).is_none()));
    }
}

#[test]
fn planning_the_largest_position_pauses_all_along() {
    let mut grid = Grid::empty(32);
    grid.restrict(0, !2);
    let mut planning = pin!(Join::new(&grid, Shard::whole(Scheme::Tiles), Backend::fastest(), 1));
    // There are 17 families, and over 2,700 bands.
    assert!((0..100).all(|_| advance(planning.as_mut()).is_none()));
}

/// Covers the wide sums and the highest bits, with too few free rows to take long.
#[test]
fn the_join_and_the_listing_agree_on_large_boards() {
    for n in [17, 20, 21, 26, 31, 32] {
        let solution = construct(n).unwrap();
        let kept =
            (0..n as u32).filter(|row| row * 7 % n as u32 >= 12 || (n % 7 == 0 && row % 2 == 1));
        let queens = kept.map(|row| Square::new(row, solution[row as usize])).collect();
        let set =
            set_of(&Position::new(Size::new(n as u32).unwrap(), queens, vec![]).unwrap(), false);
        for backend in Backend::available() {
            let listed = list(&set, &[], backend);
            assert!(
                listed.contains(&solution) && listed.iter().all(|board| oracle::is_solution(board))
            );
            for tuning in METHODS {
                assert_eq!(join(set.grid(), backend, tuning), listed.len() as u128, "n = {n}");
            }
        }
    }
}

/// The ninth queen of a quarter takes a probe into a second word.
#[test]
fn the_join_and_the_listing_agree_on_crowded_quarters() {
    let crowded = (0..).filter_map(|seed| {
        let solution = finish(solve(&empty(32), Some(seed))).unwrap();
        let queens = (0..).zip(solution).map(|(row, column)| Square::new(row, column));
        let (free, mut given): (Vec<_>, Vec<_>) =
            queens.partition(|queen| queen.row % 2 == 1 && queen.column % 2 == seed as u32 % 2);
        given.drain(..3);
        let set = set_of(&Position::new(Size::new(32).unwrap(), given, vec![]).unwrap(), false);
        let (_, [unforced_rows, _]) = set.grid().settled();
        (free.iter().filter(|queen| unforced_rows >> queen.row & 1 == 1).count() == 9)
            .then_some(set)
    });
    for set in crowded.take(2) {
        let expected = list(&set, &[], Backend::fastest()).len() as u128;
        for backend in Backend::available() {
            for tuning in METHODS {
                assert_eq!(join(set.grid(), backend, tuning), expected, "{backend} {tuning:?}");
            }
            let join = finish(Join::new(set.grid(), Shard::whole(Scheme::Tiles), backend, 1));
            let tally = finish(join.tally(&Progress::default()));
            assert_eq!(tally, tally_of(32, &list(&set, &[], backend)), "{backend}");
        }
    }
}

proptest! {
    #![proptest_config(oracle::seeded(300))]

    #[test]
    fn positions_count_as_the_oracle_does(position in oracle::positions(10)) {
        let expected = oracle::completions(&position);
        let set = set_of(&position, false);
        for backend in Backend::available() {
            prop_assert_eq!(count(&set, backend, 2), expected.len() as u128);
            for tuning in METHODS {
                prop_assert_eq!(join(set.grid(), backend, tuning), expected.len() as u128);
            }
        }
    }
}
