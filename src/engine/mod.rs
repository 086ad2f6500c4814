//! Runs solver work on tokio's blocking pool: who may start, who runs next, and when to stop.
//!
//! Work stops when its future is dropped, wherever it is. That is all there is to cancellation,
//! and a deadline is a timer that drops it.

mod cores;
mod job;
mod listing;
mod memo;
mod memory;
mod replay;
mod source;
mod stats;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use cores::Cores;
pub use job::{Deadline, Job};
pub use listing::Listing;
pub use memo::{Flight, MAX_CACHED, Memo, Weigh};
pub use memory::{Memory, Reservation};
pub use replay::Replay;
pub use source::Source;
pub use stats::Stats;
use tokio::sync::Semaphore;

use crate::config::Config;
use crate::solver::{Backend, Search};

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("the service is at capacity")]
    Overloaded,
    #[error("no answer within {}", humantime::format_duration(*.0))]
    TimedOut(Duration),
    #[error("the solver failed")]
    Panicked,
}

pub struct Engine {
    cores: Cores,
    /// The turn for work that can't pause.
    unbroken: Arc<Semaphore>,
    threads: usize,
    backend: Backend,
    max_jobs: usize,
    timeout: Duration,
    /// The counts by which listings skip to an offset.
    subtrees: Memo<Search, u128>,
    pub memory: Arc<Memory>,
    pub stats: Arc<Stats>,
}

impl Engine {
    /// `subtree_cache` is the bytes that it may spend on remembering counts of subtrees.
    pub fn new(config: &Config, subtree_cache: usize) -> Arc<Self> {
        let stats = Arc::<Stats>::default();
        Arc::new(Self {
            cores: Cores::new(config.solver.threads),
            unbroken: Arc::new(Semaphore::new(1)),
            threads: config.solver.threads,
            backend: config.solver.simd,
            max_jobs: config.max_jobs,
            timeout: config.timeout,
            subtrees: Memo::new(subtree_cache, stats.clone()),
            memory: Memory::new(config.caps.max_body),
            stats,
        })
    }
}

impl Weigh for Search {
    fn heap_bytes(&self) -> usize {
        size_of_val(self.grid.rows())
    }
}

impl Weigh for u128 {
    fn heap_bytes(&self) -> usize {
        0
    }
}
