use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{join_all, ready};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep};

use super::job::Job;
use super::{Cache, Engine, Pool};
use crate::api::{OPERATIONS, Problem};
use crate::config::{Config, PoolSize};
use crate::ops::Executor;
use crate::solver::pace::pause;

impl Engine {
    /// Runs any work as a request would.
    pub async fn request<F: Future>(
        &self,
        work: impl FnOnce(Executor) -> F,
    ) -> Result<F::Output, Problem> {
        let job = Job::new(Instant::now(), Arc::default(), self.memory.charge(0).into());
        self.deadline(&OPERATIONS[0]).wait(self.run(job, &OPERATIONS[0], work)).await
    }
}

fn engine(flags: &str) -> Arc<Engine> {
    Engine::new(&Config::from_flags(flags))
}

fn long_running(engine: &Arc<Engine>) -> Executor {
    engine.workers.executor(Job::stream(engine.memory.charge(0).into()).into())
}

fn pool(mib: usize) -> Arc<Pool> {
    Pool::new(PoolSize { bytes: mib << 20, most_alone: usize::MAX }, 0, Duration::MAX)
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
async fn as_many_searches_run_as_there_are_threads_and_no_more() {
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    static MOST: AtomicUsize = AtomicUsize::new(0);
    let executor = long_running(&engine("--threads 3"));
    let search = async || {
        for _ in (0..10_000).take_while(|&piece| piece < 10 || MOST.load(SeqCst) < 3) {
            MOST.fetch_max(RUNNING.fetch_add(1, SeqCst) + 1, SeqCst);
            std::thread::sleep(Duration::from_micros(300));
            RUNNING.fetch_sub(1, SeqCst);
            pause().await;
        }
    };
    join_all((0..12).map(|_| executor.spawn(search()))).await;
    assert_eq!(MOST.load(SeqCst), 3);
}

#[tokio::test]
async fn a_deadline_stops_the_search_and_is_spent_only_while_waiting() {
    let engine = engine("--timeout 200ms");
    let mut deadline = engine.deadline(&OPERATIONS[0]);
    sleep(Duration::from_millis(250)).await;
    assert_eq!(deadline.wait(sleep(Duration::from_millis(1)).map(Ok)).await, Ok(()));

    let (search, dropped) = endless();
    let outcome = deadline.wait(long_running(&engine).run(search).map(Ok)).await;
    assert!(matches!(outcome, Err(Problem::TimedOut { .. })));
    assert!(dropped.await.is_err());
    assert_eq!((engine.stats.timed_out.get(), engine.stats.cancelled.get()), (1, 0));
}

#[tokio::test]
async fn a_shared_computation_outlives_its_first_caller_but_not_its_last() {
    let engine = engine("");
    let cache = Cache::<u128, u128>::new(1 << 20, (|_| 0, |_| 0), engine.stats.clone());
    let (search, mut dropped) = endless();
    let mut first = cache.join(1, |_| long_running(&engine).run(search).map(Ok));
    assert!((&mut first.answer).now_or_never().is_none());
    let second = cache.join(1, |_| ready(Ok(0)));

    drop(first);
    sleep(Duration::from_millis(20)).await;
    assert_eq!(dropped.try_recv(), Err(oneshot::error::TryRecvError::Empty));
    drop(second);
    assert!(dropped.await.is_err());
    assert_eq!(cache.join(1, |_| ready(Ok(5))).answer.await, Ok(5));
}

#[tokio::test]
async fn answers_are_cached_but_failures_are_not() {
    for (bytes, kept) in [(1 << 20, Some(Ok(5))), (0, None)] {
        let cache = Cache::<u128, u128>::new(bytes, (|_| 0, |_| 0), Arc::default());
        let panicked = cache.join(1, |_| async { panic!("an injected fault") }).answer.await;
        assert_eq!((panicked, cache.get(&1)), (Err(Problem::Internal), None));
        assert_eq!((cache.join(1, |_| ready(Ok(5))).answer.await, cache.get(&1)), (Ok(5), kept));
    }
}

#[tokio::test]
async fn each_reservation_leaves_room_for_a_smaller_one() {
    let pool = pool(64);
    let all = pool.reserve(usize::MAX).await.unwrap();
    let mut waiting = Box::pin(pool.reserve(32 << 20));
    assert!((&mut waiting).now_or_never().is_none());
    let others = [4 << 20, 4 << 20, 1 << 20].map(|bytes| pool.try_reserve(bytes));
    assert_eq!(others.each_ref().map(Option::is_some), [true, false, true]);
    drop(all);
    assert!(waiting.await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn the_client_that_has_stalled_longest_goes_first_and_only_for_need() {
    let memory = pool(64);
    let mut stalled = Vec::new();
    for _ in 0..3 {
        let (held, wanted) = (memory.try_reserve(20 << 20).unwrap(), memory.clone().eviction());
        stalled.push(tokio::spawn(wanted.map(|()| drop(held))));
        sleep(Duration::from_secs(10)).await;
    }
    assert!(memory.reserve(20 << 20).await.is_ok());
    sleep(Duration::from_secs(10)).await;
    assert_eq!(Vec::from_iter(stalled.iter().map(|task| task.is_finished())), [true, false, false]);
}

#[tokio::test]
async fn work_that_cannot_pause_holds_up_no_search_and_no_other_such_work() {
    let executor = long_running(&engine("--threads 1"));
    let (release, released) = std::sync::mpsc::channel();
    let unbroken = executor.run_unbroken(false, move || released.recv().is_ok());
    let meanwhile = async {
        sleep(Duration::from_millis(20)).await;
        executor.run(ready(())).await;
        executor.run_unbroken(false, move || release.send(()).is_ok()).await
    };
    assert_eq!(tokio::join!(unbroken, meanwhile), (true, true));
}
