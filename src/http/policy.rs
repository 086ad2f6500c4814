//! What browsers, caches and other clients may do with a response.

use std::sync::Arc;
use std::time::Duration;

use axum::http::header::{ETAG, LINK, RETRY_AFTER, VARY};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::Response;
use tower_http::cors::{Any, CorsLayer};

use super::observe::REQUEST_ID;
use crate::config::Config;
use crate::engine::Engine;

pub const NO_SNIFF: HeaderValue = HeaderValue::from_static("nosniff");
pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

pub fn cors(config: &Config) -> CorsLayer {
    CorsLayer::new()
        .allow_origin(config.cors_origins.clone())
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(Any)
        .expose_headers([ETAG, LINK, RETRY_AFTER, REQUEST_ID])
        .max_age(Duration::from_secs(86_400))
}

/// CORS adds a second `Vary` line. The cache of nginx 1.22 reads only the last one, and would send
/// text to a client that asked for JSON.
pub fn vary_on_one_line(response: &Response) -> Option<HeaderValue> {
    let lines = response.headers().get_all(VARY);
    lines.iter().nth(1)?;
    Vec::from_iter(lines.iter().map(HeaderValue::as_bytes)).join(&b", "[..]).try_into().ok()
}

/// A 503 says to come back when the work that has been admitted is done.
pub fn retry_after(engine: Arc<Engine>) -> impl Fn(&Response) -> Option<HeaderValue> + Clone {
    move |response| {
        let seconds = || engine.workers.backlog().ceil().max(1.0) as u64;
        (response.status() == StatusCode::SERVICE_UNAVAILABLE).then(|| seconds().into())
    }
}
