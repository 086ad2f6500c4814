//! What browsers and caches may do with a response.

use std::time::Duration;

use axum::http::header::{ETAG, LINK, RETRY_AFTER, VARY};
use axum::http::{HeaderValue, Method, Response};
use tower_http::cors::{AllowOrigin, Any, CorsLayer};

use super::answer::NOTE;
use super::observe::REQUEST_ID;
use crate::config::{Config, Origins};

pub const NO_SNIFF: HeaderValue = HeaderValue::from_static("nosniff");
pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

pub fn cors(config: &Config) -> CorsLayer {
    let origins = match &config.cors_origins {
        Origins::Any => AllowOrigin::any(),
        Origins::Listed(origins) => AllowOrigin::list(origins.iter().cloned()),
    };
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(Any)
        .expose_headers([ETAG, LINK, RETRY_AFTER, NOTE, REQUEST_ID])
        .max_age(Duration::from_secs(86_400))
}

/// CORS adds a second `Vary` line. The cache of nginx 1.22 reads only the last one, and would send
/// text to a client that asked for JSON.
pub fn vary_on_one_line<B>(response: &Response<B>) -> Option<HeaderValue> {
    let lines = response.headers().get_all(VARY);
    lines.iter().nth(1)?;
    Vec::from_iter(lines.iter().map(HeaderValue::as_bytes)).join(&b", "[..]).try_into().ok()
}
