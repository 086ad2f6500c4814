//! What the engine counts about itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

#[derive(Debug, Default)]
pub struct Stats {
    /// Jobs that have begun, whether on a core or waiting for one.
    pub admitted: Level,
    /// Jobs on at least one core.
    pub running: Level,
    pub started: Total,
    pub shed: Total,
    pub timed_out: Total,
    pub cancelled: Total,
    pub cache_hits: Total,
    pub cache_misses: Total,
    /// Requests that joined an identical one already under way.
    pub shared: Total,
    pub connections: Level,
    /// Stalled clients whose memory or connection was needed.
    pub clients_shed: Total,
}

/// A number that only grows.
#[derive(Debug, Default)]
pub struct Total(AtomicU64);

impl Total {
    pub fn add_one(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// The number of [`Place`]s that exist. A panic or a dropped future can't leak one.
#[derive(Debug, Default)]
pub struct Level(Arc<AtomicUsize>);

pub struct Place(Arc<AtomicUsize>);

impl Level {
    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub fn enter(&self) -> Place {
        self.0.fetch_add(1, Relaxed);
        Place(self.0.clone())
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
