//! The time that a request has left. It runs only while the request waits for the engine, so a
//! slow reader uses none of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Engine, Failure, contained};

pub struct Deadline {
    engine: Arc<Engine>,
    left: Duration,
}

impl Engine {
    pub fn deadline(self: &Arc<Self>) -> Deadline {
        Deadline { engine: self.clone(), left: self.timeout }
    }
}

impl Deadline {
    /// Also counts each way in which the wait can end badly.
    pub async fn wait<T>(
        &mut self,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let (stats, start) = (&self.engine.stats, Instant::now());
        let cancelled = scopeguard::guard((), |()| stats.cancelled.add_one());
        let outcome = tokio::time::timeout(self.left, contained(work)).await;
        scopeguard::ScopeGuard::into_inner(cancelled);
        self.left = self.left.saturating_sub(start.elapsed());
        let outcome = outcome.unwrap_or(Err(Failure::TimedOut(self.engine.timeout)));
        outcome.inspect_err(|failure| match failure {
            Failure::Overloaded => stats.shed.add_one(),
            Failure::TimedOut(_) => stats.timed_out.add_one(),
            Failure::Panicked => {}
        })
    }
}
