//! Prometheus metrics.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use prometheus_client::encoding::{EncodeLabelSet, prometheus_text, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

use super::status::NoParameters;
use super::{App, negotiation};

pub struct Metrics {
    requests: Family<Outcome, Counter>,
    latency: Family<Route, Histogram>,
    lost_log_lines: Counter,
}

/// A label and its value.
type Route = [(&'static str, String); 1];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: String,
    status: u16,
}

impl Metrics {
    pub fn new(lost_log_lines: Counter) -> Self {
        let latency: Family<Route, Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 2.0, 19)));
        Self { requests: Family::default(), latency, lost_log_lines }
    }

    pub fn record(&self, route: &str, status: u16, latency: Duration) {
        let outcome = Outcome { route: route.to_owned(), status };
        self.requests.get_or_create(&outcome).inc();
        self.latency.get_or_create(&[("route", outcome.route)]).observe(latency.as_secs_f64());
    }
}

/// OpenMetrics, or the plain format that came before it.
pub async fn scrape(
    State(app): State<Arc<App>>,
    _: NoParameters,
    request: HeaderMap,
) -> impl IntoResponse {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let mut registry = Registry::default();
    register_service(registry.sub_registry_with_prefix("nqueens"), &app);
    #[cfg(target_os = "linux")]
    register_process(registry.sub_registry_with_prefix("process"));
    let mut out = String::new();
    let content_type = match negotiation::prefers_plain_metrics(&request) {
        true => prometheus_text::encode(&mut out, &registry).and(Ok(prometheus_text::CONTENT_TYPE)),
        false => text::encode(&mut out, &registry).and(Ok(OPEN_METRICS)),
    };
    ([(header::CONTENT_TYPE, content_type.expect("a string takes any write"))], out)
}

fn register_service(all: &mut Registry, app: &App) {
    let Metrics { requests, latency, lost_log_lines } = &app.metrics;
    let stats = &app.engine.stats;
    let build = Info::new([
        ("version", env!("CARGO_PKG_VERSION")),
        ("digest", env!("SOURCE_DIGEST")),
        ("simd", app.config.solver.simd.name()),
    ]);
    let (cached, held) = app.engine.cached_and_held();
    let running = app.engine.workers.running_jobs();
    let waiting = stats.jobs.get().saturating_sub(running);

    all.register("build", "The version, its source's digest and the vector instructions", build);
    all.register("requests", "Requests answered", requests.clone());
    all.register("request_duration_seconds", "Time until the response began", latency.clone());
    for (name, help, level) in [
        ("jobs_running", "Jobs on a solver thread", running),
        ("jobs_waiting", "Jobs that wait for a solver thread", waiting),
        ("connections", "Open connections", stats.connections.get()),
        ("cache_bytes", "Memory in the cache", cached),
        ("held_bytes", "Memory for large bodies and answers", held),
    ] {
        all.register(name, help, ConstGauge::new(level as i64));
    }
    for (name, help, total) in [
        ("jobs_started", "Jobs begun", &stats.started),
        ("jobs_shed", "Requests refused with 503", &stats.shed),
        ("jobs_timed_out", "Requests that ran out of time", &stats.timed_out),
        ("jobs_cancelled", "Requests whose client left during the work", &stats.cancelled),
        ("jobs_shared", "Times an identical computation was joined", &stats.shared),
        ("cache_hits", "Answers and subtree counts found cached", &stats.cache_hits),
        ("cache_misses", "Answers and subtree counts not found cached", &stats.cache_misses),
        ("clients_shed", "Stalled clients closed to make room", &stats.clients_shed),
        ("log_lines_dropped", "Log lines that were not read in time", lost_log_lines),
    ] {
        all.register(name, help, total.clone());
    }
}

#[cfg(target_os = "linux")]
fn register_process(all: &mut Registry) {
    use prometheus_client::metrics::counter::ConstCounter;
    let process = metrics_process::collector::collect();
    if let Some(seconds) = process.cpu_seconds_total {
        all.register("cpu_seconds", "User and system CPU time", ConstCounter::new(seconds));
    }
    for (name, help, level) in [
        ("resident_memory_bytes", "Resident memory", process.resident_memory_bytes),
        ("virtual_memory_bytes", "Virtual memory", process.virtual_memory_bytes),
        ("open_fds", "Open file descriptors", process.open_fds),
        ("max_fds", "The limit on open file descriptors", process.max_fds),
        ("threads", "Threads", process.threads),
        ("start_time_seconds", "When it started, in Unix time", process.start_time_seconds),
    ] {
        level.into_iter().for_each(|level| all.register(name, help, ConstGauge::new(level as i64)));
    }
}
