//! What an operation is lent to run its searches on.
//!
//! Nothing here can fail. A search is stopped by dropping the future of its answer, and a panic
//! in it is resumed where that future is awaited.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, RemoteHandle, join_all};

use super::Stretches;
use crate::solver::list::Subtrees;
use crate::solver::{Backend, Progress};

pub type Work = BoxFuture<'static, ()>;

/// Decides where and when searches run.
pub trait Scheduler: Send + Sync {
    /// Runs a search, on the calling thread while the future returned is awaited, or elsewhere.
    fn run(&self, search: Work) -> Work;

    /// The same, for work that can't pause and may take long.
    fn run_aside(self: Arc<Self>, work: Work) -> Work {
        self.run(work)
    }

    /// Runs a search in the background.
    fn spawn(&self, search: Work);

    /// Learns that a count begins on all threads, and how many seconds it should take on one.
    fn begin_count(&self, _predicted: f64, _progress: Arc<Progress>) {}

    /// Why the searches that were spawned will never be run.
    fn failure(&self) -> Option<super::Error> {
        None
    }

    /// Counts parts of a listing, which is worth remembering for the next offset.
    fn count_subtrees(
        self: Arc<Self>,
        subtrees: Subtrees,
        executor: Executor,
    ) -> BoxFuture<'static, Vec<u128>> {
        super::count::count_each(subtrees, executor).boxed()
    }

    /// Where lists of puzzles are remembered for the next offset, if anywhere.
    fn stretches(&self) -> Option<Arc<dyn Stretches>> {
        None
    }

    /// How many requests share the threads, at least 1.
    fn requests(&self) -> usize {
        1
    }
}

#[derive(Clone)]
pub struct Executor {
    pub(crate) scheduler: Arc<dyn Scheduler>,
    pub(crate) threads: usize,
    pub(crate) backend: Backend,
    pub(crate) progress: Arc<Progress>,
}

impl Executor {
    /// For a side job, which must not count towards the question's progress.
    pub(crate) fn without_progress(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    pub(crate) fn run<F>(&self, search: F) -> impl Future<Output = F::Output> + use<F>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        let (search, answer) = search.remote_handle();
        self.scheduler.run(search.boxed()).then(|()| answer)
    }

    /// Does work that can't pause: as one piece of a search if it is quick, and otherwise where no
    /// search waits for it.
    pub(crate) async fn run_unbroken<T: Send + 'static>(
        &self,
        is_quick: bool,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let ((work, answer), scheduler) =
            (async { work() }.remote_handle(), self.scheduler.clone());
        if is_quick { scheduler.run(work.boxed()) } else { scheduler.run_aside(work.boxed()) }
            .await;
        answer.await
    }

    /// Like [`Executor::run`], but goes on while nobody awaits the answer.
    pub(crate) fn spawn<F>(&self, search: F) -> RemoteHandle<F::Output>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        let (search, answer) = search.remote_handle();
        self.scheduler.spawn(search.boxed());
        answer
    }

    /// Runs a count's worker for each thread. Together they should take `predicted` seconds.
    pub(crate) async fn count_on_all_threads<F>(
        &self,
        predicted: f64,
        worker: impl Fn(Arc<Progress>) -> F,
    ) -> Vec<F::Output>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        self.scheduler.begin_count(predicted, self.progress.clone());
        self.on_all_threads(|| worker(self.progress.clone())).await
    }

    /// Runs a worker for each thread.
    pub(crate) async fn on_all_threads<F>(&self, worker: impl Fn() -> F) -> Vec<F::Output>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        match self.threads {
            1 => vec![self.run(worker()).await],
            threads => join_all((0..threads).map(|_| self.spawn(worker()))).await,
        }
    }
}
