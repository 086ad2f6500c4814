//! A page of items, written a chunk at a time.

use std::io::Write;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde_json::json;

use super::items::Writer;
use super::{Content, Format};
use crate::ops::{Executor, Resume, Source};

pub const MIN_CHUNK: usize = 4 << 10;
pub const MAX_CHUNK: usize = 128 << 10;

/// Spare capacity in a chunk, for the item that crosses its end.
const SPILL: usize = 2 << 10;

/// Chunks grow with what has been read, so that little is made for a reader who soon stops.
pub fn chunk_after(sent: usize) -> usize {
    (sent / 32).clamp(MIN_CHUNK, MAX_CHUNK)
}

/// How a list is cut into pages.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Paging {
    pub limit: Option<usize>,
    /// The next page's URL, without the parameter that says where the page starts.
    pub url: String,
}

pub trait Page: Send + Sync {
    /// The next part of the page. It passes `bytes` by one item at most, and only the last part is
    /// shorter.
    fn chunk<'a>(&'a mut self, bytes: usize, executor: &'a Executor) -> BoxFuture<'a, Vec<u8>>;

    fn has_ended(&self) -> bool;

    /// A small, idle copy that goes on from the same byte.
    fn bookmark(&self) -> Box<dyn Page>;

    /// Runs to the end without writing, to learn the next page's URL in time for a header.
    fn next_page<'a>(&'a mut self, executor: &'a Executor) -> BoxFuture<'a, Option<String>>;
}

impl Paging {
    /// The most bytes that a chunk takes, if each item takes `item` bytes.
    pub fn chunk_bytes(&self, item: usize) -> usize {
        self.limit.unwrap_or(usize::MAX).saturating_mul(item).min(MAX_CHUNK)
    }
}

impl Format {
    /// Items that are computed as they are read. Without `paging` they are all on one page, whose
    /// envelope has no `count` or `next`.
    pub fn page<S: Source>(
        self,
        head: String,
        source: S,
        writer: impl Writer<Item = S::Item>,
        paging: Option<Paging>,
    ) -> Content {
        let layout = Arc::new(Layout { has_envelope: self.has_envelope(), paging, writer, head });
        let cursor =
            Cursor { source, layout, written: 0, has_begun: false, has_ended: false, next: None };
        Content::Paged(Box::new(cursor))
    }

    /// Items that are all at hand, as a page with none after it.
    pub fn only_page<'a, W: Writer>(
        self,
        head: String,
        writer: &W,
        items: impl IntoIterator<Item = &'a W::Item>,
    ) -> Vec<u8> {
        let mut out = if self.has_envelope() { head.into() } else { Vec::new() };
        let mut count = 0;
        for item in items {
            writer.write(item, count == 0, &mut out);
            count += 1;
        }
        if self.has_envelope() {
            close_envelope(count, None, &mut out);
        }
        out
    }
}

fn close_envelope(count: usize, next: Option<&str>, out: &mut Vec<u8>) {
    write!(out, r#"],"count":{count},"next":{}}}"#, json!(next)).expect("a vector takes any write");
}

struct Layout<W> {
    has_envelope: bool,
    paging: Option<Paging>,
    writer: W,
    head: String,
}

struct Cursor<S, W> {
    source: S,
    layout: Arc<Layout<W>>,
    written: usize,
    has_begun: bool,
    has_ended: bool,
    next: Option<String>,
}

impl<S: Source, W: Writer<Item = S::Item>> Cursor<S, W> {
    /// Whether the page has another item. At its end, notes whether a page follows.
    async fn has_more(&mut self, executor: &Executor) -> bool {
        if !self.has_ended {
            let more = self.source.refill(executor).await;
            self.has_ended = !more || self.is_full();
            self.next = if more && self.has_ended { self.url_from_here() } else { None };
        }
        !self.has_ended
    }

    fn url_from_here(&self) -> Option<String> {
        let url = &self.layout.paging.as_ref()?.url;
        Some(match self.source.resume() {
            Resume::Offset(offset) => format!("{url}offset={offset}"),
            Resume::After(columns) => {
                let columns = Vec::from_iter(columns.iter().map(u8::to_string));
                format!("{url}after={}", columns.join(","))
            }
        })
    }

    fn limit(&self) -> Option<usize> {
        self.layout.paging.as_ref()?.limit
    }

    fn is_full(&self) -> bool {
        self.limit() == Some(self.written)
    }
}

impl<S: Source, W: Writer<Item = S::Item>> Page for Cursor<S, W> {
    fn chunk<'a>(&'a mut self, bytes: usize, executor: &'a Executor) -> BoxFuture<'a, Vec<u8>> {
        Box::pin(async move {
            let has_envelope = self.layout.has_envelope;
            let mut out = Vec::with_capacity(bytes + SPILL);
            if has_envelope && !std::mem::replace(&mut self.has_begun, true) {
                out.extend_from_slice(self.layout.head.as_bytes());
            }
            while out.len() < bytes && self.has_more(executor).await {
                while out.len() < bytes
                    && !self.is_full()
                    && let Some(item) = self.source.pop()
                {
                    self.layout.writer.write(item, self.written == 0, &mut out);
                    self.written += 1;
                }
            }
            match (has_envelope && self.has_ended, &self.layout.paging) {
                (true, Some(_)) => close_envelope(self.written, self.next.as_deref(), &mut out),
                (true, None) => out.extend_from_slice(b"]}"),
                (false, _) => {}
            }
            out
        })
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn bookmark(&self) -> Box<dyn Page> {
        let (source, layout) = (self.source.bookmark(), self.layout.clone());
        Box::new(Self { source, layout, next: None, ..*self })
    }

    fn next_page<'a>(&'a mut self, executor: &'a Executor) -> BoxFuture<'a, Option<String>> {
        Box::pin(async move {
            while self.limit().is_some() && self.has_more(executor).await {
                while !self.is_full() && self.source.pop().is_some() {
                    self.written += 1;
                }
            }
            self.next.take()
        })
    }
}
