//! `/solutions/{n}`: the boards themselves.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::Response;

use super::refuse_clashes;
use crate::board::notation::read_columns;
use crate::board::{Conflicts, Position, Size};
use crate::config::Caps;
use crate::engine::{Listing, Replay};
use crate::http::App;
use crate::http::answer::Question;
use crate::http::format::Format;
use crate::http::paging::{BoardStyle, Layout, Page, Writer};
use crate::http::params::Params;
use crate::http::position::position;
use crate::http::problem::{Problem, raised_by};
use crate::solver::classic::Steps;
use crate::solver::{Grid, Search};

const PARAMETERS: &[&str] = &[
    "limit",
    "offset",
    "after",
    "unique",
    "board",
    "format",
    "algorithm",
    "queens",
    "columns",
    "blocked",
];
const FORMATS: &[(&str, Format)] =
    &[("json", Format::Json), ("ndjson", Format::Ndjson), ("text", Format::Text)];
const STYLES: &[(&str, BoardStyle)] =
    &[("rows", BoardStyle::Rows), ("columns", BoardStyle::Columns)];

pub async fn handle(
    State(app): State<Arc<App>>,
    request: Parts,
    body: Body,
) -> Result<Response, Problem> {
    let caps = &app.config.caps;
    let params = Params::new(&request.uri, PARAMETERS)?;
    let classic = params.classic()?;
    let size = params.size(caps.on_search(classic.is_some()))?;
    let (limit, offset, unique) = (params.limit(caps)?, params.offset()?, params.unique()?);
    let after = params.text("after").map(|text| solution(text, size)).transpose()?;
    let format = Format::asked(&params, &request.headers, FORMATS)?;
    let style = params.choice("board", STYLES)?.unwrap_or(BoardStyle::Rows);
    let position = position(&app, &request.method, &params, size, body).await?;

    refuse_clashes(unique, classic, &position)?;
    if classic.is_some() && after.is_some() {
        return Err(Problem::invalid(
            "after",
            "the classic algorithms page by offset, not by after",
        ));
    }
    if limit.is_none() && size.get() > caps.max_list_n {
        return Err(needs_limit(&params, size, caps));
    }

    let question =
        Question { asks: params.url_without(size, &[]), position: position.clone(), format };
    let layout = || Layout {
        writer: Writer::of_boards(format, style, size),
        head: format!(r#"{{"n":{size},"solutions":["#),
        limit,
        url: params.url_without(size, &["after", "offset"]),
    };
    if let Some(algorithm) = classic {
        let boards = || Replay::solutions(Steps::new(algorithm, size.get()), offset);
        return app
            .answer(&request, question, |job, _| Page::new(boards(), layout()).begin(job))
            .await;
    }
    let boards = || Listing::new(Search { grid: Grid::of(&position), unique }, after, offset);
    app.answer(&request, question, |job, _| Page::new(boards(), layout()).begin(job)).await
}

fn solution(text: &str, size: Size) -> Result<Vec<u8>, Problem> {
    let invalid = |cause: &str| {
        Problem::invalid("after", format!("after must be a solution, as columns: {cause}"))
    };
    let position = Position::new(
        size,
        read_columns(text, size).map_err(|cause| invalid(&cause))?,
        Vec::new(),
    )?;
    if position.queens().len() < size.get() {
        return Err(invalid("a row is empty"));
    }
    if Conflicts::of(&position, 0).count > 0 {
        return Err(invalid("these queens attack each other"));
    }
    Ok(position.queens().iter().map(|queen| queen.column as u8).collect())
}

fn needs_limit(params: &Params, size: Size, caps: &Caps) -> Problem {
    let max = caps.max_list_n;
    let url = format!("{}limit={}", params.url_without(size, &[]), caps.max_limit.min(100));
    let detail = format!(
        "above n = {max} solutions come in pages, so ask for {url} and follow next; {}",
        raised_by("max-list-n")
    );
    Problem::LimitExceeded { parameter: "n", max, detail }
}
