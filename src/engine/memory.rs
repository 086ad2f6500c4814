//! One allowance for everything bulky: large bodies, huge boards and their answers.
//!
//! Small requests never draw on it, so they are served even when it is used up. There is no queue
//! either, so a request that fits never waits behind one that doesn't.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tokio::sync::Notify;

use super::Failure;

const MIN_ALLOWANCE: usize = 64 << 20;

/// What a request may hold without drawing on the allowance.
const FREE: usize = 32 << 10;

pub struct Memory {
    allowance: usize,
    unused: AtomicUsize,
    returned: Notify,
}

/// Part of the allowance, given back on drop.
pub struct Reservation {
    memory: Arc<Memory>,
    drawn: usize,
}

impl Memory {
    pub fn new(max_body: usize) -> Arc<Self> {
        let allowance = MIN_ALLOWANCE.max(2 * max_body);
        Arc::new(Self { allowance, unused: allowance.into(), returned: Notify::new() })
    }

    pub fn nothing(self: &Arc<Self>) -> Reservation {
        Reservation { memory: self.clone(), drawn: 0 }
    }

    /// Waits until `bytes` are free. Who needs more than there is gets all of it.
    pub async fn reserve(self: &Arc<Self>, bytes: usize) -> Reservation {
        let mut reservation = self.nothing();
        loop {
            let returned = self.returned.notified();
            if reservation.grow_to(bytes.min(self.allowance)).is_ok() {
                return reservation;
            }
            returned.await;
        }
    }
}

impl Reservation {
    /// Grows at once or not at all, since two that waited to grow could wait for each other.
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Failure> {
        let lacking = bytes.saturating_sub(FREE + self.drawn);
        let drawn =
            self.memory.unused.fetch_update(SeqCst, SeqCst, |unused| unused.checked_sub(lacking));
        drawn.map(|_| self.drawn += lacking).or(Err(Failure::Overloaded))
    }

    pub fn shrink_to(&mut self, bytes: usize) {
        let spare = self.drawn.saturating_sub(bytes.saturating_sub(FREE));
        if spare > 0 {
            self.drawn -= spare;
            self.memory.unused.fetch_add(spare, SeqCst);
            self.memory.returned.notify_waiters();
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
