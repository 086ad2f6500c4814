//! A pool of memory. Whatever is large owns a reservation, which goes back when it is dropped.
//!
//! There is no queue, so a request that fits never waits behind one that doesn't. Every reservation
//! must leave room for a smaller one. While any request waits for memory, stalled clients are
//! evicted.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use axum::body::Bytes;
use tokio::sync::{Mutex, Notify};
use tokio::time::{Instant, sleep, timeout};

use crate::api::Problem;
use crate::config::PoolSize;

/// This much memory is part of what every connection costs, so small requests reserve nothing.
pub const UNCOUNTED: usize = 32 << 10;

/// A client may stall for this long before it can be evicted, since a lost packet stalls it too.
const GRACE: Duration = Duration::from_secs(1);

/// The time between two evictions, in which the first client's memory comes back.
const RETRY: Duration = Duration::from_millis(100);

/// Two requests that each hold this much memory could wait for each other's. So such a request
/// waits only until the first eviction is due.
const LARGE_HOLDING: usize = 256 << 10;
const BRIEF_WAIT: Duration = GRACE.saturating_add(RETRY.saturating_mul(5));

#[derive(Default)]
pub struct Pool {
    capacity: usize,
    /// The largest reservation, and the most that a reservation must leave free for others.
    pub largest: usize,
    headroom: usize,
    longest_wait: Duration,
    /// The most that a request may need. One that needs more than `largest` counts as that much.
    most_alone: usize,
    used: AtomicUsize,
    returned: Notify,
    wanted: Notify,
    /// Held by the client that has stalled longest. The others queue for it.
    next_to_evict: Mutex<()>,
}

pub struct Reservation {
    pool: Arc<Pool>,
    bytes: usize,
}

impl Pool {
    /// Cached answers keep their reservations, so the pool has `cache` bytes more for them.
    pub fn new(
        PoolSize { bytes, most_alone }: PoolSize,
        cache: usize,
        longest_wait: Duration,
    ) -> Arc<Self> {
        let (capacity, largest, headroom) = (bytes + cache, bytes - bytes / 8, bytes / 16);
        Arc::new(Self { capacity, largest, headroom, longest_wait, most_alone, ..Self::default() })
    }

    pub fn used(&self) -> usize {
        self.used.load(SeqCst)
    }

    /// Counts memory that is already in use, because its earlier reservation is about to end.
    pub fn charge(self: &Arc<Self>, bytes: usize) -> Reservation {
        let bytes = bytes.min(self.largest);
        if bytes > 0 {
            self.used.fetch_add(bytes, SeqCst);
        }
        Reservation { pool: self.clone(), bytes }
    }

    pub async fn reserve(self: &Arc<Self>, bytes: usize) -> Result<Reservation, Problem> {
        let mut reservation = self.charge(0);
        reservation.resize(bytes).await.map(|()| reservation)
    }

    pub fn try_reserve(self: &Arc<Self>, bytes: usize) -> Option<Reservation> {
        let mut reservation = self.charge(0);
        reservation.try_resize(bytes).then_some(reservation)
    }

    /// Await this while a client that holds memory is stalled. It resolves if the client must go.
    pub async fn eviction(self: Arc<Self>) {
        sleep(GRACE).await;
        let _next = self.next_to_evict.lock().await;
        self.wanted.notified().await;
    }
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub async fn resize(&mut self, bytes: usize) -> Result<(), Problem> {
        let (pool, start) = (self.pool.clone(), Instant::now());
        if bytes > pool.most_alone {
            return Err(Problem::TooMuchMemory { needed: bytes, max: pool.most_alone });
        }
        let own_limit = if self.bytes > LARGE_HOLDING { BRIEF_WAIT } else { Duration::MAX };
        let longest_wait = pool.longest_wait.min(own_limit);
        loop {
            let returned = pool.returned.notified();
            if self.try_resize(bytes) {
                return Ok(());
            } else if start.elapsed() >= longest_wait {
                return Err(Problem::Overloaded);
            }
            pool.wanted.notify_waiters();
            let _ = timeout(RETRY, returned).await;
        }
    }

    fn try_resize(&mut self, bytes: usize) -> bool {
        let Pool { capacity, largest, headroom, used, returned, .. } = &*self.pool;
        let (old, new) = (self.bytes, if bytes <= UNCOUNTED { 0 } else { bytes.min(*largest) });
        let fits = |&used: &usize| new < old || used + new.min(*headroom) <= *capacity;
        let resized = |used: usize| Some(used - old + new).filter(fits);
        if new != old && used.fetch_update(SeqCst, SeqCst, resized).is_err() {
            return false;
        }
        if new + UNCOUNTED < old {
            returned.notify_one();
        }
        self.bytes = new;
        true
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.try_resize(0);
    }
}

/// Bytes that keep something else, such as their reservation, until their last reader is done.
pub fn owning(bytes: impl AsRef<[u8]> + Send + 'static, kept: impl Send + 'static) -> Bytes {
    struct Owner<B, K>(B, K);
    impl<B: AsRef<[u8]>, K> AsRef<[u8]> for Owner<B, K> {
        fn as_ref(&self) -> &[u8] {
            self.0.as_ref()
        }
    }
    Bytes::from_owner(Owner(bytes, kept))
}
