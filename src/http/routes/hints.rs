//! `/hints/{n}`: how many completions use each square.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::Response;
use serde_json::json;

use crate::http::App;
use crate::http::answer::{Question, Reply};
use crate::http::params::Params;
use crate::http::position::{LISTS, position};
use crate::http::problem::Problem;
use crate::solver::Grid;

pub async fn handle(
    State(app): State<Arc<App>>,
    request: Parts,
    body: Body,
) -> Result<Response, Problem> {
    let params = Params::new(&request.uri, &LISTS)?;
    let size = params.size(app.config.caps.on_search(false))?;
    let position = position(&app, &request.method, &params, size, body).await?;

    let grid = Grid::of(&position);
    let answer =
        app.answer(&request, Question::json("hints".to_owned(), position), |job, _| async move {
            let hints = job.hints(grid).await?;
            Ok(Reply::json(
                &json!({"n": size.get(), "count": hints.completions(), "squares": hints.0}),
            ))
        });
    answer.await
}
