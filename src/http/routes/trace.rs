//! `/trace/{n}`: a classic search, step by step.

use std::sync::Arc;

use axum::extract::State;
use axum::http::request::Parts;
use axum::response::Response;

use crate::board::Position;
use crate::engine::Replay;
use crate::http::App;
use crate::http::answer::Question;
use crate::http::format::Format;
use crate::http::paging::{Layout, Page, Writer};
use crate::http::params::{CLASSICS, Params};
use crate::http::problem::Problem;
use crate::solver::classic::Steps;

const DEFAULT_LIMIT: usize = 10_000;
const FORMATS: &[(&str, Format)] = &[("json", Format::Json), ("ndjson", Format::Ndjson)];

pub async fn handle(State(app): State<Arc<App>>, request: Parts) -> Result<Response, Problem> {
    let caps = &app.config.caps;
    let params = Params::new(&request.uri, &["algorithm", "offset", "limit", "format"])?;
    let size = params.size(caps.on_search(true))?;
    let named = CLASSICS.map(|classic| (classic.0, classic));
    let (name, algorithm) = params.choice("algorithm", &named)?.unwrap_or(CLASSICS[0]);
    let limit = params.limit(caps)?.unwrap_or(DEFAULT_LIMIT.min(caps.max_limit));
    let (offset, format) = (params.offset()?, Format::asked(&params, &request.headers, FORMATS)?);

    let asks = format!("{} {limit}", params.url_without(size, &[]));
    let layout = Layout {
        writer: Writer::of_steps(format),
        head: format!(r#"{{"n":{size},"algorithm":"{name}","steps":["#),
        limit: Some(limit),
        url: params.url_without(size, &["offset"]),
    };
    let steps = Replay::all(Steps::new(algorithm, size.get()), offset);
    let question = Question { asks, position: Position::empty(size), format };
    app.answer(&request, question, |job, _| Page::new(steps, layout).begin(job)).await
}
