use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{join_all, ready};
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::gate::Gate;
use super::job::{Job, Trial};
use super::{Engine, Failure, Memo, Memory};
use crate::config::Config;
use crate::ops::Executor;
use crate::solver::pace::pause;

impl super::Weigh for u128 {
    fn heap_bytes(&self) -> usize {
        0
    }
}

const FOR_EVER: Duration = Duration::from_secs(3600);

fn engine(flags: &str) -> Arc<Engine> {
    Engine::new(&Config::from_flags(flags), 1 << 20)
}

fn long_running(engine: &Arc<Engine>) -> Executor {
    Job::new(engine, Trial::Passed).executor(Arc::default())
}

/// A search that never ends, and a receiver that resolves once it has been dropped.
fn endless() -> (impl Future<Output = u128> + Send, oneshot::Receiver<()>) {
    let (alive, dropped) = oneshot::channel();
    let search = async move {
        let _alive = alive;
        loop {
            pause().await;
        }
    };
    (search, dropped)
}

/// Each piece of a rival is a whole slice, so the pieces run meanwhile are the turns waited.
#[tokio::test]
async fn a_short_search_overtakes_endless_ones() {
    static SLICES: AtomicUsize = AtomicUsize::new(0);
    let rival = async || {
        loop {
            SLICES.fetch_add(1, SeqCst);
            std::thread::sleep(Duration::from_millis(1));
            pause().await;
        }
    };
    let engine = engine("--threads 1");
    let _rivals = Vec::from_iter((0..40).map(|_| long_running(&engine).spawn(rival())));
    sleep(Duration::from_millis(20)).await;

    let turns_waited = async |trial| {
        let before = SLICES.load(SeqCst);
        let executor = Job::new(&engine, trial).executor(Arc::default());
        executor.run(async move { SLICES.load(SeqCst) - before }).await
    };
    assert!(turns_waited(Trial::Brief).await >= 39);
    // The least of several, as the rivals go on if this thread is held up before it asks.
    let mut fewest = usize::MAX;
    for _ in 0..5 {
        fewest = fewest.min(turns_waited(Trial::HeadStart).await);
    }
    assert!(fewest <= 2, "{fewest}");
}

#[tokio::test]
async fn no_more_searches_run_than_there_are_threads() {
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    let executor = long_running(&engine("--threads 3"));
    let search = async || {
        let mut most = 0;
        for _ in 0..10 {
            most = most.max(RUNNING.fetch_add(1, SeqCst) + 1);
            std::thread::sleep(Duration::from_micros(300));
            RUNNING.fetch_sub(1, SeqCst);
            pause().await;
        }
        most
    };
    let most = join_all((0..12).map(|_| executor.spawn(search()))).await;
    assert!(most.iter().all(|&most| most <= 3));
}

#[tokio::test]
async fn a_deadline_stops_the_search_and_is_spent_only_while_waiting() {
    let engine = engine("--timeout 200ms");
    let mut deadline = engine.deadline();
    sleep(Duration::from_millis(250)).await;
    assert_eq!(deadline.wait(sleep(Duration::from_millis(1)).map(Ok)).await, Ok(()));

    let (search, dropped) = endless();
    let outcome = deadline.wait(long_running(&engine).run(search).map(Ok)).await;
    assert_eq!(outcome, Err(Failure::TimedOut(Duration::from_millis(200))));
    assert!(dropped.await.is_err());
    assert_eq!((engine.stats.timed_out.get(), engine.stats.cancelled.get()), (1, 0));
}

#[tokio::test]
async fn a_shared_computation_outlives_its_first_caller_but_not_its_last() {
    let engine = engine("");
    let memo = Memo::<u128, u128>::new(1 << 20, engine.stats.clone());
    let (search, mut dropped) = endless();
    let mut first = memo.join(1, |_| long_running(&engine).run(search).map(Ok));
    assert!((&mut first.answer).now_or_never().is_none());
    let second = memo.join(1, |_| ready(Ok(0)));

    drop(first);
    sleep(Duration::from_millis(20)).await;
    assert_eq!(dropped.try_recv(), Err(oneshot::error::TryRecvError::Empty));
    drop(second);
    assert!(dropped.await.is_err());
    assert_eq!(memo.join(1, |_| ready(Ok(5))).answer.await, Ok(5));
}

#[tokio::test]
async fn answers_are_cached_but_failures_are_not() {
    for (bytes, kept) in [(1 << 20, Some(5)), (0, None)] {
        let memo = Memo::<u128, u128>::new(bytes, Arc::default());
        let panicked = memo.join(1, |_| async { panic!("an injected fault") }).answer.await;
        assert_eq!((panicked, memo.cached(&1)), (Err(Failure::Panicked), None));
        assert_eq!((memo.join(1, |_| ready(Ok(5))).answer.await, memo.cached(&1)), (Ok(5), kept));
    }
}

#[tokio::test(start_paused = true)]
async fn a_gate_keeps_a_line_that_moves_and_turns_away_one_that_does_not() {
    let gate = Gate::new(1);
    let visit = async |stay| {
        let permit = gate.enter(Duration::from_secs(2)).await;
        sleep(Duration::from_millis(stay)).await;
        permit.is_some()
    };
    let let_in = |visits: Vec<bool>| visits.into_iter().filter(|&entered| entered).count();
    assert_eq!(let_in(join_all([100; 15].map(visit)).await), 15);
    assert_eq!(let_in(join_all([300; 15].map(visit)).await), 7);
    assert_eq!(let_in(join_all([600; 15].map(visit)).await), 1);

    let _stays = gate.wait().await;
    sleep(Duration::from_secs(1)).await;
    let arrived = tokio::time::Instant::now();
    assert!(gate.enter(FOR_EVER).await.is_none() && arrived.elapsed().is_zero());
}

#[tokio::test]
async fn the_allowance_holds_back_only_what_is_bulky() {
    let memory = Memory::new(1);
    let (mut all, mut large) = (memory.nothing(), memory.nothing());
    assert_eq!(all.try_grow_to(usize::MAX), Ok(()));
    let mut waiting = Box::pin(large.grow_to(32 << 20, FOR_EVER));
    assert!((&mut waiting).now_or_never().is_none());
    let mut middling = [(); 3].map(|()| memory.nothing());
    assert_eq!(
        middling.each_mut().map(|one| one.try_grow_to(8 << 20).is_ok()),
        [true, true, false]
    );
    assert_eq!(memory.nothing().try_grow_to(200_000), Ok(()));
    drop(middling);

    all.shrink_to(50 << 20);
    assert!((&mut waiting).now_or_never().is_none());
    assert_eq!(memory.nothing().try_grow_to(10 << 20), Ok(()));
    drop(all);
    assert_eq!(waiting.await, Ok(()));
}

#[tokio::test(start_paused = true)]
async fn the_client_that_has_stalled_longest_goes_first_and_only_for_need() {
    let memory = Memory::new(1);
    let mut stalled = Vec::new();
    for _ in 0..3 {
        let (mut held, wanted) = (memory.nothing(), memory.clone().wanted_back());
        held.try_grow_to(20 << 20).unwrap();
        stalled.push(tokio::spawn(wanted.map(|()| drop(held))));
        sleep(Duration::from_secs(10)).await;
    }
    assert_eq!(memory.nothing().grow_to(20 << 20, FOR_EVER).await, Ok(()));
    sleep(Duration::from_secs(10)).await;
    assert_eq!(Vec::from_iter(stalled.iter().map(|task| task.is_finished())), [true, false, false]);
}

#[tokio::test]
async fn work_that_cannot_pause_holds_no_core() {
    let executor = long_running(&engine("--threads 1"));
    let (release, released) = std::sync::mpsc::channel();
    let unbroken = executor.run_unbroken(false, move || released.recv().is_ok());
    let meanwhile = async {
        sleep(Duration::from_millis(20)).await;
        executor.run(async move { release.send(()).is_ok() }).await
    };
    assert_eq!(tokio::join!(unbroken, meanwhile), (true, true));
}
