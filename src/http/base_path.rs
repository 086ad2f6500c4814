//! Routes answer with and without the base path, so that a proxy may strip it or not.

use axum::extract::Request;

use super::{pages, status};
use crate::api::OPERATIONS;

pub fn strip(base: &str, mut request: Request) -> Request {
    let url = request.uri().path_and_query().filter(|_| !base.is_empty());
    let stripped = match url.and_then(|url| url.as_str().strip_prefix(base)) {
        Some(rest) if rest.starts_with('/') => rest.parse().ok(),
        Some(rest) if rest.is_empty() || rest.starts_with('?') => format!("/{rest}").parse().ok(),
        _ => None,
    };
    if let Some(uri) = stripped {
        *request.uri_mut() = uri;
    }
    request
}

/// The route that this base path would be mistaken for, once a proxy had stripped it.
pub fn hidden_route(base: &str) -> Option<&str> {
    let operations = OPERATIONS.iter().map(|operation| operation.name);
    let mut routes = operations.chain(status::NAMES).chain(pages::NAMES);
    base.split('/').nth(1).filter(|first| routes.any(|route| route == *first))
}
