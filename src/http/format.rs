//! The formats of an answer, and what the request's headers prefer or already hold.

use axum::http::{HeaderMap, HeaderName, header};

use super::params::Params;
use super::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Json,
    Ndjson,
    Text,
    Events,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Ndjson => "application/x-ndjson",
            Self::Text => "text/plain; charset=utf-8",
            Self::Events => "text/event-stream",
        }
    }

    /// The format that the `format` parameter names, or else the one that `Accept` prefers.
    pub fn asked(
        params: &Params,
        headers: &HeaderMap,
        offered: &[(&str, Self)],
    ) -> Result<Self, Problem> {
        let preferred = || Self::preferred(headers, offered.iter().map(|&(_, format)| format));
        Ok(params.choice("format", offered)?.unwrap_or_else(preferred))
    }

    /// JSON, unless the client names another of the offered formats and likes it better.
    pub fn preferred(headers: &HeaderMap, offered: impl IntoIterator<Item = Self>) -> Self {
        let named = |name| quality(headers, header::ACCEPT, name);
        let liking = |format| match format {
            Self::Json => named("application/json").or(named("*/*").map(|any| any * 0.999)),
            Self::Ndjson => named("application/x-ndjson").or(named("application/ndjson")),
            Self::Text => named("text/plain"),
            Self::Events => named("text/event-stream"),
        };
        let better =
            |best, other| if liking(other) > liking(best).or(Some(0.0)) { other } else { best };
        offered.into_iter().fold(Self::Json, better)
    }
}

/// How much a header such as `Accept` wants `item`, from 0 to 1, if it names it.
pub fn quality(headers: &HeaderMap, name: HeaderName, item: &str) -> Option<f32> {
    list(headers, name).find_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        parts.next().filter(|named| named.eq_ignore_ascii_case(item))?;
        Some(parts.find_map(|part| part.strip_prefix("q=")?.parse().ok()).unwrap_or(1.0))
    })
}

/// Whether `If-None-Match` names this tag, by the weak comparison.
pub fn is_current(headers: &HeaderMap, etag: &str) -> bool {
    let opaque = etag.trim_start_matches("W/");
    list(headers, header::IF_NONE_MATCH)
        .any(|held| held == "*" || held.trim_start_matches("W/") == opaque)
}

/// The items of a comma-separated header.
fn list(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}
