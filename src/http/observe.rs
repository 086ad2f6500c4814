//! What happens around every route: a request id, a span, metrics and the common headers.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;

use super::{App, gzip};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let start = Instant::now();
    let id = request_id(request.headers());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let wants_gzip = gzip::is_accepted(request.headers());
    // A string field is escaped when it is logged, so a URL can't forge a line.
    let span = tracing::info_span!(
        "request",
        id = id.to_str().unwrap_or_default(),
        method = request.method().as_str(),
        url = request.uri().path_and_query().map_or("", |url| url.as_str()),
    );

    let mut response = next.run(request).instrument(span.clone()).await;

    let (status, latency) = (response.status(), start.elapsed());
    app.metrics.record(route.as_ref().map_or("other", MatchedPath::as_str), status, latency);
    let millis = latency.as_micros() as f64 / 1000.0;
    span.in_scope(|| match status {
        StatusCode::INTERNAL_SERVER_ERROR => {
            tracing::error!(status = status.as_u16(), millis, "failed")
        }
        _ => tracing::info!(status = status.as_u16(), millis, "answered"),
    });

    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // Only what a route has marked as cacheable is.
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    if wants_gzip { gzip::compress(response, &app.engine) } else { response }
}

/// The client's or the proxy's id if it is a plain token, or else a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_token = |id: &&HeaderValue| {
        let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        (1..=64).contains(&id.len()) && id.as_bytes().iter().all(plain)
    };
    let fresh =
        || format!("{:016x}", fastrand::u64(..)).try_into().expect("hex digits make a header");
    headers.get(REQUEST_ID).filter(is_token).cloned().unwrap_or_else(fresh)
}
