//! What the headers of a request prefer.
//!
//! The `headers` crate has no `Accept`. `headers-accept` does not match a range that has a
//! `charset`, and drops the whole header for one malformed range, such as Java's `*; q=.2`.

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};

use crate::encode::Format;
use crate::engine::gzip;

pub const EVENTS: &str = "text/event-stream";
pub const GZIP: HeaderValue = HeaderValue::from_static("gzip");

/// How much a client wants something, in thousandths, and then how exactly it named it.
type Preference = (u16, usize);

/// The format that `Accept` prefers. The first one wins a tie, or if none is acceptable.
pub fn preferred(headers: &HeaderMap, offered: &[Format]) -> Format {
    if list(headers, header::ACCEPT).all(|range| range == "*/*") {
        return offered[0];
    }
    let preference = |format: &&Format| preference_for(headers, format.media_types());
    let acceptable = offered.iter().rev().filter(|format| preference(format).0 > 0);
    *acceptable.max_by_key(preference).unwrap_or(&offered[0])
}

/// Events are another protocol, so only a client that names them gets them.
pub fn prefers_events(headers: &HeaderMap) -> bool {
    quality(headers, header::ACCEPT, EVENTS).is_some_and(|quality| quality > 0)
        && preference_for(headers, &[EVENTS]) > preference_for(headers, Format::Json.media_types())
}

pub fn prefers_plain_metrics(headers: &HeaderMap) -> bool {
    let preference = |name| preference_for(headers, &[name]);
    preference("text/plain") > preference("application/openmetrics-text").max((0, usize::MAX))
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    quality(headers, header::ACCEPT_ENCODING, "gzip").is_some_and(|quality| quality > 0)
}

/// How the body is compressed. Some clients put a character set in this header, which is ignored.
pub fn compression(headers: &HeaderMap, body: &[u8]) -> Option<&'static str> {
    let mut known = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"].into_iter();
    let named = known.find(|coding| quality(headers, header::CONTENT_ENCODING, coding).is_some());
    body.starts_with(&gzip::MAGIC).then_some("gzip").or(named)
}

/// The most exact range that matches decides, as RFC 9110 says.
fn preference_for(headers: &HeaderMap, names: &[&str]) -> Preference {
    let named = |range: &str| quality(headers, header::ACCEPT, range);
    let family = || format!("{}/*", names[0].split('/').next().unwrap_or_default());
    let exactly = names.iter().find_map(|name| named(name)).map(|quality| (quality, 2));
    let by_family = || named(&family()).map(|quality| (quality, 1));
    exactly.or_else(by_family).unwrap_or_else(|| (named("*/*").unwrap_or(0), 0))
}

/// The weight that a header such as `Accept` gives `item`, in thousandths, if it names it.
fn quality(headers: &HeaderMap, name: HeaderName, item: &str) -> Option<u16> {
    list(headers, name).find_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        parts.next().filter(|named| named.eq_ignore_ascii_case(item))?;
        let weight = parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('='));
        let weight: f32 = weight.and_then(|weight| weight.parse().ok()).unwrap_or(1.0);
        Some((weight.clamp(0.0, 1.0) * 1000.0).round() as u16)
    })
}

/// The items of a comma-separated header.
fn list(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}
