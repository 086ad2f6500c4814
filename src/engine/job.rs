//! The searches of one request, run on the blocking pool a slice at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use super::Engine;
use super::cores::acquire;
use super::stats::Place;
use crate::ops::{Executor, Scheduler, Work, count_each};
use crate::solver::Progress;
use crate::solver::list::Subtrees;
use crate::solver::pace::finish;

/// What a job may compute before it needs a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    /// Ahead of all long-running jobs.
    HeadStart,
    /// In turn with them, or a flood of jobs that will be refused could starve those admitted.
    Brief,
    Passed,
}

impl Trial {
    fn length(self) -> Duration {
        match self {
            Self::HeadStart => Duration::from_millis(10),
            Self::Brief => Duration::from_millis(2),
            Self::Passed => Duration::ZERO,
        }
    }
}

pub struct Job {
    engine: Arc<Engine>,
    trial: Trial,
    micros_computed: AtomicU64,
    /// One place among the running jobs, shared by all of this job's slices.
    running: Mutex<Weak<Place>>,
    /// Set by the job when it needs a place, and by admission when it has one.
    pub outgrown: CancellationToken,
    pub placed: CancellationToken,
}

impl Job {
    pub fn new(engine: &Arc<Engine>, trial: Trial) -> Arc<Self> {
        let (micros_computed, running, outgrown, placed) = Default::default();
        let job =
            Self { engine: engine.clone(), trial, micros_computed, running, outgrown, placed };
        if trial == Trial::Passed {
            job.placed.cancel();
        }
        Arc::new(job)
    }

    pub fn executor(self: &Arc<Self>, progress: Arc<Progress>) -> Executor {
        let Engine { threads, backend, .. } = *self.engine;
        Executor { scheduler: self.clone(), threads, backend, progress }
    }

    async fn take_turns(self: Arc<Self>, mut search: Work) {
        loop {
            let computed = Duration::from_micros(self.micros_computed.load(Relaxed));
            let trial_left =
                self.trial.length().checked_sub(computed).filter(|left| !left.is_zero());
            if trial_left.is_none() {
                self.place().await;
            }
            let has_head_start = self.trial == Trial::HeadStart && trial_left.is_some();
            let (core, job) = (self.engine.cores.take(has_head_start).await, self.clone());
            let slice = spawn_blocking(move || {
                let (_running, start) = (job.mark_running(), Instant::now());
                let has_ended = core.run(&mut search, trial_left.unwrap_or(Duration::MAX));
                job.micros_computed.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
                (!has_ended).then_some(search)
            });
            let Ok(Some(unfinished)) = slice.await else { return };
            search = unfinished;
        }
    }

    async fn place(&self) {
        self.outgrown.cancel();
        self.placed.cancelled().await;
    }

    fn mark_running(&self) -> Arc<Place> {
        let mut running = self.running.lock().expect("marking does not panic");
        let place =
            running.upgrade().unwrap_or_else(|| Arc::new(self.engine.stats.running.enter()));
        *running = Arc::downgrade(&place);
        place
    }
}

impl Scheduler for Job {
    fn run(self: Arc<Self>, search: Work) -> Work {
        self.take_turns(search).boxed()
    }

    /// One such piece runs at a time, beside the solver threads, so that no search waits for it.
    fn run_aside(self: Arc<Self>, work: Work) -> Work {
        Box::pin(async move {
            self.place().await;
            let turn = acquire(&self.engine.unbroken).await;
            let piece = spawn_blocking(move || {
                let _turn = turn;
                finish(work);
            });
            let _ = piece.await;
        })
    }

    fn detach(&self, work: Work) {
        tokio::spawn(work);
    }

    fn count_subtrees(
        self: Arc<Self>,
        subtrees: Subtrees,
        executor: Executor,
    ) -> BoxFuture<'static, Vec<u128>> {
        Box::pin(async move {
            if let Some(count) = self.engine.subtrees.cached(&subtrees) {
                return count;
            }
            // Other jobs may come to wait for this count, so it must not be left waiting itself.
            self.place().await;
            let count = count_each(subtrees.clone(), executor).map(Ok);
            let flight = self.engine.subtrees.join(subtrees, |_| count);
            flight.answer.await.expect("a count fails only by a panic")
        })
    }

    fn requests(&self) -> usize {
        self.engine.stats.admitted.get().max(1)
    }
}
