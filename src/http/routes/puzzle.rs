//! `/puzzle/{n}`: a few queens that have exactly one completion.

use std::sync::Arc;

use axum::extract::State;
use axum::http::request::Parts;
use axum::response::Response;
use serde_json::json;

use crate::board::notation::draw;
use crate::board::{Position, Size};
use crate::engine::{Failure, Job};
use crate::http::App;
use crate::http::answer::{Question, Reply, typed};
use crate::http::format::Format;
use crate::http::params::Params;
use crate::http::problem::Problem;
use crate::solver::{Puzzle, construct, puzzle};

/// JavaScript reads every integer below this exactly.
const SAFE_SEEDS: u64 = 1 << 53;

pub async fn handle(State(app): State<Arc<App>>, request: Parts) -> Result<Response, Problem> {
    let params = Params::new(&request.uri, &["seed"])?;
    let (size, seed) = (params.size(app.config.caps.on_search(false))?, params.seed()?);
    construct(size.get()).ok_or(Problem::Unsolvable(size.get()))?;

    let Some(seed) = seed else {
        let reply =
            app.engine.run_alone(|job| generate(job, size, fastrand::u64(..SAFE_SEEDS))).await?;
        return Ok(typed(Format::Json, reply.bytes.into()));
    };
    let question = Question::json(format!("puzzle {seed}"), Position::empty(size));
    app.answer(&request, question, |job, _| generate(job, size, seed)).await
}

async fn generate(job: Job, size: Size, seed: u64) -> Result<Reply, Failure> {
    let search = async move { puzzle(size.get(), seed).await.expect("this size has a solution") };
    let Puzzle { queens, solution } = job.run(search).await?;
    Ok(Reply::json(&json!({
        "n": size.get(),
        "seed": seed,
        "queens": queens.iter().copied().map(<[u32; 2]>::from).collect::<Vec<_>>(),
        "board": draw(size, queens),
        "solution": solution,
    })))
}
