//! What the engine counts about itself.

use std::sync::Arc;

use prometheus_client::metrics::counter::Counter;

use crate::api::Problem;

#[derive(Debug, Default)]
pub struct Stats {
    /// Jobs that have begun, whether on a thread or waiting for one.
    pub jobs: Gauge,
    pub started: Counter,
    pub shed: Counter,
    pub timed_out: Counter,
    pub cancelled: Counter,
    pub cache_hits: Counter,
    pub cache_misses: Counter,
    /// Requests that joined an identical one already under way.
    pub shared: Counter,
    pub connections: Gauge,
    /// Stalled clients that were closed because their memory or their connection was needed.
    pub clients_shed: Counter,
}

impl Stats {
    pub(super) fn count(&self, problem: &Problem) {
        match problem {
            Problem::Overloaded => self.shed.inc(),
            Problem::TimedOut { .. } => self.timed_out.inc(),
            Problem::StalledBody => self.clients_shed.inc(),
            _ => return,
        };
    }
}

/// The number of [`GaugeGuard`]s that exist. It is a reference count, so a panic or a dropped
/// future can't leave it too high.
#[derive(Debug, Default)]
pub struct Gauge(Arc<()>);

pub type GaugeGuard = Arc<()>;

impl Gauge {
    pub fn get(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }

    pub fn enter(&self) -> GaugeGuard {
        self.0.clone()
    }
}
