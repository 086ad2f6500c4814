//! Answers questions within bounds on time and memory. Every such bound is decided here.
//!
//! | A request calls | Which reserves memory for | And waits for |
//! | --- | --- | --- |
//! | [`Engine::receive`] | the body | the client |
//! | [`Engine::read`] | reading it | admission, unless it is short |
//! | [`Engine::answer`] | the question and its work | the cache, an identical request, or admission |
//!
//! Work stops when its future is dropped, wherever it is. That is all there is to cancellation,
//! and a deadline is a timer that drops it.

mod admission;
mod answer;
mod cores;
mod deadline;
pub mod gzip;
mod job;
mod memo;
mod memory;
mod question;
mod stats;
mod stream;
#[cfg(test)]
mod tests;
mod upload;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use admission::Gate;
pub use answer::{Answer, Content};
use cores::Cores;
use memo::Memo;
use memory::Pool;
pub use memory::UNCOUNTED;
pub use question::{Question, Sent};
use stats::Stats;

use crate::config::{Budget, Config};
use crate::solver::list::Subtrees;

pub struct Engine {
    config: Config,
    /// Each admits `max-jobs`: jobs, trials of those that found no place, and streams.
    places: Gate,
    trials: Gate,
    streams: Gate,
    /// Jobs that wait for a place must leave connections for cheap requests.
    longest_queue: usize,
    cores: Cores,
    answers: Memo<answer::Key, answer::Reply>,
    /// The counts by which listings skip to an offset.
    subtrees: Memo<Subtrees, Vec<u128>>,
    /// Bodies have a pool of their own, so that they can't take the memory for reading them.
    uploads: Arc<Pool>,
    memory: Arc<Pool>,
    pub stats: Arc<Stats>,
    /// Cancelled when shutdown can wait no longer, which ends every request with a 503.
    pub stopped: CancellationToken,
}

impl Engine {
    pub fn new(config: &Config) -> Arc<Self> {
        let Budget { max_jobs, max_connections, cache, uploads, work } = config.budget();
        let (stats, for_subtrees) = (Arc::<Stats>::default(), cache / 8);
        // Less than the deadline, as a 504 would blame the question.
        let patience = config.timeout / 2;
        Arc::new(Self {
            config: config.clone(),
            places: Gate::new(max_jobs),
            trials: Gate::new(max_jobs),
            streams: Gate::new(max_jobs),
            longest_queue: max_connections.div_ceil(2),
            cores: Cores::new(config.solver.threads),
            answers: Memo::new(cache - for_subtrees, answer::WEIGHT, stats.clone()),
            subtrees: Memo::new(for_subtrees, job::SUBTREES_WEIGHT, stats.clone()),
            uploads: Pool::new(uploads, 0, patience),
            memory: Pool::new(work, cache - for_subtrees, patience),
            stats,
            stopped: CancellationToken::new(),
        })
    }

    /// Awaited while a reader that has more than [`UNCOUNTED`] to take is stalled. Resolves if it
    /// must be evicted.
    pub fn eviction(&self) -> impl Future<Output = ()> + use<> {
        self.memory.clone().eviction()
    }

    /// The bytes in the cache, and those that requests hold beside it.
    pub fn cached_and_held(&self) -> (usize, usize) {
        let answers = self.answers.cached_bytes();
        let held = self.uploads.used() + self.memory.used().saturating_sub(answers);
        (answers + self.subtrees.cached_bytes(), held)
    }
}
