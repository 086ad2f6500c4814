use proptest::prelude::*;

use super::{empty, list, position, set_of};
use crate::board::Position;
use crate::solver::join::Tuning;
use crate::solver::pace::finish;
use crate::solver::{Backend, Grid, Join, Progress, Scheme, Shard, Tallier, Tally, oracle};

/// Narrow blocks, and weights that are taken in several digits, as on a large board.
const CRAMPED: Tuning = Tuning {
    sparse_kept: 2_000,
    pooled: 1_000,
    slice: 7,
    batch: 300,
    share_bits: 9,
    ..Tuning::FITTED
};

pub fn tally_of(n: usize, boards: &[Vec<u32>]) -> Tally {
    let mut tally = Tally::zero(n);
    for (row, &column) in boards.iter().flat_map(|board| board.iter().enumerate()) {
        tally.0[row][column as usize] += 1;
    }
    tally
}

/// [`Tallier`] would list a small position instead.
pub fn by_join(position: &Position, backend: Backend, tuning: Tuning) -> Tally {
    let mut join = finish(Join::new(&Grid::of(position), Shard::whole(Scheme::Tiles), backend, 1));
    join.tuning = tuning;
    join.whole_tally(finish(join.tally(&Progress::default())))
}

pub fn by_either(position: &Position, backend: Backend) -> Tally {
    let (tallier, progress) =
        (finish(Tallier::new(&set_of(position, false), backend, 3)), Progress::default());
    std::thread::scope(|scope| {
        let workers = [(); 3].map(|()| scope.spawn(|| finish(tallier.work(&progress))));
        tallier.total(&workers.map(|worker| worker.join().unwrap()))
    })
}

#[test]
fn empty_boards_tally_as_the_oracle_does() {
    for n in 1..=11 {
        let expected = tally_of(n, &oracle::completions(&empty(n)));
        for backend in Backend::available() {
            assert_eq!(by_either(&empty(n), backend), expected, "{n} {backend}");
            assert_eq!(by_join(&empty(n), backend, CRAMPED), expected, "{n} {backend}");
        }
    }
}

/// These have cells that spill, and several strips.
#[test]
fn the_join_and_the_listing_tally_alike() {
    let positions =
        [empty(13), empty(14), position(15, "7:2", "0:0,3:9"), position(18, "4:3,9:9,12:1", "")];
    for position in positions {
        let listed = list(&set_of(&position, false), &[], Backend::fastest());
        let expected = tally_of(position.size().get(), &listed);
        for backend in Backend::available() {
            assert_eq!(by_join(&position, backend, Tuning::FITTED), expected, "{backend}");
        }
        assert_eq!(by_join(&position, Backend::fastest(), CRAMPED), expected);
    }
}

proptest! {
    #![proptest_config(oracle::seeded(300))]

    #[test]
    fn positions_tally_as_the_oracle_does(position in oracle::positions(10)) {
        let expected = tally_of(position.size().get(), &oracle::completions(&position));
        for backend in Backend::available() {
            prop_assert_eq!(&by_either(&position, backend), &expected);
            for tuning in [Tuning::FITTED, CRAMPED] {
                prop_assert_eq!(&by_join(&position, backend, tuning), &expected);
            }
        }
    }
}
