//! From a document to a response: HTTP caching, the reply cache, then the engine.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use futures_util::stream;
use xxhash_rust::xxh3::Xxh3Default;

use super::gzip::{self, Gzip};
use super::stream::{Held, Stream};
use super::{App, headers};
use crate::api::{Asked, Operation, Problem};
use crate::encode::{Content, Document, MAX_CHUNK, Page};
use crate::engine::{Deadline, Failure, Flight, Reservation, Weigh};
use crate::ops::{Error, Executor};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    document: Arc<Document>,
    is_packed: bool,
}

/// An operation's refusal is as repeatable as its answer, so it is cached too.
pub type Outcome = Result<Reply, Error>;

/// An answer, or the beginning of a long one.
#[derive(Clone)]
pub struct Reply {
    pub bytes: Bytes,
    /// Where a long answer goes on. Each reader has the rest computed for it alone.
    rest: Option<Arc<dyn Page>>,
    /// The next page, for formats that have no place for it in the body.
    link: Option<String>,
}

impl App {
    pub(super) async fn answer(
        self: Arc<Self>,
        operation: &'static Operation,
        request: Request,
    ) -> Result<Response, Problem> {
        let ((request, body), mut reservation) =
            (request.into_parts(), self.engine.memory.nothing());
        let Asked { document, is_repeatable } =
            self.question(operation, &request, body, &mut reservation).await?;
        let document = Arc::new(document);
        if operation.reports_progress && headers::prefers_events(&request.headers) {
            return self.events(operation, &request, document).await;
        }

        let etag = (is_repeatable && request.method != Method::POST).then(|| etag(&document));
        let content_type = HeaderValue::from_static(document.format().content_type());
        let mut response = match without_body(&request, etag.as_deref()) {
            Some(response) => response,
            None => {
                let is_packed = headers::accepts_gzip(&request.headers);
                let outcome = self.respond(Key { document, is_packed }, reservation).await;
                outcome.map_err(|failure| Problem::of(failure, operation))??
            }
        };
        if response.status() == StatusCode::OK {
            response.headers_mut().insert(header::CONTENT_TYPE, content_type);
        }
        if let Some(etag) = etag {
            allow_caching(&mut response, etag);
        }
        Ok(response)
    }

    pub(super) fn cached(&self, document: &Arc<Document>) -> Option<Outcome> {
        self.replies.cached(&Key { document: document.clone(), is_packed: false })
    }

    /// Joins the computation of a document, starting it if there is none.
    pub(super) fn flight(&self, document: Arc<Document>) -> Flight<Outcome> {
        let key = Key { document: document.clone(), is_packed: false };
        let begin = async move |executor| Reply::begin(&document, &executor).await;
        self.replies.join(key, |progress| self.engine.clone().admit(progress, begin))
    }

    async fn respond(
        &self,
        key: Key,
        mut reservation: Reservation,
    ) -> Result<Result<Response, Error>, Failure> {
        let mut deadline = self.engine.deadline();
        let reply = match deadline.wait(self.reply(&key.document, &mut reservation)).await? {
            Ok(reply) => reply,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let link = reply.link.as_ref().map(|url| format!("<{url}>; rel=\"next\""));
        let (body, is_packed) = self.deliver(key, reply, reservation, deadline).await?;

        let mut response = Response::new(body);
        let headers = response.headers_mut();
        headers.extend(link.and_then(|link| link.parse().ok()).map(|link| (header::LINK, link)));
        headers.extend(is_packed.then_some((header::CONTENT_ENCODING, gzip::CODING)));
        Ok(Ok(response))
    }

    /// Memory comes before admission, so that waiting for it keeps nobody out.
    async fn reply(
        &self,
        document: &Arc<Document>,
        reservation: &mut Reservation,
    ) -> Result<Outcome, Failure> {
        let cached = self.cached(document);
        let needed = cached.as_ref().map_or_else(|| document.working_bytes(), Weigh::heap_bytes);
        // Less than the deadline, since a 504 would blame the question.
        reservation
            .grow_to(document.held_bytes().saturating_add(needed), self.config.timeout / 2)
            .await?;
        match cached {
            Some(outcome) => Ok(outcome),
            None => self.flight(document.clone()).answer.await,
        }
    }

    /// The body, and whether it is compressed.
    async fn deliver(
        &self,
        key: Key,
        Reply { bytes, rest, .. }: Reply,
        mut reservation: Reservation,
        mut deadline: Deadline,
    ) -> Result<(Body, bool), Failure> {
        if let Some(rest) = rest {
            let stream =
                Stream::admit(&self.engine, rest.bookmark(), key.is_packed, deadline).await?;
            let for_question = reservation.split_off(key.document.held_bytes());
            return Ok((stream.start((bytes, reservation), for_question), key.is_packed));
        }
        let packed = match key.is_packed && bytes.len() >= gzip::MIN_BYTES {
            true => deadline.wait(self.packed(key, bytes.clone())).await?,
            false => None,
        };
        let is_packed = packed.is_some();
        Ok((Held::bytes(packed.unwrap_or(bytes), reservation).0.into(), is_packed))
    }

    /// `None` if there is no room to compress it, which is no reason to withhold an answer.
    async fn packed(&self, key: Key, plain: Bytes) -> Result<Option<Bytes>, Failure> {
        let pack = async |executor: Executor| {
            Ok(Reply::whole(executor.run(Gzip::default().pack(plain, true)).await.1))
        };
        let outcome = match self.replies.cached(&key) {
            Some(outcome) => Ok(outcome),
            None => {
                self.replies
                    .join(key, |progress| self.engine.clone().admit(progress, pack))
                    .answer
                    .await
            }
        };
        Ok(outcome.ok().and_then(Result::ok).map(|reply| reply.bytes))
    }
}

impl Reply {
    fn whole(bytes: Vec<u8>) -> Self {
        // Without spare capacity, so that it is weighed right.
        Self { bytes: bytes.into_boxed_slice().into(), rest: None, link: None }
    }

    /// Computes the first chunk, so that a failure up to there can still be an error status, and a
    /// page that fits it is sent whole, with its length.
    async fn begin(document: &Document, executor: &Executor) -> Outcome {
        let mut page = match document.open(executor).await? {
            Content::Whole(bytes) => return Ok(Self::whole(bytes)),
            Content::Paged(page) => page,
        };
        let bytes = page.chunk(MAX_CHUNK, executor).await;
        let rest = (!page.has_ended()).then(|| page.bookmark().into());
        let link =
            if document.format().has_envelope() { None } else { page.next_page(executor).await };
        Ok(Self { rest, link, ..Self::whole(bytes) })
    }
}

/// Weak, because the same answer may be compressed or not.
fn etag(document: &Document) -> String {
    let mut hasher = Xxh3Default::new();
    (env!("CARGO_PKG_VERSION"), document).hash(&mut hasher);
    format!("W/\"{:016x}\"", hasher.finish())
}

/// The response to a request that needs no solver: one whose copy is current, or a HEAD.
fn without_body(request: &Parts, etag: Option<&str>) -> Option<Response> {
    let is_current = etag.is_some_and(|etag| headers::is_current(&request.headers, etag));
    (is_current || request.method == Method::HEAD).then(|| {
        // An empty stream, because an empty body would claim a length of 0.
        let unknown_length = Body::from_stream(stream::empty::<Result<Bytes, Failure>>());
        let mut response = Response::new(unknown_length);
        *response.status_mut() = if is_current { StatusCode::NOT_MODIFIED } else { StatusCode::OK };
        response
    })
}

fn allow_caching(response: &mut Response, etag: String) {
    let headers = response.headers_mut();
    headers.insert(header::ETAG, etag.try_into().expect("hex digits make a header"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("public, max-age=86400"));
    headers.insert(header::VARY, HeaderValue::from_static("accept, accept-encoding"));
}

impl Weigh for Key {
    fn heap_bytes(&self) -> usize {
        self.document.held_bytes()
    }
}

impl Weigh for Outcome {
    fn heap_bytes(&self) -> usize {
        /// More than any bookmark holds at the default caps.
        const BOOKMARK: usize = 8 << 10;
        self.as_ref().map_or(0, |Reply { bytes, rest, link }| {
            bytes.len()
                + link.as_ref().map_or(0, String::len)
                + rest.as_ref().map_or(0, |_| BOOKMARK)
        })
    }
}
