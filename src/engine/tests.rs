use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::oneshot;

use super::{Engine, Failure, Memo, Memory};
use crate::config::Config;
use crate::solver::pace::pause;

fn engine(flags: &str) -> Arc<Engine> {
    Engine::new(&Config::from_flags(flags), 1 << 20)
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

#[tokio::test]
async fn a_short_search_overtakes_endless_ones() {
    let engine = engine("--threads 1");
    let _endless: Vec<_> = (0..8).map(|_| engine.job().spawn(endless().0)).collect();
    tokio::time::sleep(Duration::from_millis(20)).await;
    assert_eq!(engine.job().run(async { 7 }).await, Ok(7));
}

#[tokio::test]
async fn no_more_searches_run_than_there_are_threads() {
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    let job = engine("--threads 3").job();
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
    for spawned in Vec::from_iter((0..12).map(|_| job.spawn(search()))) {
        assert!(spawned.answer().await.unwrap() <= 3);
    }
}

#[tokio::test]
async fn a_deadline_stops_the_search_and_is_spent_only_while_waiting() {
    let engine = engine("--timeout 200ms");
    let (job, mut deadline) = (engine.job(), engine.deadline());
    tokio::time::sleep(Duration::from_millis(250)).await;
    let nap = tokio::time::sleep(Duration::from_millis(1)).map(Ok::<_, Failure>);
    assert_eq!(deadline.wait(nap).await, Ok(()));

    let (search, dropped) = endless();
    assert_eq!(
        deadline.wait(job.run(search)).await,
        Err(Failure::TimedOut(Duration::from_millis(200)))
    );
    assert!(dropped.await.is_err());
    assert_eq!((engine.stats.timed_out.get(), engine.stats.cancelled.get()), (1, 0));
}

#[tokio::test]
async fn a_shared_computation_outlives_its_first_caller_but_not_its_last() {
    let engine = engine("");
    let memo = Memo::<u128, u128>::new(1 << 20, engine.stats.clone());
    let ((search, mut dropped), job) = (endless(), engine.job());
    let mut first = memo.join(1, |_| Ok(async move { job.run(search).await })).unwrap();
    assert!((&mut first.answer).now_or_never().is_none());
    let second = memo.join(1, |_| Ok(async { Ok(0) })).unwrap();

    drop(first);
    tokio::time::sleep(Duration::from_millis(20)).await;
    assert_eq!(dropped.try_recv(), Err(oneshot::error::TryRecvError::Empty));
    drop(second);
    assert!(dropped.await.is_err());
    assert_eq!(memo.join(1, |_| Ok(async { Ok(5) })).unwrap().answer.await, Ok(5));
}

#[tokio::test]
async fn answers_are_cached_but_failures_are_not() {
    for (bytes, kept) in [(1 << 20, Some(5)), (0, None)] {
        let memo = Memo::<u128, u128>::new(bytes, Arc::default());
        for (outcome, cached) in [(Err(Failure::Panicked), None), (Ok(5), kept)] {
            assert_eq!(memo.join(1, |_| Ok(async move { outcome })).unwrap().answer.await, outcome);
            assert_eq!(memo.cached(&1), cached);
        }
    }
}

#[tokio::test]
async fn the_allowance_holds_back_only_what_is_bulky() {
    let memory = Memory::new(1);
    let mut all = memory.reserve(usize::MAX).await;
    let mut large = Box::pin(memory.reserve(32 << 20));
    assert!((&mut large).now_or_never().is_none());
    assert_eq!(memory.nothing().grow_to(1 << 20), Err(Failure::Overloaded));
    assert_eq!(memory.nothing().grow_to(10_000), Ok(()));

    all.shrink_to(60 << 20);
    assert!((&mut large).now_or_never().is_none());
    assert!(memory.reserve(1 << 20).now_or_never().is_some());
    drop(all);
    assert!(large.now_or_never().is_some());
}

#[tokio::test]
async fn work_that_cannot_pause_holds_no_core() {
    let engine = engine("--threads 1");
    let (release, released) = std::sync::mpsc::channel();
    let unbroken = engine.run_unbroken(move || released.recv().is_ok());
    let meanwhile = async {
        tokio::time::sleep(Duration::from_millis(20)).await;
        engine.job().run(async move { release.send(()).is_ok() }).await
    };
    assert_eq!(tokio::join!(unbroken, meanwhile), (Ok(true), Ok(true)));
}
