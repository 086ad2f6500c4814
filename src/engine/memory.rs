//! One allowance for everything bulky that a request holds: its body, its position, its answer.
//!
//! Small requests never draw on it, so they are served even when it is used up. There is no queue
//! either, so a request that fits never waits behind one that doesn't. Whoever finds no room has
//! the client that has stalled longest shed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use tokio::sync::{Mutex, Notify};
use tokio::time::{Instant, sleep, timeout};

use super::{Failure, MAX_CACHED};

const MIN_ALLOWANCE: usize = 64 << 20;

/// How far a request of up to each size may overdraw it, so that larger ones can't keep it out.
const HEADROOM: [(usize, usize); 2] = [(MAX_CACHED, 32 << 20), (8 << 20, 16 << 20)];

/// A client may stall for this long without any risk.
const GRACE: Duration = Duration::from_secs(1);

/// How often a request that waits for memory has one more client shed.
const RETRY: Duration = Duration::from_millis(100);

pub struct Memory {
    allowance: usize,
    used: AtomicUsize,
    returned: Notify,
    wanted: Notify,
    /// Held by the client that has stalled longest. The others wait for it in order.
    first_to_go: Mutex<()>,
}

/// Part of the allowance, given back on drop.
pub struct Reservation {
    memory: Arc<Memory>,
    drawn: usize,
}

impl Memory {
    /// What a request may hold without drawing on the allowance.
    pub const FREE: usize = 32 << 10;

    pub fn new(max_body: usize) -> Arc<Self> {
        let (used, returned, wanted, first_to_go) = Default::default();
        let allowance = MIN_ALLOWANCE.max(2 * max_body);
        Arc::new(Self { allowance, used, returned, wanted, first_to_go })
    }

    pub fn nothing(self: &Arc<Self>) -> Reservation {
        Reservation { memory: self.clone(), drawn: 0 }
    }

    pub fn used(&self) -> usize {
        self.used.load(SeqCst)
    }

    /// Awaited while a client that holds memory is stalled. Resolves if it must go.
    pub async fn wanted_back(self: Arc<Self>) {
        sleep(GRACE).await;
        let _first = self.first_to_go.lock().await;
        self.wanted.notified().await;
    }
}

impl Reservation {
    /// Long enough for any stalled client to be shed.
    pub const BRIEFLY: Duration = Duration::from_millis(1500);

    pub fn is_empty(&self) -> bool {
        self.drawn == 0
    }

    /// Grows at once or not at all. Who needs more than there is gets all of it.
    pub fn try_grow_to(&mut self, bytes: usize) -> Result<(), Failure> {
        let Memory { allowance, used, wanted, .. } = &*self.memory;
        let lacking = bytes.min(*allowance).saturating_sub(Memory::FREE + self.drawn);
        if lacking == 0 {
            return Ok(());
        }
        let headroom = HEADROOM.iter().find(|&&(size, _)| bytes <= size);
        let limit = allowance + headroom.map_or(0, |&(_, headroom)| headroom);
        let fitting = |used| Some(used + lacking).filter(|&used| used <= limit);
        let drawn =
            used.fetch_update(SeqCst, SeqCst, fitting).inspect_err(|_| wanted.notify_waiters());
        drawn.map(|_| self.drawn += lacking).or(Err(Failure::Overloaded))
    }

    /// Waits for room. Two that hold memory could wait for each other, so those wait briefly.
    pub async fn grow_to(&mut self, bytes: usize, patience: Duration) -> Result<(), Failure> {
        if bytes <= Memory::FREE + self.drawn {
            return Ok(());
        }
        Box::pin(self.wait_for(bytes, patience)).await
    }

    async fn wait_for(&mut self, bytes: usize, patience: Duration) -> Result<(), Failure> {
        let patience = if self.is_empty() { patience } else { patience.min(Self::BRIEFLY) };
        let (memory, start) = (self.memory.clone(), Instant::now());
        loop {
            let returned = memory.returned.notified();
            let outcome = self.try_grow_to(bytes);
            if outcome.is_ok() || start.elapsed() >= patience {
                return outcome;
            }
            let _ = timeout(RETRY, returned).await;
        }
    }

    /// Hands part of it over.
    pub fn split_off(&mut self, bytes: usize) -> Self {
        let drawn = self.drawn.min(bytes.saturating_sub(Memory::FREE));
        self.drawn -= drawn;
        Self { memory: self.memory.clone(), drawn }
    }

    pub fn shrink_to(&mut self, bytes: usize) {
        let spare = self.drawn.saturating_sub(bytes.saturating_sub(Memory::FREE));
        if spare > 0 {
            self.drawn -= spare;
            self.memory.used.fetch_sub(spare, SeqCst);
            self.memory.returned.notify_one();
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
