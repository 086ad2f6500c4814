//! Lets a fixed number in at once. The others wait in line for as long as the line moves.

use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use super::cores::acquire;
use super::stats::Level;

/// A full gate that has let nobody in for this long turns everybody away at once.
const JAM: Duration = Duration::from_millis(500);

pub struct Gate {
    permits: Arc<Semaphore>,
    waiting: Level,
    last_entry: Mutex<Instant>,
}

impl Gate {
    pub fn new(size: usize) -> Self {
        let (permits, last_entry) = (Arc::new(Semaphore::new(size)), Mutex::new(Instant::now()));
        Self { permits, waiting: Level::default(), last_entry }
    }

    /// Waits its turn, but not longer than `patience`, nor in a jam.
    pub async fn enter(&self, patience: Duration) -> Option<OwnedSemaphorePermit> {
        let (mut entry, at_the_latest) = (pin!(self.wait()), Instant::now() + patience);
        let time_to_leave = || at_the_latest.min(self.last_entry() + JAM);
        loop {
            match timeout_at(time_to_leave(), &mut entry).await {
                Ok(permit) => return Some(permit),
                Err(_) if time_to_leave() <= Instant::now() => return None,
                Err(_) => {}
            }
        }
    }

    /// Waits its turn, however long that takes.
    pub async fn wait(&self) -> OwnedSemaphorePermit {
        // Tokio makes a busy task yield even if a permit is free, which would look like a jam.
        let permit = match self.permits.clone().try_acquire_owned() {
            Ok(permit) => permit,
            Err(_) => {
                let _waiting = self.waiting.enter();
                acquire(&self.permits).await
            }
        };
        *self.last_entry.lock().expect("reading a clock does not panic") = Instant::now();
        permit
    }

    pub fn is_full(&self) -> bool {
        self.permits.available_permits() == 0
    }

    pub fn has_line(&self) -> bool {
        self.waiting.get() > 0
    }

    fn last_entry(&self) -> Instant {
        *self.last_entry.lock().expect("reading a clock does not panic")
    }
}
