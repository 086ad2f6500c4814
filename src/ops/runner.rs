//! Answers questions without a service: the caller waits while a pool of threads works.

use std::io;
use std::num::NonZeroUsize;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use futures_executor::ThreadPool;

use super::executor::{Executor, Scheduler, Work};
use super::source::Source;
use super::{Error, List, Question, Trace};
use crate::solver::Backend;
use crate::solver::classic::Step;

/// How often a waiting caller looks at the clock, the flag and the progress.
const TICK: Duration = Duration::from_millis(10);

/// How to answer questions: on how many threads, for how long, and whom to tell of progress.
///
/// ```
/// use std::num::NonZeroUsize;
/// use std::time::{Duration, Instant};
///
/// use nqueens::{Count, Error, Runner, Scope};
///
/// let runner = Runner::new()
///     .threads(NonZeroUsize::MIN)
///     .deadline(Instant::now() + Duration::from_millis(50))
///     .on_progress(|done| eprintln!("{:.1}%", 100.0 * done));
/// let question = Count(Scope::unique("30".parse()?)?);
/// assert_eq!(runner.answer(&question), Err(Error::DeadlinePassed));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Runner {
    threads: NonZeroUsize,
    backend: Backend,
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
    on_progress: Arc<dyn Fn(f64) + Send + Sync>,
}

impl Default for Runner {
    fn default() -> Self {
        Self::new()
    }
}

impl Runner {
    /// Uses all cores that the process may, for as long as it takes.
    pub fn new() -> Self {
        Self {
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            backend: Backend::fastest(),
            deadline: None,
            cancelled: Arc::default(),
            on_progress: Arc::new(|_| ()),
        }
    }

    /// Searches on at most this many threads. Answers do not depend on it.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Gives up with [`Error::DeadlinePassed`] at this time.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Gives up with [`Error::Cancelled`] soon after any thread sets this flag.
    pub fn cancel_on(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..self }
    }

    /// Reports how far a count, hints, a sample, a list of puzzles or local searches have come, from 0 to 1. It is
    /// called on the thread that asked, up to a hundred times a second.
    pub fn on_progress(self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { on_progress: Arc::new(report), ..self }
    }

    /// Blocks until the question has its answer.
    pub fn answer<Q: Question>(&self, question: &Q) -> Result<Q::Answer, Error> {
        self.run(async |executor| question.answer(executor).await)?
    }

    /// The solutions, each as the column of every row's queen. They are found a little ahead of
    /// those asked for. An error is the last item.
    pub fn solutions(&self, list: &List) -> impl Iterator<Item = Result<Vec<u32>, Error>> + use<> {
        self.iterate(list.source(), |board| board.iter().copied().map(u32::from).collect())
    }

    /// The steps of a classic search. An error is the last item.
    pub fn steps(&self, trace: &Trace) -> impl Iterator<Item = Result<Step, Error>> + use<> {
        self.iterate(trace.source(), Step::clone)
    }

    pub(crate) fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    pub(crate) fn run<T>(&self, work: impl AsyncFnOnce(&Executor) -> T) -> Result<T, Error> {
        let executor = self.executor();
        self.wait(work(&executor), &executor)
    }

    fn iterate<S: Source, T>(
        &self,
        source: S,
        copy: fn(&S::Item) -> T,
    ) -> impl Iterator<Item = Result<T, Error>> + use<S, T> {
        let (runner, executor, mut unfinished) = (self.clone(), self.executor(), Some(source));
        std::iter::from_fn(move || {
            let source = unfinished.as_mut()?;
            if let Some(item) = source.pop() {
                return Some(Ok(copy(item)));
            }
            match runner.wait(source.refill(&executor), &executor) {
                Ok(_) => source.pop().map(copy).map(Ok),
                Err(error) => {
                    unfinished = None;
                    Some(Err(error))
                }
            }
        })
    }

    fn executor(&self) -> Executor {
        let threads = self.threads.get();
        let scheduler = Arc::new(Pool { threads, ..Pool::default() });
        Executor { scheduler, threads, backend: self.backend, progress: Arc::default() }
    }

    fn wait<F: Future>(&self, work: F, executor: &Executor) -> Result<F::Output, Error> {
        let waker = Waker::from(Arc::new(Unpark(thread::current())));
        let (mut work, mut reported) = (pin!(work), Instant::now());
        loop {
            let now = Instant::now();
            if self.cancelled.load(Relaxed) {
                return Err(Error::Cancelled);
            }
            if self.deadline.is_some_and(|deadline| now >= deadline) {
                return Err(Error::DeadlinePassed);
            }
            if let Some(error) = executor.scheduler.failure() {
                return Err(error);
            }
            if now - reported >= TICK {
                (self.on_progress)(executor.progress.fraction());
                reported = now;
            }
            match work.as_mut().poll(&mut Context::from_waker(&waker)) {
                Poll::Ready(answer) => return Ok(answer),
                Poll::Pending => thread::park_timeout(TICK),
            }
        }
    }
}

/// Threads that start when first needed, and end when this is dropped.
#[derive(Default)]
struct Pool {
    threads: usize,
    started: OnceLock<io::Result<ThreadPool>>,
    /// Work that had no thread to go to. To drop it would panic whoever awaits it.
    stranded: Mutex<Vec<Work>>,
}

impl Scheduler for Pool {
    fn run(&self, search: Work) -> Work {
        search
    }

    fn spawn(&self, search: Work) {
        match self.started.get_or_init(|| ThreadPool::builder().pool_size(self.threads).create()) {
            Ok(threads) => threads.spawn_ok(search),
            Err(_) => self.stranded.lock().expect("pushing does not panic").push(search),
        }
    }

    fn failure(&self) -> Option<Error> {
        let cause = self.started.get()?.as_ref().err()?.to_string();
        Some(Error::NoThreads { threads: self.threads, cause })
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
