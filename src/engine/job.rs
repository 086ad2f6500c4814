//! The solver work of one request: its admission, its searches and its deadline.

use std::future::Future;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio_util::task::AbortOnDropHandle;

use super::cores::acquire;
use super::stats::Place;
use super::{Engine, Failure};
use crate::solver::list::SharedBatches;
use crate::solver::{Count, Grid, Hints, Progress, Search};

/// A job goes ahead of the long-running ones until it has computed for this long.
const HEAD_START: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct Job {
    pub(super) engine: Arc<Engine>,
    usage: Arc<Usage>,
}

#[derive(Default)]
struct Usage {
    micros_computed: AtomicU64,
    /// One place among the running jobs, shared by all of this job's slices.
    running: Mutex<Weak<Place>>,
}

impl Engine {
    /// Starts a job if there is room. It counts against `max-jobs` for as long as its place is held.
    pub fn admit(self: &Arc<Self>) -> Result<(Job, Place), Failure> {
        let Some(place) = self.stats.admitted.enter_below(self.max_jobs) else {
            self.stats.shed.add_one();
            return Err(Failure::Overloaded);
        };
        self.stats.started.add_one();
        Ok((self.job(), place))
    }

    /// A job for work that belongs to an answer already begun, and so is never refused.
    pub fn job(self: &Arc<Self>) -> Job {
        Job { engine: self.clone(), usage: Arc::default() }
    }

    /// Admits a job that is neither shared nor cached, and runs it under a deadline.
    pub async fn run_alone<T, F>(
        self: &Arc<Self>,
        work: impl FnOnce(Job) -> F,
    ) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let (job, _place) = self.admit()?;
        self.deadline().wait(work(job)).await
    }

    /// Runs work that can't pause and may need much memory, such as reading a large body. One
    /// such piece runs at a time, beside the solver threads, so that no search waits for it.
    pub async fn run_unbroken<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let turn = acquire(&self.unbroken).await;
        let piece = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        piece.await.map_err(|_| Failure::Panicked)
    }

    pub fn deadline(self: &Arc<Self>) -> Deadline {
        Deadline { engine: self.clone(), left: self.timeout }
    }
}

impl Job {
    /// Runs a search on the blocking pool, taking turns with all others.
    pub async fn run<F>(&self, search: F) -> Result<F::Output, Failure>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        let mut search = Box::pin(search);
        // Dropping this future drops `interest`, which the blocking thread sees between pieces.
        let interest = Arc::new(());
        loop {
            let computed = Duration::from_micros(self.usage.micros_computed.load(Relaxed));
            let core = self.engine.cores.take(computed >= HEAD_START).await;
            let (job, interest) = (self.clone(), Arc::downgrade(&interest));
            let slice = tokio::task::spawn_blocking(move || {
                let (_running, start) = (job.mark_running(), Instant::now());
                let answer = core.run(search.as_mut(), || interest.strong_count() > 0);
                job.usage.micros_computed.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
                answer.ok_or(search)
            });
            match slice.await.map_err(|_| Failure::Panicked)? {
                Ok(answer) => return Ok(answer),
                Err(unfinished) => search = unfinished,
            }
        }
    }

    /// Like [`Job::run`], but goes on while nobody polls for the answer.
    pub fn spawn<F>(&self, search: F) -> Spawned<F::Output>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        let job = self.clone();
        Spawned(AbortOnDropHandle::new(tokio::spawn(async move { job.run(search).await })))
    }

    /// Counts this job against `max-jobs` again, without asking whether there is room.
    pub fn resume(&self) -> Place {
        self.engine.stats.admitted.enter()
    }

    pub async fn count(&self, search: Search, progress: Arc<Progress>) -> Result<u128, Failure> {
        let Engine { backend, threads, .. } = *self.engine;
        let count =
            Arc::new(self.run(async move { Count::new(&search, backend, threads).await }).await?);
        let sums = self.on_all_cores(|| {
            let (count, progress) = (count.clone(), progress.clone());
            async move { count.work(&progress).await }
        });
        Ok(count.total(sums.await?.into_iter().sum()))
    }

    pub async fn hints(&self, grid: Grid) -> Result<Hints, Failure> {
        let n = grid.n();
        let batches =
            Arc::new(SharedBatches::new(&Search { grid, unique: false }, self.engine.backend));
        let parts = self.on_all_cores(|| {
            let batches = batches.clone();
            async move { Hints::zero(n).tally(&batches).await }
        });
        Ok(parts.await?.into_iter().fold(Hints::zero(n), Hints::merge))
    }

    async fn on_all_cores<F>(&self, worker: impl Fn() -> F) -> Result<Vec<F::Output>, Failure>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        try_join_all((0..self.engine.threads).map(|_| self.spawn(worker()).answer())).await
    }

    fn mark_running(&self) -> Arc<Place> {
        let mut running = self.usage.running.lock().expect("marking does not panic");
        let place =
            running.upgrade().unwrap_or_else(|| Arc::new(self.engine.stats.running.enter()));
        *running = Arc::downgrade(&place);
        place
    }
}

/// A search that runs until it ends or this is dropped.
pub struct Spawned<T>(AbortOnDropHandle<Result<T, Failure>>);

impl<T> Spawned<T> {
    pub async fn answer(self) -> Result<T, Failure> {
        self.0.await.map_err(|_| Failure::Panicked)?
    }
}

/// The time that a request has left. It runs only while the request waits for the engine, so a
/// slow reader uses none of it.
pub struct Deadline {
    engine: Arc<Engine>,
    left: Duration,
}

impl Deadline {
    pub async fn wait<T, E: From<Failure>>(
        &mut self,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let stats = &self.engine.stats;
        let cancelled = scopeguard::guard((), |()| stats.cancelled.add_one());
        let start = Instant::now();
        let outcome = tokio::time::timeout(self.left, work).await;
        scopeguard::ScopeGuard::into_inner(cancelled);
        self.left = self.left.saturating_sub(start.elapsed());
        outcome.unwrap_or_else(|_| {
            stats.timed_out.add_one();
            Err(Failure::TimedOut(self.engine.timeout).into())
        })
    }
}
