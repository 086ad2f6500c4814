//! A body that never changes while the service runs, and so is made and compressed only once.

use std::io::Read;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use xxhash_rust::xxh3::xxh3_64;

use super::negotiation;
use crate::engine::gzip;

#[derive(Clone)]
pub struct File {
    content_type: &'static str,
    contents: Shared<BoxFuture<'static, Contents>>,
}

#[derive(Clone)]
struct Contents {
    plain: Bytes,
    gzipped: Option<Bytes>,
    etag: ETag,
}

impl File {
    /// `make` runs when the file is first asked for.
    pub fn new(content_type: &'static str, make: impl FnOnce() -> Bytes + Send + 'static) -> Self {
        let contents = async { tokio::task::spawn_blocking(|| Contents::of(make())).await };
        let contents = contents.map(|contents| contents.expect("a test makes every file"));
        Self { content_type, contents: contents.boxed().shared() }
    }

    /// Browsers are told to ask again each time, since an upgrade may change the file.
    pub async fn respond(self, request: HeaderMap) -> Response {
        let Contents { plain, gzipped, etag } = self.contents.await;
        let caching = [(header::CACHE_CONTROL, "no-cache"), (header::VARY, "accept-encoding")];
        let gzipped = gzipped.filter(|_| negotiation::accepts_gzip(&request));
        let coding = gzipped.is_some().then_some([(header::CONTENT_ENCODING, negotiation::GZIP)]);
        let content_type = [(header::CONTENT_TYPE, self.content_type)];
        let mut response = match request.typed_get::<IfNoneMatch>() {
            Some(copy) if !copy.precondition_passes(&etag) => {
                (StatusCode::NOT_MODIFIED, caching).into_response()
            }
            _ => (caching, coding, content_type, gzipped.unwrap_or(plain)).into_response(),
        };
        response.headers_mut().typed_insert(etag);
        response
    }
}

impl Contents {
    fn of(plain: Bytes) -> Self {
        let gzipped = (plain.len() >= gzip::MIN_BYTES).then(|| {
            let mut gzipped = Vec::new();
            let mut encoder = GzEncoder::new(&*plain, Compression::default());
            encoder.read_to_end(&mut gzipped).expect("a slice can be read");
            gzipped.into()
        });
        let etag =
            format!("W/\"{:016x}\"", xxh3_64(&plain)).parse().expect("hex digits make a tag");
        Self { plain, gzipped, etag }
    }
}
