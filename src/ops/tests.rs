use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::source::Source;
use super::*;
use crate::board::{Position, Size, Square};
use crate::solver::classic::{Algorithm, Step};
use crate::solver::oracle::completions;

fn size(n: u32) -> Size {
    Size::new(n).unwrap()
}

fn on(threads: usize) -> Runner {
    Runner::new().threads(NonZeroUsize::new(threads).unwrap())
}

fn endless() -> Scope {
    Scope::unique(size(28)).unwrap()
}

#[test]
fn any_number_of_threads_agrees_with_the_oracle() {
    let position = Position::from_lists(size(10), "0:3", "", "5:5,9:0").unwrap();
    let (scope, expected) = (Scope::completions(&position).unwrap(), completions(&position));
    for runner in [1, 2, 5].map(on) {
        let listed: Result<Vec<_>, _> = runner.solutions(&List::new(scope.clone())).collect();
        assert_eq!(listed.unwrap(), expected);
        assert_eq!(runner.answer(&Count(scope.clone())).unwrap().count, expected.len() as u128);

        let later = List::new(scope.clone()).after(&expected[2]).unwrap().offset(4);
        assert_eq!(runner.solutions(&later).next(), Some(Ok(expected[7].clone())));
        let hints = runner.answer(&Hint::new(&position).unwrap()).unwrap();
        let through = expected.iter().filter(|board| board[4] == 1).count();
        assert_eq!(hints.squares[4][1], through as u64);
    }
}

#[test]
fn a_deadline_ends_every_kind_of_work() {
    let empty = Position::empty(size(28));
    for threads in [1, 3] {
        let soon = || on(threads).deadline(Instant::now() + Duration::from_millis(30));
        assert_eq!(soon().answer(&Count(endless())), Err(Error::DeadlinePassed));
        assert_eq!(soon().answer(&Hint::new(&empty).unwrap()), Err(Error::DeadlinePassed));
        assert_eq!(
            soon().solutions(&List::new(endless())).last(),
            Some(Err(Error::DeadlinePassed))
        );
        let trace = Trace::new(size(28), Algorithm::Scan).unwrap().offset(u128::MAX);
        assert_eq!(Vec::from_iter(soon().steps(&trace)), [Err(Error::DeadlinePassed)]);
    }
}

#[test]
fn progress_is_reported_until_the_caller_cancels() {
    let (flag, reports) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(Vec::new())));
    let (stop, seen) = (flag.clone(), reports.clone());
    let runner = on(2).cancel_on(flag).on_progress(move |done| {
        seen.lock().unwrap().push(done);
        stop.store(done > 0.0, SeqCst);
    });
    let count = Count(Scope::completions(&Position::empty(size(20))).unwrap());
    assert_eq!(runner.answer(&count), Err(Error::Cancelled));
    let reports = reports.lock().unwrap();
    assert!(reports.is_sorted() && (f64::MIN_POSITIVE..1.0).contains(reports.last().unwrap()));
}

#[test]
fn what_has_no_meaning_cannot_be_asked() {
    let (empty, scan) = (Position::empty(size(4)), Some(Algorithm::Scan));
    let placed = Position::new(size(4), vec![Square::new(0, 1)], Vec::new()).unwrap();
    assert_eq!(Scope::new(&placed, true, None), Err(Error::UniqueWithPosition));
    assert_eq!(Scope::new(&empty, true, scan), Err(Error::UniqueWithClassic));
    assert_eq!(Scope::new(&placed, false, scan), Err(Error::ClassicWithPosition));

    let list = |classic| List::new(Scope::new(&empty, false, classic).unwrap());
    assert_eq!(list(scan).after(&[1, 3, 0, 2]), Err(Error::ClassicWithAfter));
    for columns in [&[1, 3, 0][..], &[1, 3, 0, 2, 4], &[1, 3, 0, 258], &[0, 1, 2, 3]] {
        assert!(matches!(list(None).after(columns), Err(Error::NotASolution(_))));
    }

    let too_large = Some(TooLarge { max: size(32) });
    assert_eq!(Scope::unique(size(33)).err(), too_large);
    assert_eq!(Scope::classic(size(33), Algorithm::Swap).err(), too_large);
    assert_eq!(Hint::new(&Position::empty(size(33))).err(), too_large);
    assert_eq!(Trace::new(size(33), Algorithm::Mask).err(), too_large);
}

#[test]
fn a_bookmark_goes_on_from_the_same_item() {
    async fn with_bookmarks<S: Source<Item: ToOwned>>(
        mut source: S,
        executor: &Executor,
    ) -> Vec<<S::Item as ToOwned>::Owned> {
        let mut items = Vec::new();
        while source.refill(executor).await {
            items.extend(source.pop().map(ToOwned::to_owned));
            if items.len() % 37 == 0 {
                source = source.bookmark();
            }
        }
        items
    }
    let trace = Trace::new(size(7), Algorithm::Mask).unwrap();
    let skipping = trace.clone().offset(5).source();
    let steps = on(1).run(async |executor| with_bookmarks(skipping, executor).await).unwrap();
    assert_eq!(steps, trace.steps().skip(5).collect::<Vec<Step>>());

    let empty = Position::empty(size(9));
    for classic in [None, Some(Algorithm::Scan)] {
        let source = List::new(Scope::new(&empty, false, classic).unwrap()).offset(3).source();
        let boards = on(2).run(async |executor| with_bookmarks(source, executor).await).unwrap();
        let widened = boards.iter().map(|board| Vec::from_iter(board.iter().map(|&at| at as u32)));
        assert!(widened.eq(completions(&empty).into_iter().skip(3)));
    }
}

/// Two rows share two columns side by side, so their queens would attack each other.
#[test]
fn a_plainly_unsolvable_position_is_refuted_by_every_operation() {
    let blocked = (26..28).flat_map(|row| (2..28).map(move |column| Square::new(row, column)));
    let position = Position::new(size(28), Vec::new(), blocked.collect()).unwrap();
    let scope = Scope::completions(&position).unwrap();
    let runner = on(2).deadline(Instant::now() + Duration::from_secs(60));
    assert_eq!(runner.solutions(&List::new(scope.clone())).next(), None);
    assert_eq!(runner.solutions(&List::new(scope.clone()).offset(1 << 40)).next(), None);
    assert_eq!(runner.answer(&Count(scope)).unwrap().count, 0);
    assert_eq!(runner.answer(&Hint::new(&position).unwrap()).unwrap().count, 0);
}
