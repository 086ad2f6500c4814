//! The time that a request has left. It runs only while the request waits for the engine, so a
//! slow reader uses none of it.

use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::Engine;
use super::cache::contained;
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

    /// Waits for `work` for at most this long, and not past the end of a shutdown.
    pub(super) async fn within<T>(
        &self,
        time: Duration,
        too_late: Problem,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        let outcome = match timeout(time, self.stopped.run_until_cancelled(work)).await {
            Ok(outcome) => outcome.unwrap_or(Err(Problem::ShuttingDown)),
            Err(_) => Err(too_late),
        };
        outcome.inspect_err(|problem| self.stats.count(problem))
    }
}

impl Deadline<'_> {
    pub async fn wait<T>(
        &mut self,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        let (engine, start) = (self.engine, Instant::now());
        let cancelled = scopeguard::guard((), |()| _ = engine.stats.cancelled.inc());
        let outcome = engine.within(self.left, engine.timed_out(self.spec), contained(work)).await;
        scopeguard::ScopeGuard::into_inner(cancelled);
        self.left = self.left.saturating_sub(start.elapsed());
        outcome
    }
}
