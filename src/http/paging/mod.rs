//! A page of items as a response: whole if it is short, else streamed as it is read.

mod items;

use std::io::Write;
use std::sync::Arc;

use axum::body::Bytes;
use futures_util::{StreamExt, stream};
pub use items::{BoardStyle, Pageable, Writer};

use super::answer::{Reply, Rest};
use super::format::Format;
use crate::engine::{Failure, Job};

/// How much is encoded at a time. A page that fits is sent whole, with its length.
const CHUNK: usize = 128 << 10;

/// Room past a chunk's end for the item that crosses it.
const SPILL: usize = 2 << 10;

pub struct Page<S> {
    source: S,
    layout: Arc<Layout>,
    written: usize,
    ended: bool,
    next: Option<String>,
}

pub struct Layout {
    pub writer: Writer,
    /// What comes before the first item in JSON, up to the opening bracket.
    pub head: String,
    pub limit: Option<usize>,
    /// The next page's URL, but for the parameter that says where it starts.
    pub url: String,
}

impl<S: Pageable> Page<S> {
    pub fn new(source: S, layout: Layout) -> Self {
        Self { source, layout: Arc::new(layout), written: 0, ended: false, next: None }
    }

    /// Computes the first chunk, so that a failure up to there can still be an error status.
    pub async fn begin(mut self, job: Job) -> Result<Reply, Failure> {
        let head = if self.is_json() { self.layout.head.as_str() } else { "" }.to_owned();
        let bytes = self.chunk(&job, head.into_bytes()).await?;
        let rest = (!self.ended).then(|| self.bookmark().into_rest());
        let link = if self.is_json() { None } else { self.scout(&job).await? };
        Ok(Reply { rest, link, ..Reply::whole(bytes) })
    }

    fn into_rest(self) -> Rest {
        Arc::new(move |job, deadline| {
            let chunks = stream::try_unfold(
                (self.bookmark(), job, deadline),
                async |(mut page, job, mut deadline)| {
                    if page.ended {
                        return Ok(None);
                    }
                    let _place = job.resume();
                    let chunk =
                        deadline.wait(page.chunk(&job, Vec::with_capacity(CHUNK + SPILL))).await?;
                    Ok(Some((Bytes::from(chunk), (page, job, deadline))))
                },
            );
            chunks.boxed()
        })
    }

    async fn chunk(&mut self, job: &Job, mut out: Vec<u8>) -> Result<Vec<u8>, Failure> {
        while out.len() < CHUNK && self.has_more(job).await? {
            while out.len() < CHUNK
                && !self.is_full()
                && let Some(item) = self.source.pop()
            {
                out.extend_from_slice(self.layout.writer.separator(self.written));
                S::write(item, &self.layout.writer, &mut out);
                self.written += 1;
            }
        }
        if self.ended && self.is_json() {
            let (count, next) = (self.written, serde_json::json!(self.next));
            write!(out, r#"],"count":{count},"next":{next}}}"#).expect("a vector takes any write");
        }
        Ok(out)
    }

    /// Runs to the end of the page without encoding it, to learn the next one's URL in time for
    /// a header.
    async fn scout(mut self, job: &Job) -> Result<Option<String>, Failure> {
        while self.layout.limit.is_some() && self.has_more(job).await? {
            while !self.is_full() && self.source.pop().is_some() {
                self.written += 1;
            }
        }
        Ok(self.next)
    }

    /// Whether the page has another item. At its end, notes whether a page follows.
    async fn has_more(&mut self, job: &Job) -> Result<bool, Failure> {
        if !self.ended {
            let more = self.source.refill(job).await?;
            self.ended = !more || self.is_full();
            self.next =
                (more && self.ended).then(|| self.layout.url.clone() + &self.source.resume_at());
        }
        Ok(!self.ended)
    }

    fn bookmark(&self) -> Self {
        Self { source: self.source.bookmark(), layout: self.layout.clone(), next: None, ..*self }
    }

    fn is_full(&self) -> bool {
        self.layout.limit == Some(self.written)
    }

    fn is_json(&self) -> bool {
        self.layout.writer.format == Format::Json
    }
}
