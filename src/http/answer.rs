//! From a checked question to a response: HTTP caching, the reply cache, then the engine.

use std::future::Future;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::App;
use super::format::{Format, is_current};
use super::problem::Problem;
use crate::board::Position;
use crate::engine::{Deadline, Failure, Flight, Job, MAX_CACHED, Reservation, Weigh};
use crate::solver::Progress;

/// Everything that an answer depends on. Equal questions get the same bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// The route and its options, in any spelling that tells them apart.
    pub asks: String,
    pub position: Position,
    pub format: Format,
}

/// The rest of a long answer, which each reader has computed for it alone.
pub type Rest =
    Arc<dyn Fn(Job, Deadline) -> stream::BoxStream<'static, Result<Bytes, Failure>> + Send + Sync>;

/// An answer, or the beginning of a long one.
#[derive(Clone)]
pub struct Reply {
    pub bytes: Bytes,
    pub rest: Option<Rest>,
    /// The next page, for formats that have no place for it in the body.
    pub link: Option<String>,
}

impl Question {
    pub fn json(asks: String, position: Position) -> Self {
        Self { asks, position, format: Format::Json }
    }

    /// Weak, because the same answer may be compressed or not.
    fn etag(&self) -> String {
        let mut hasher = Xxh3Default::new();
        (env!("CARGO_PKG_VERSION"), self).hash(&mut hasher);
        format!("W/\"{:016x}\"", hasher.finish())
    }
}

impl Reply {
    pub fn whole(bytes: Vec<u8>) -> Self {
        // Without spare capacity, so that the cache weighs it right.
        Self { bytes: bytes.into_boxed_slice().into(), rest: None, link: None }
    }

    pub fn json(answer: &impl Serialize) -> Self {
        Self::whole(serde_json::to_vec(answer).expect("answers have only string keys"))
    }

    /// Keeps a large reply within the memory allowance until its last reader has it.
    pub fn holding(self, mut reservation: Reservation) -> Self {
        struct Held(Bytes, #[expect(dead_code, reason = "held for its drop")] Reservation);
        impl AsRef<[u8]> for Held {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        // What the cache may keep must hold nothing, or the cache could use the allowance up.
        if self.bytes.len() <= MAX_CACHED {
            return self;
        }
        reservation.shrink_to(self.bytes.len());
        Self { bytes: Bytes::from_owner(Held(self.bytes, reservation)), ..self }
    }
}

impl App {
    /// Answers a question whose answer never changes. `compute` runs only if nothing else will do.
    pub async fn answer<F>(
        &self,
        request: &Parts,
        question: Question,
        compute: impl FnOnce(Job, Arc<Progress>) -> F,
    ) -> Result<Response, Problem>
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        let (etag, format) = (question.etag(), question.format);
        let mut response = match without_body(request, &etag, format) {
            Some(response) => response,
            None => {
                let (mut deadline, mut admitted) = (self.engine.deadline(), None);
                let reply = match self.replies.cached(&question) {
                    Some(reply) => reply,
                    None => {
                        let start =
                            |job: Job, progress| compute(admitted.insert(job).clone(), progress);
                        deadline.wait(self.flight(question, start)?.answer).await?
                    }
                };
                self.send(reply, format, deadline, admitted).await?
            }
        };
        allow_caching(request, &mut response, etag);
        Ok(response)
    }

    /// Joins the computation of an answer, starting it if there is none and there is room.
    pub fn flight<F>(
        &self,
        question: Question,
        compute: impl FnOnce(Job, Arc<Progress>) -> F,
    ) -> Result<Flight<Reply>, Failure>
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        self.replies.join(question, |progress| {
            let (job, place) = self.engine.admit()?;
            let work = compute(job, progress);
            Ok(async move {
                let _place = place;
                work.await
            })
        })
    }

    /// `admitted` is this request's own job, if it was the one to compute the reply.
    async fn send(
        &self,
        reply: Reply,
        format: Format,
        deadline: Deadline,
        admitted: Option<Job>,
    ) -> Result<Response, Failure> {
        let body = match reply.rest {
            None => Body::from(reply.bytes),
            Some(rest) => {
                // A cached or shared beginning must not let a stream slip past admission, so
                // each computes a chunk of its own before it counts as begun.
                let job = admitted.map_or_else(|| self.engine.admit().map(|(job, _)| job), Ok)?;
                let mut rest = rest(job, deadline);
                let begun = [Some(reply.bytes), rest.try_next().await?];
                Body::from_stream(stream::iter(begun.into_iter().flatten().map(Ok)).chain(rest))
            }
        };
        let mut response = typed(format, body);
        if let Some(link) = reply.link.and_then(|url| format!("<{url}>; rel=\"next\"").parse().ok())
        {
            response.headers_mut().insert(header::LINK, link);
        }
        Ok(response)
    }
}

pub fn typed(format: Format, body: Body) -> Response {
    let mut response = Response::new(body);
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static(format.content_type()));
    response
}

/// The response to a request that needs no solver: one whose copy is current, or a HEAD.
fn without_body(request: &Parts, etag: &str, format: Format) -> Option<Response> {
    // An empty stream, because an empty body would claim a length of 0.
    let unknown_length = || Body::from_stream(stream::empty::<Result<Bytes, Failure>>());
    if request.method != Method::POST && is_current(&request.headers, etag) {
        let mut response = Response::new(unknown_length());
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        return Some(response);
    }
    (request.method == Method::HEAD).then(|| typed(format, unknown_length()))
}

fn allow_caching(request: &Parts, response: &mut Response, etag: String) {
    if request.method != Method::POST {
        let headers = response.headers_mut();
        headers.insert(header::ETAG, etag.try_into().expect("hex digits make a header"));
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("public, max-age=86400"));
        headers.insert(header::VARY, HeaderValue::from_static("accept, accept-encoding"));
    }
}

impl Weigh for Question {
    fn heap_bytes(&self) -> usize {
        self.asks.capacity()
            + size_of_val(self.position.queens())
            + size_of_val(self.position.blocked())
    }
}

impl Weigh for Reply {
    fn heap_bytes(&self) -> usize {
        /// More than the bookmark in a `rest` ever holds.
        const BOOKMARK: usize = 96 << 10;
        self.bytes.len()
            + self.link.as_ref().map_or(0, String::len)
            + self.rest.as_ref().map_or(0, |_| BOOKMARK)
    }
}
