//! The request id, the log line and the metrics of each request.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use tracing::Span;

use super::App;
use crate::api::{Code, Problem};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Routes that machines ask every few seconds.
const PROBES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

/// A new id, unless the client or its proxy sent one that is a plain token.
pub fn request_id(request: &Request) -> Option<HeaderValue> {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    match request.headers().get(REQUEST_ID) {
        Some(id) if (1..=64).contains(&id.len()) && id.as_bytes().iter().all(is_plain) => None,
        _ => format!("{:016x}", fastrand::u64(..)).try_into().ok(),
    }
}

/// Passes the route's template on to the trace layer, which sees only the response.
pub async fn note_route(route: Option<MatchedPath>, mut response: Response) -> Response {
    if let Some(route) = route {
        response.extensions_mut().insert(route);
    }
    response
}

pub fn log_and_count(app: Arc<App>) -> impl Fn(&Response, Duration, &Span) + Clone {
    move |response, latency, span| {
        let entry = LogEntry {
            app: app.clone(),
            span: span.clone(),
            route: response.extensions().get().cloned(),
            status: response.status().as_u16(),
            code: response.extensions().get().copied(),
            latency,
        };
        if let Some(ending) = response.extensions().get::<Ending>() {
            *ending.lock() = Some((entry, Instant::now() - latency));
        }
    }
}

/// Logs and counts a request when it is dropped.
struct LogEntry {
    app: Arc<App>,
    span: Span,
    route: Option<MatchedPath>,
    status: u16,
    code: Option<Code>,
    latency: Duration,
}

impl Drop for LogEntry {
    fn drop(&mut self) {
        // Every path that is no route has one label, so that clients can't add series.
        let route = self.route.as_ref().map_or("other", MatchedPath::as_str);
        let below_base = route.strip_prefix(&self.app.config.base_path);
        let route = below_base.filter(|rest| rest.starts_with('/')).unwrap_or(route);
        let (status, code) = (self.status, self.code.map(<&str>::from));
        let millis = self.latency.as_micros() as f64 / 1000.0;
        self.span.in_scope(|| match status {
            500 => tracing::error!(status, code, millis, "failed"),
            200 if PROBES.contains(&route) => tracing::debug!(status, millis, "answered"),
            _ => tracing::info!(status, code, millis, "answered"),
        });
        self.app.metrics.record(route, status, self.latency);
    }
}

/// Holds back the log entry of a response that can still fail after its 200, with the time at which
/// the request came. The response's extensions and its body each have a clone.
#[derive(Clone, Default)]
pub struct Ending(Arc<Mutex<Option<(LogEntry, Instant)>>>);

impl Ending {
    /// Logs the request with the time until now, and with the problem's status if there is one.
    pub fn report(&self, problem: Option<&Problem>) {
        let Some((mut entry, start)) = self.lock().take() else { return };
        entry.latency = start.elapsed();
        if let Some((status, code)) = problem.map(Problem::kind) {
            (entry.status, entry.code) = (status, Some(code));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<(LogEntry, Instant)>> {
        self.0.lock().expect("moving an entry does not panic")
    }
}

/// A string field is escaped when it is logged, so a client's text can't forge a line. It is also
/// cut short, since lines wait in memory for the log's reader.
pub fn span(request: &Request) -> Span {
    let text = |name: &str| request.headers().get(name).and_then(|value| value.to_str().ok());
    let client = request.extensions().get::<ConnectInfo<SocketAddr>>();
    tracing::info_span!(
        "request",
        id = text(REQUEST_ID.as_str()),
        client = client.map(|client| tracing::field::display(client.0)),
        forwarded_for = text("x-forwarded-for").map(cut_to::<100>),
        trace_id = text("traceparent").and_then(trace_id),
        method = cut_to::<20>(request.method().as_str()),
        url = request.uri().path_and_query().map(|url| cut_to::<500>(url.as_str())),
    )
}

fn cut_to<const BYTES: usize>(text: &str) -> &str {
    &text[..text.floor_char_boundary(BYTES)]
}

/// The second field of a W3C `traceparent`: version, trace, parent and flags.
fn trace_id(traceparent: &str) -> Option<&str> {
    let is_hex = |field: &&str, digits| {
        field.len() == digits
            && field.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    };
    let mut fields = traceparent.split('-');
    let [version, trace, parent, flags] =
        [2, 32, 16, 2].map(|digits| fields.next().filter(|field| is_hex(field, digits)));
    let is_valid = version? != "ff" && parent.is_some() && flags.is_some();
    trace.filter(|trace| is_valid && trace.bytes().any(|digit| digit != b'0'))
}
