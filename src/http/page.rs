//! The playground and the API reference, embedded in the binary.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use xxhash_rust::xxh3::xxh3_64;

use super::App;
use super::format::is_current;
use super::problem::Problem;
use crate::board::notation::quoted;

/// Nothing inline and nothing from another host. Swagger UI's icons are `data:` URLs.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

#[derive(Clone, Copy)]
struct File {
    name: &'static str,
    text: &'static str,
}

macro_rules! embed {
    ($name:literal) => {
        File { name: $name, text: include_str!(concat!("page/", $name)) }
    };
}

/// A file of Swagger UI, as `build.rs` unpacked it.
macro_rules! unpacked {
    ($path:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $path))
    };
}

static ASSETS: &[File] = &[
    embed!("address.js"),
    embed!("algorithms.js"),
    embed!("api.js"),
    embed!("board.css"),
    embed!("board.js"),
    embed!("browse.js"),
    embed!("controls.css"),
    embed!("docs.css"),
    embed!("docs.js"),
    embed!("dom.js"),
    embed!("effort.js"),
    embed!("favicon.svg"),
    embed!("grid.js"),
    embed!("main.js"),
    embed!("play.js"),
    embed!("position.js"),
    embed!("problems.js"),
    embed!("replay.js"),
    embed!("squares.js"),
    embed!("terminal.css"),
    embed!("terminal.js"),
    embed!("theme.css"),
    embed!("views.css"),
    embed!("watch.js"),
    embed!("words.js"),
    File { name: "swagger-ui-bundle.js", text: unpacked!("dist/swagger-ui-bundle.js") },
    File { name: "swagger-ui.css", text: unpacked!("dist/swagger-ui.css") },
    File {
        name: "swagger-ui-license.txt",
        text: concat!(unpacked!("NOTICE"), unpacked!("LICENSE")),
    },
];

pub fn routes() -> Router<Arc<App>> {
    let serve = |file: File| get(async move |request: HeaderMap| file.respond(&request));
    Router::new()
        .route("/", serve(embed!("index.html")))
        .route("/docs", serve(embed!("docs.html")))
        .route("/assets/{name}", get(asset))
}

async fn asset(uri: Uri, request: HeaderMap) -> Result<Response, Problem> {
    let name = uri.path().strip_prefix("/assets/");
    let file = ASSETS.iter().find(|file| Some(file.name) == name);
    file.map(|file| file.respond(&request)).ok_or_else(|| Problem::NotFound(quoted(uri.path())))
}

impl File {
    /// Browsers must ask each time, so that an upgrade never mixes old scripts with new.
    fn respond(self, request: &HeaderMap) -> Response {
        let etag = format!("W/\"{:016x}\"", xxh3_64(self.text.as_bytes()));
        let headers = [
            (header::ETAG, etag.as_str()),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
        ];
        if is_current(request, &etag) {
            return (StatusCode::NOT_MODIFIED, headers, Body::empty()).into_response();
        }
        (headers, [(header::CONTENT_TYPE, self.content_type())], self.text).into_response()
    }

    fn content_type(self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/plain; charset=utf-8",
        }
    }
}
