//! `/count/{n}`: the number of solutions, at once or after progress events.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::Method;
use axum::http::request::Parts;
use axum::response::Response;
use serde::Serialize;

use super::refuse_clashes;
use crate::board::Position;
use crate::engine::{Failure, Job};
use crate::http::App;
use crate::http::answer::{Question, Reply};
use crate::http::format::Format;
use crate::http::params::Params;
use crate::http::position::position;
use crate::http::problem::Problem;
use crate::solver::classic::{Algorithm, Steps};
use crate::solver::{Grid, Progress, Search};

#[derive(Serialize)]
struct Counted {
    n: usize,
    count: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    tried: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placed: Option<u64>,
}

pub async fn handle(
    State(app): State<Arc<App>>,
    request: Parts,
    body: Body,
) -> Result<Response, Problem> {
    let params =
        Params::new(&request.uri, &["unique", "algorithm", "queens", "columns", "blocked"])?;
    let (unique, classic) = (params.unique()?, params.classic()?);
    let size = params.size(app.config.caps.on_search(classic.is_some()))?;
    let position = position(&app, &request.method, &params, size, body).await?;
    refuse_clashes(unique, classic, &position)?;

    let question = Question::json(format!("count {unique} {classic:?}"), position.clone());
    let compute = |job, progress| count(job, progress, position, unique, classic);
    match Format::preferred(&request.headers, [Format::Events]) {
        Format::Events => {
            app.answer_with_progress(request.method == Method::HEAD, question, compute)
        }
        _ => app.answer(&request, question, compute).await,
    }
}

async fn count(
    job: Job,
    progress: Arc<Progress>,
    position: Position,
    unique: bool,
    classic: Option<Algorithm>,
) -> Result<Reply, Failure> {
    let n = position.size().get();
    let Some(algorithm) = classic else {
        let count = job.count(Search { grid: Grid::of(&position), unique }, progress).await?;
        return Ok(Reply::json(&Counted { n, count, tried: None, placed: None }));
    };
    let effort = job.run(async move { Steps::new(algorithm, n).effort(&progress).await }).await?;
    let (tried, placed) = (Some(effort.tried), Some(effort.placed));
    Ok(Reply::json(&Counted { n, count: effort.solutions.into(), tried, placed }))
}
