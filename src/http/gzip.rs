//! Compresses responses on the solver threads, where the work takes its turn like any other.
//! tower-http's layer would do it on the async threads, and a few long listings would starve them.

use std::io::Write;
use std::sync::Arc;

use axum::body::{Body, BodyDataStream, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::{TryStreamExt, stream};
use http_body::Body as _;

use super::format::{Format, quality};
use crate::engine::{Engine, Job};
use crate::solver::pace::pause;

/// A body that fits one packet gains nothing.
const MIN_BYTES: u64 = 1400;
const CHUNK: usize = 160 << 10;
const PIECE: usize = 32 << 10;

type Encoder = GzEncoder<Vec<u8>>;

pub fn is_accepted(headers: &HeaderMap) -> bool {
    quality(headers, header::ACCEPT_ENCODING, "gzip").is_some_and(|quality| quality > 0.0)
}

pub fn compress(response: Response, engine: &Arc<Engine>) -> Response {
    let content_type = response.headers().get(header::CONTENT_TYPE);
    if response.status() != StatusCode::OK
        || response.body().size_hint().upper().is_some_and(|bytes| bytes < MIN_BYTES)
        || content_type.is_some_and(|content_type| content_type == Format::Events.content_type())
    {
        return response;
    }
    let (mut head, body) = response.into_parts();
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    head.headers.entry(header::VARY).or_insert(HeaderValue::from_static("accept-encoding"));
    let plain = body.into_data_stream();
    let state = Compressing { plain, unread: Bytes::new(), encoder: None, job: engine.job() };
    let packed = stream::try_unfold(Some(state), Compressing::next);
    Response::from_parts(head, Body::from_stream(packed))
}

struct Compressing {
    plain: BodyDataStream,
    /// A large body is compressed as it is read, or a stalled reader would hold a second copy.
    unread: Bytes,
    /// Made on first use, since it is large.
    encoder: Option<Encoder>,
    job: Job,
}

impl Compressing {
    async fn next(state: Option<Self>) -> Result<Option<(Bytes, Option<Self>)>, axum::BoxError> {
        let Some(mut state) = state else { return Ok(None) };
        let (chunk, encoder) = (state.next_chunk().await?, state.encoder.take());
        let (packed, encoder) = state.job.run(pack(encoder, chunk)).await??;
        Ok(Some((packed.into(), encoder.map(|encoder| Self { encoder: Some(encoder), ..state }))))
    }

    async fn next_chunk(&mut self) -> Result<Option<Bytes>, axum::Error> {
        if self.unread.is_empty() {
            let Some(more) = self.plain.try_next().await? else { return Ok(None) };
            self.unread = more;
        }
        Ok(Some(self.unread.split_to(self.unread.len().min(CHUNK))))
    }
}

/// Compresses a chunk, or without one ends the stream. Returns the encoder if it goes on.
async fn pack(
    encoder: Option<Encoder>,
    chunk: Option<Bytes>,
) -> std::io::Result<(Vec<u8>, Option<Encoder>)> {
    let mut encoder = encoder.unwrap_or_else(|| GzEncoder::new(Vec::new(), Compression::fast()));
    let Some(chunk) = chunk else { return Ok((encoder.finish()?, None)) };
    for piece in chunk.chunks(PIECE) {
        encoder.write_all(piece)?;
        pause().await;
    }
    Ok((std::mem::take(encoder.get_mut()), Some(encoder)))
}
