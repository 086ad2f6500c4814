//! Prometheus metrics. Requests are labelled by route template, so clients can't add series.

use std::time::Duration;

use axum::http::StatusCode;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

use super::App;

pub struct Metrics {
    requests: Family<Outcome, Counter>,
    latency: Family<Route, Histogram>,
    lost_lines: Box<dyn Fn() -> usize + Send + Sync>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Route {
    route: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: String,
    status: u16,
}

impl Metrics {
    pub fn new(lost_lines: Box<dyn Fn() -> usize + Send + Sync>) -> Self {
        let latency: Family<Route, Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 4.0, 10)));
        Self { requests: Family::default(), latency, lost_lines }
    }

    pub fn record(&self, route: &str, status: StatusCode, latency: Duration) {
        let outcome = Outcome { route: route.to_owned(), status: status.as_u16() };
        self.requests.get_or_create(&outcome).inc();
        self.latency.get_or_create(&Route { route: outcome.route }).observe(latency.as_secs_f64());
    }
}

impl App {
    pub(super) fn metrics_text(&self) -> String {
        let Metrics { requests, latency, .. } = &self.metrics;
        let simd = self.config.solver.simd.name();
        let build = Info::new([("version", env!("CARGO_PKG_VERSION")), ("simd", simd)]);

        let mut registry = Registry::with_prefix("nqueens");
        registry.register("build", "The version, and the vector instructions in use", build);
        registry.register("requests", "Requests answered", requests.clone());
        registry.register(
            "request_duration_seconds",
            "Time until the response began",
            latency.clone(),
        );
        for (name, help, level) in self.gauges() {
            registry.register(name, help, ConstGauge::new(level as i64));
        }
        for (name, help, total) in self.counters() {
            registry.register(name, help, ConstCounter::new(total));
        }
        let mut out = String::new();
        text::encode(&mut out, &registry).expect("a string takes any write");
        out
    }

    fn gauges(&self) -> [(&str, &str, usize); 5] {
        let stats = &self.engine.stats;
        let running = stats.running.get();
        let waiting = stats.admitted.get().saturating_sub(running);
        let cached = self.replies.cached_bytes() + self.engine.subtrees.cached_bytes();
        [
            ("jobs_running", "Jobs on a solver thread", running),
            ("jobs_waiting", "Jobs admitted but not on a solver thread", waiting),
            ("connections", "Open connections", stats.connections.get()),
            ("cache_bytes", "Memory in the cache", cached as usize),
            ("held_bytes", "Memory for large bodies and answers", self.engine.memory.used()),
        ]
    }

    fn counters(&self) -> [(&str, &str, u64); 9] {
        let (stats, lost_lines) = (&self.engine.stats, (self.metrics.lost_lines)() as u64);
        [
            ("jobs_started", "Jobs admitted", stats.started.get()),
            ("jobs_shed", "Requests refused with 503", stats.shed.get()),
            ("jobs_timed_out", "Requests that ran out of time", stats.timed_out.get()),
            ("jobs_cancelled", "Requests whose client left during the work", stats.cancelled.get()),
            ("jobs_shared", "Times an identical computation was joined", stats.shared.get()),
            ("cache_hits", "Answers and subtree counts found cached", stats.cache_hits.get()),
            (
                "cache_misses",
                "Answers and subtree counts not found cached",
                stats.cache_misses.get(),
            ),
            ("clients_shed", "Stalled clients that were in the way", stats.clients_shed.get()),
            ("log_lines_dropped", "Log lines that were not read in time", lost_lines),
        ]
    }
}
