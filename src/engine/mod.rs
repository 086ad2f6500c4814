//! Answers questions within bounds on time and memory. Every such bound is decided here.
//!
//! | A request calls | Which reserves memory for | And waits for |
//! | --- | --- | --- |
//! | [`Engine::receive`] | the body | the client |
//! | [`Engine::read`] | reading it | a thread, unless it is short |
//! | [`Engine::answer`] | the question and its work | the cache, an identical request, or the queue |
//!
//! Work stops when its future is dropped, wherever it is. That is all there is to cancellation,
//! and a deadline is a timer that drops it.

mod answer;
mod cache;
mod deadline;
pub mod gzip;
mod job;
mod memory;
mod queue;
mod stats;
mod stream;
#[cfg(test)]
mod tests;
mod upload;
mod workers;

use std::sync::Arc;

pub use answer::{Answer, Content};
use cache::Cache;
use job::{Job, Refusal};
pub use memory::UNCOUNTED;
use memory::{Pool, Reservation};
use stats::Stats;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use workers::Workers;

use crate::api::{Document, Problem, Spec};
use crate::config::{Budget, Config};
use crate::ops::Executor;

pub struct Engine {
    config: Config,
    pub workers: Arc<Workers>,
    /// A permit for each stream that is being computed.
    streams: Arc<Semaphore>,
    answers: Cache<answer::Key, answer::Reply>,
    /// Bodies have a pool of their own, so that they can't use up the memory needed to read them.
    uploads: Arc<Pool>,
    memory: Arc<Pool>,
    pub stats: Arc<Stats>,
    /// Cancelled when shutdown can wait no longer, which ends every request with a 503.
    pub stopped: CancellationToken,
}

/// A request that has been read, with the memory that it holds.
pub struct HeldQuestion {
    pub document: Arc<Document>,
    memory: Reservation,
}

impl Engine {
    pub fn new(config: &Config) -> Arc<Self> {
        let Budget { max_streams, cache, uploads, work, .. } = config.budget;
        let stats = Arc::<Stats>::default();
        let for_answers = cache - cache / 8;
        // The wait for memory ends before the deadline, since a 504 would blame the question.
        let longest_wait = config.timeout / 2;
        Arc::new(Self {
            config: config.clone(),
            workers: Workers::new(config, cache / 8, stats.clone()),
            streams: Arc::new(Semaphore::new(max_streams)),
            answers: Cache::new(for_answers, answer::WEIGHT, stats.clone()),
            uploads: Pool::new(uploads, 0, longest_wait),
            memory: Pool::new(work, for_answers, longest_wait),
            stats,
            stopped: CancellationToken::new(),
        })
    }

    async fn run<F: Future>(
        &self,
        job: Job,
        spec: &Spec,
        work: impl FnOnce(Executor) -> F,
    ) -> Result<F::Output, Problem> {
        self.workers.run(job, work).await.map_err(|refusal| match refusal {
            Refusal::Overloaded => Problem::Overloaded,
            Refusal::TooLong => self.timed_out(spec),
        })
    }

    fn timed_out(&self, spec: &Spec) -> Problem {
        Problem::TimedOut { timeout: self.config.timeout, easier: spec.easier }
    }

    /// Await this while a reader is stalled with more than [`UNCOUNTED`] bytes still to take. It
    /// resolves if the reader must be evicted.
    pub fn eviction(&self) -> impl Future<Output = ()> + use<> {
        self.memory.clone().eviction()
    }

    /// The bytes in the cache, and those that requests hold beside it.
    pub fn cached_and_held(&self) -> (usize, usize) {
        let answers = self.answers.cached_bytes();
        let held = self.uploads.used() + self.memory.used().saturating_sub(answers);
        (answers + self.workers.cached_bytes(), held)
    }
}
