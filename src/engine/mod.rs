//! Runs solver work on tokio's blocking pool: who may start, who runs next, and when to stop.
//!
//! Work stops when its future is dropped, wherever it is. That is all there is to cancellation,
//! and a deadline is a timer that drops it.

mod admission;
mod cores;
mod deadline;
mod gate;
mod job;
mod memo;
mod memory;
mod stats;
#[cfg(test)]
mod tests;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use admission::Gates;
pub use admission::Turn;
use cores::Cores;
pub use deadline::Deadline;
use futures_util::FutureExt;
pub use memo::{Flight, MAX_CACHED, Memo, Weigh};
pub use memory::{Memory, Reservation};
pub use stats::Stats;
use tokio::sync::Semaphore;

use crate::config::Config;
use crate::solver::Backend;
use crate::solver::list::Subtrees;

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
    gates: Gates,
    cores: Cores,
    /// The turn for work that can't pause.
    unbroken: Arc<Semaphore>,
    threads: usize,
    backend: Backend,
    timeout: Duration,
    /// The counts by which listings skip to an offset.
    pub subtrees: Memo<Subtrees, Vec<u128>>,
    pub memory: Arc<Memory>,
    pub stats: Arc<Stats>,
}

impl Engine {
    /// `subtree_cache` is the bytes that it may spend on remembering counts of subtrees.
    pub fn new(config: &Config, subtree_cache: usize) -> Arc<Self> {
        let stats = Arc::<Stats>::default();
        Arc::new(Self {
            gates: Gates::new(config.max_jobs),
            cores: Cores::new(config.solver.threads),
            unbroken: Arc::new(Semaphore::new(1)),
            threads: config.solver.threads,
            backend: config.solver.simd,
            timeout: config.timeout,
            subtrees: Memo::new(subtree_cache, stats.clone()),
            memory: Memory::new(config.caps.max_body),
            stats,
        })
    }
}

/// Turns a panic into a failure. The panic hook has already logged the cause.
async fn contained<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or(Err(Failure::Panicked))
}

impl Weigh for Subtrees {
    fn heap_bytes(&self) -> usize {
        let (Self::One(set) | Self::BelowTopRow(set)) = self;
        size_of_val(set.grid().rows())
    }
}

impl Weigh for Vec<u128> {
    fn heap_bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}
