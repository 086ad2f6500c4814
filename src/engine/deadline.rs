//! The time that a request has left. It runs only while the request waits for the engine, so a
//! slow reader uses none of it.

use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use futures_util::FutureExt;

use super::Engine;
use crate::api::{Problem, Spec};

pub struct Deadline<'a> {
    engine: &'a Engine,
    spec: &'static Spec,
    left: Duration,
}

impl Engine {
    pub(super) fn deadline(&self, spec: &'static Spec) -> Deadline<'_> {
        Deadline { engine: self, spec, left: self.config.timeout }
    }
}

impl Deadline<'_> {
    /// Also counts each way in which the wait can end badly.
    pub async fn wait<T>(
        &mut self,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        let (Engine { stats, config, stopped, .. }, start) = (self.engine, Instant::now());
        let cancelled = scopeguard::guard((), |()| _ = stats.cancelled.inc());
        let outcome =
            tokio::time::timeout(self.left, stopped.run_until_cancelled(contained(work))).await;
        let outcome = outcome.map(|ended| ended.unwrap_or(Err(Problem::ShuttingDown)));
        scopeguard::ScopeGuard::into_inner(cancelled);
        self.left = self.left.saturating_sub(start.elapsed());
        let timed_out = Problem::TimedOut { timeout: config.timeout, easier: self.spec.easier };
        outcome.unwrap_or(Err(timed_out)).inspect_err(|problem| stats.count(problem))
    }
}

/// Turns a panic into a problem. The panic hook has already logged the cause.
pub async fn contained<T>(work: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or(Err(Problem::Internal))
}
