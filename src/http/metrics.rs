//! Prometheus metrics. Requests are labelled by route template, so clients can't add series.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeLabelSet, EncodeMetric, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::engine::Stats;

pub struct Metrics {
    registry: Registry,
    requests: Family<Outcome, Counter>,
    latency: Family<Route, Histogram>,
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
    pub fn new(stats: Arc<Stats>) -> Self {
        let requests = Family::default();
        let latency: Family<Route, Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 4.0, 10)));
        let mut registry = Registry::with_prefix("nqueens");
        registry.register("requests", "Requests answered", requests.clone());
        registry.register(
            "request_duration_seconds",
            "Time until the response began",
            latency.clone(),
        );
        registry.register_collector(Box::new(EngineMetrics(stats)));
        Self { registry, requests, latency }
    }

    pub fn record(&self, route: &str, status: StatusCode, latency: Duration) {
        let outcome = Outcome { route: route.to_owned(), status: status.as_u16() };
        self.requests.get_or_create(&outcome).inc();
        self.latency.get_or_create(&Route { route: outcome.route }).observe(latency.as_secs_f64());
    }

    pub fn encode(&self) -> String {
        let mut out = String::new();
        text::encode(&mut out, &self.registry).expect("a string takes any write");
        out
    }
}

#[derive(Debug)]
struct EngineMetrics(Arc<Stats>);

impl Collector for EngineMetrics {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let stats = &self.0;
        let running = stats.running.get();
        let gauges = [
            ("jobs_running", "Jobs on a solver thread.", running),
            (
                "jobs_waiting",
                "Jobs admitted but not on a solver thread.",
                stats.admitted.get().saturating_sub(running),
            ),
        ];
        let counters = [
            ("jobs_started", "Jobs admitted.", &stats.started),
            ("jobs_shed", "Requests refused with 503.", &stats.shed),
            ("jobs_timed_out", "Requests that ran out of time.", &stats.timed_out),
            (
                "jobs_cancelled",
                "Requests whose client left while they waited for the solver.",
                &stats.cancelled,
            ),
            ("jobs_shared", "Times an identical computation was joined.", &stats.shared),
            ("cache_hits", "Answers and subtree counts taken from the cache.", &stats.cache_hits),
        ];
        let mut write = |name, help, metric: &dyn EncodeMetric| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        };
        gauges.iter().try_for_each(|&(name, help, level)| {
            write(name, help, &ConstGauge::new(level as i64))
        })?;
        counters
            .iter()
            .try_for_each(|&(name, help, total)| write(name, help, &ConstCounter::new(total.get())))
    }
}
