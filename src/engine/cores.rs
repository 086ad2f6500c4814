//! Shares the solver threads between searches, a short slice at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::stats::Level;
use crate::ops::Work;
use crate::solver::pace::advance;

/// How long a search keeps a core that another is waiting for.
const SLICE: Duration = Duration::from_millis(1);

pub struct Cores {
    cores: Arc<Semaphore>,
    /// Long-running searches queue here first. However many they are, a new search
    /// finds at most one per core ahead of it.
    long_running: Arc<Semaphore>,
    waiting: Arc<Level>,
}

/// The right to compute. It travels to the blocking thread, so that a core is free again only
/// once the work on it has really stopped.
pub struct Core {
    _permits: (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>),
    waiting: Arc<Level>,
}

impl Cores {
    pub fn new(threads: usize) -> Self {
        let permits = || Arc::new(Semaphore::new(threads));
        Self { cores: permits(), long_running: permits(), waiting: Arc::default() }
    }

    /// Waits for a core, in order of arrival.
    pub async fn take(&self, has_head_start: bool) -> Core {
        let _waiting = self.waiting.enter();
        let turn = if has_head_start { None } else { Some(acquire(&self.long_running).await) };
        Core { _permits: (acquire(&self.cores).await, turn), waiting: self.waiting.clone() }
    }
}

impl Core {
    /// Runs pieces of a search until it ends, or has had its slice or `at_most` this long.
    /// Returns whether it has ended.
    pub fn run(self, search: &mut Work, at_most: Duration) -> bool {
        let start = Instant::now();
        while advance(search.as_mut()).is_none() {
            let slice = if self.waiting.get() > 0 { SLICE.min(at_most) } else { at_most };
            if start.elapsed() >= slice {
                return false;
            }
        }
        true
    }
}

pub async fn acquire(semaphore: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    semaphore.clone().acquire_owned().await.expect("the semaphore is never closed")
}
