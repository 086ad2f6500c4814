//! Runs the queue's searches on the blocking pool.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, ready};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::cache::{Cache, Weigh};
use super::job::{Job, Refusal, SLICE};
use super::queue::{Queue, Search};
use super::stats::{GaugeGuard, Stats};
use crate::config::{Config, SolverConfig};
use crate::ops::{Executor, Scheduler, StretchKey, Stretches, Work, count_each};
use crate::solver::list::Subtrees;
use crate::solver::pace::{advance, finish};
use crate::solver::{Progress, Stretch};

const BETWEEN_REVIEWS: Duration = Duration::from_millis(10);

const SUBTREES_WEIGHT: Weigh<Subtrees, Vec<u128>> = (
    |(Subtrees::One(set) | Subtrees::BelowTopRow(set))| size_of_val(set.grid().rows()),
    |counts| size_of_val(&counts[..]),
);

const STRETCH_WEIGHT: Weigh<StretchKey, Arc<Stretch>> =
    (|_| 0, |stretch| stretch.queens.iter().map(|it| size_of_val(it) + size_of_val(&it[..])).sum());

pub struct Workers {
    solver: SolverConfig,
    state: Mutex<State>,
    /// Permits for work that can't pause. There are at least two, so that one long piece of work
    /// can't hold up all the others.
    aside: Arc<Semaphore>,
    /// The counts by which listings skip to an offset.
    subtrees: Cache<Subtrees, Vec<u128>>,
    /// The puzzles that let a list of them skip to an offset.
    puzzles: Arc<Cache<StretchKey, Arc<Stretch>>>,
    stats: Arc<Stats>,
}

struct State {
    queue: Queue,
    workers: usize,
    /// The job of each search that is on a thread.
    running: Vec<Arc<Job>>,
    next_review: Instant,
}

/// A request's hold on its job, which leaves the queue when this is dropped.
struct JobHandle {
    workers: Arc<Workers>,
    job: Arc<Job>,
    _counted: GaugeGuard,
}

impl Workers {
    pub fn new(config: &Config, cache_bytes: usize, stats: Arc<Stats>) -> Arc<Self> {
        let queue = Queue::new(config);
        Arc::new(Self {
            solver: config.solver,
            state: Mutex::new(State {
                queue,
                workers: 0,
                running: Vec::new(),
                next_review: Instant::now(),
            }),
            aside: Arc::new(Semaphore::new(config.solver.threads.max(2))),
            subtrees: Cache::new(cache_bytes / 2, SUBTREES_WEIGHT, stats.clone()),
            puzzles: Cache::new(cache_bytes / 2, STRETCH_WEIGHT, stats.clone()).into(),
            stats,
        })
    }

    pub fn cached_bytes(&self) -> usize {
        self.subtrees.cached_bytes() + self.puzzles.cached_bytes()
    }

    /// Does a job's work, unless the queue refuses it.
    pub async fn run<F: Future>(
        self: &Arc<Self>,
        job: Job,
        work: impl FnOnce(Executor) -> F,
    ) -> Result<F::Output, Refusal> {
        self.stats.started.inc();
        let job = Arc::new(job);
        tokio::select! {
            biased;
            answer = work(self.executor(job.clone())) => Ok(answer),
            refusal = job.refusal.wait() => Err(*refusal),
        }
    }

    pub fn executor(self: &Arc<Self>, job: Arc<Job>) -> Executor {
        let SolverConfig { threads, simd: backend } = self.solver;
        let progress = job.status.progress.clone();
        let handle = JobHandle { workers: self.clone(), job, _counted: self.stats.jobs.enter() };
        Executor { scheduler: Arc::new(handle), threads, backend, progress }
    }

    /// The seconds until the long jobs are done.
    pub fn backlog(&self) -> f64 {
        self.state().queue.backlog()
    }

    /// How many jobs are on at least one thread.
    pub fn running_jobs(&self) -> usize {
        std::collections::HashSet::<_>::from_iter(self.state().running.iter().map(Arc::as_ptr))
            .len()
    }

    /// Runs slices until the queue is empty. An unfinished search is put back and the next is taken
    /// under one lock, so a search stays on its thread unless a more urgent one waits.
    fn work(&self) {
        let mut last_yield = Instant::now();
        let mut state = self.state();
        while let Some(mut search) = state.queue.pop() {
            let job = search.job.clone();
            state.running.push(job.clone());
            drop(state);

            let start = Instant::now();
            let mut has_ended = false;
            while !has_ended && start.elapsed() < SLICE {
                has_ended = advance(search.work.as_mut()).is_some();
            }
            job.charge(start.elapsed());
            let unfinished = (!has_ended).then_some(search);
            // On busy cores, the threads that serve connections would otherwise wait a whole time
            // slice.
            if last_yield.elapsed() >= SLICE {
                std::thread::yield_now();
                last_yield = Instant::now();
            }

            state = self.state();
            let position = state.running.iter().position(|running| Arc::ptr_eq(running, &job));
            state.running.swap_remove(position.expect("it was added above"));
            if let Some(search) = unfinished {
                state.queue.push(search);
            }
            if start >= state.next_review {
                state.next_review = start + BETWEEN_REVIEWS;
                state.queue.review();
            }
        }
        state.workers -= 1;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no search runs under the lock")
    }
}

impl Scheduler for JobHandle {
    fn run(&self, search: Work) -> Work {
        self.spawn(search);
        ready(()).boxed()
    }

    fn spawn(&self, search: Work) {
        let mut state = self.workers.state();
        state.queue.push(Search::new(self.job.clone(), search));
        if state.workers < self.workers.solver.threads {
            state.workers += 1;
            drop(state);
            let workers = self.workers.clone();
            spawn_blocking(move || workers.work());
        }
    }

    fn run_aside(self: Arc<Self>, work: Work) -> Work {
        Box::pin(async move {
            let turn = self.workers.aside.clone().acquire_owned().await;
            spawn_blocking(move || {
                let _held = (turn, self);
                finish(work);
            });
        })
    }

    fn begin_count(&self, predicted: f64, progress: Arc<Progress>) {
        self.job.begin_count(predicted, progress);
    }

    fn count_subtrees(
        self: Arc<Self>,
        subtrees: Subtrees,
        executor: Executor,
    ) -> BoxFuture<'static, Vec<u128>> {
        Box::pin(async move {
            let cache = &self.workers.subtrees;
            let outcome = match cache.get(&subtrees) {
                Some(outcome) => outcome,
                None => {
                    let count = count_each(subtrees.clone(), executor).map(Ok);
                    cache.join(subtrees, |_| count).answer.await
                }
            };
            outcome.expect("a count fails only by a panic")
        })
    }

    fn stretches(&self) -> Option<Arc<dyn Stretches>> {
        Some(self.workers.puzzles.clone())
    }

    fn requests(&self) -> usize {
        self.workers.stats.jobs.get().max(1)
    }
}

impl Stretches for Cache<StretchKey, Arc<Stretch>> {
    fn recall(&self, key: &StretchKey) -> Option<Arc<Stretch>> {
        self.get(key)?.ok()
    }

    fn remember(&self, key: StretchKey, stretch: Stretch) {
        self.insert(key, Ok(stretch.into()));
    }
}

impl Drop for JobHandle {
    fn drop(&mut self) {
        self.workers.state().queue.remove(&self.job);
    }
}
