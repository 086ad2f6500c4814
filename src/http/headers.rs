//! What the headers of a request prefer, or already hold.

use axum::http::{HeaderMap, HeaderName, header};

use crate::encode::Format;

pub const EVENTS: &str = "text/event-stream";

/// How much a client wants something, in thousandths, and then how exactly it named it.
type Liking = (u16, usize);

/// The format that `Accept` likes best. It is the first one if there is a tie, or none will do.
pub fn preferred(headers: &HeaderMap, offered: &[Format]) -> Format {
    if list(headers, header::ACCEPT).all(|range| range == "*/*") {
        return offered[0];
    }
    let liking = |format: &&Format| liking_for_type(headers, format.media_types());
    let acceptable = offered.iter().rev().filter(|format| liking(format).0 > 0);
    *acceptable.max_by_key(liking).unwrap_or(&offered[0])
}

/// Events are another protocol, so only a client that names them gets them.
pub fn prefers_events(headers: &HeaderMap) -> bool {
    quality(headers, header::ACCEPT, EVENTS).is_some_and(|quality| quality > 0)
        && liking_for_type(headers, &[EVENTS])
            > liking_for_type(headers, Format::Json.media_types())
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    quality(headers, header::ACCEPT_ENCODING, "gzip").is_some_and(|quality| quality > 0)
}

/// Whether `If-None-Match` names this tag, by the weak comparison.
pub fn is_current(headers: &HeaderMap, etag: &str) -> bool {
    let opaque = etag.trim_start_matches("W/");
    list(headers, header::IF_NONE_MATCH)
        .any(|held| held == "*" || held.trim_start_matches("W/") == opaque)
}

/// How the body is compressed. Clients also put a character set here by mistake, which is harmless.
pub fn compression(headers: &HeaderMap) -> Option<&'static str> {
    let mut known = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"].into_iter();
    known.find(|coding| quality(headers, header::CONTENT_ENCODING, coding).is_some())
}

/// The most exact range that matches decides, as RFC 9110 says.
fn liking_for_type(headers: &HeaderMap, names: &[&str]) -> Liking {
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
