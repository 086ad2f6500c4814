//! The handler of every operation. It turns a request into a question, and the answer into a
//! response.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use futures_util::TryStreamExt;
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use http_body::Body as _;
use xxhash_rust::xxh3::Xxh3Default;

use super::observe::Ending;
use super::{App, events, negotiation};
use crate::api::{self, Document, Problem, Query, Spec};
use crate::engine::{Answer, Content};

const FOR_A_DAY: HeaderValue = HeaderValue::from_static("public, max-age=86400");
const NEGOTIATED: HeaderValue = HeaderValue::from_static("accept, accept-encoding");

pub fn methods(spec: &'static Spec) -> MethodRouter<Arc<App>> {
    let handler = move |State(app), n: Result<Path<String>, PathRejection>, request: Request| {
        // An n that is not UTF-8 is refused like any other n that is not a number.
        let n = n.map_or_else(|_| char::REPLACEMENT_CHARACTER.into(), |Path(n)| n);
        answer(app, spec, n, request)
    };
    match spec.body {
        api::Body::Nothing => get(handler),
        api::Body::Position => get(handler).post(handler),
        api::Body::Submissions | api::Body::Boards => post(handler),
    }
}

async fn answer(
    app: Arc<App>,
    spec: &'static Spec,
    n: String,
    request: Request,
) -> Result<Response, Problem> {
    let (request, body) = request.into_parts();
    let query = Query::parse(request.uri.query().unwrap_or(""), spec.parameter_names())?;
    let body = receive(&app, spec, &request, body).await?;
    let asked = api::Request {
        body,
        preferred: negotiation::preferred(&request.headers, spec.formats),
        base_path: app.config.base_path.clone(),
        ..api::Request::new(spec, n, query, app.config.caps)
    };
    let question = app.engine.read(asked).await?;
    if spec.reports_progress && negotiation::prefers_events(&request.headers) {
        return Box::pin(events::respond(&app.engine, question)).await;
    }
    let document = question.document.clone();
    let etag = (document.is_repeatable && request.method != Method::POST).then(|| etag(&document));
    let cached_copy = (request.headers.typed_get::<IfNoneMatch>())
        .filter(|copy| etag.as_ref().is_some_and(|etag| !copy.precondition_passes(etag)));

    let answer = app.engine.answer(question, negotiation::accepts_gzip(&request.headers));
    let mut response = match cached_copy {
        None => response(&document, answer.await?),
        // A named tag came from an earlier 200. `*` names none, so only doing the work can tell
        // whether there is an answer.
        Some(copy) if copy == IfNoneMatch::any() => {
            answer.await.map(|_| StatusCode::NOT_MODIFIED.into_response())?
        }
        Some(_) => StatusCode::NOT_MODIFIED.into_response(),
    };
    if let Some(etag) = etag {
        let headers = response.headers_mut();
        headers.typed_insert(etag);
        headers.insert(header::CACHE_CONTROL, FOR_A_DAY);
        headers.insert(header::VARY, NEGOTIATED);
    }
    Ok(response)
}

/// The body of a POST.
async fn receive(
    app: &App,
    spec: &Spec,
    request: &Parts,
    body: Body,
) -> Result<Option<Bytes>, Problem> {
    let bytes = match spec.body == api::Body::Nothing || body.is_end_stream() {
        true => Bytes::new(),
        false => Box::pin(app.engine.receive(body)).await?,
    };
    match (request.method == Method::POST, bytes.is_empty()) {
        (is_post, true) => Ok(is_post.then_some(bytes)),
        (false, false) => {
            let detail = "a position in the body must be sent by POST".to_owned();
            Err(Problem::InvalidPosition { detail, line: None })
        }
        (true, false) => match negotiation::compression(&request.headers, &bytes) {
            Some(coding) => Err(Problem::CompressedBody(coding)),
            None => Ok(Some(bytes)),
        },
    }
}

/// The tag is weak, because the same answer may be compressed or not. It begins with a digest of
/// the code, since any change there may correct an answer.
fn etag(document: &Document) -> ETag {
    let mut hasher = Xxh3Default::new();
    document.hash(&mut hasher);
    let etag = format!(concat!("W/\"", env!("SOURCE_DIGEST"), "{:016x}\""), hasher.finish());
    etag.parse().expect("hex digits make a tag")
}

fn response(document: &Document, Answer { content, is_gzipped, link }: Answer) -> Response {
    let mut response = match content {
        Content::Whole(bytes) => Response::new(bytes.into()),
        Content::Stream(chunks) => {
            let ending = Ending::default();
            let extension = axum::Extension(ending.clone());
            let chunks = chunks.inspect_err(move |problem| ending.report(Some(problem)));
            (extension, Body::from_stream(chunks)).into_response()
        }
    };
    let headers = response.headers_mut();
    let content_type = document.format.content_type();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    if let Some(link) = link.and_then(|url| format!("<{url}>; rel=\"next\"").parse().ok()) {
        headers.insert(header::LINK, link);
    }
    if is_gzipped {
        headers.insert(header::CONTENT_ENCODING, negotiation::GZIP);
    }
    response
}
