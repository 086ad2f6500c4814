//! `/check/{n}`: judges a position without searching.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::Response;
use serde_json::{Value, json};

use crate::board::{Conflict, Conflicts, Position};
use crate::http::App;
use crate::http::answer::{Question, Reply, typed};
use crate::http::format::Format;
use crate::http::params::Params;
use crate::http::position::{LISTS, Sent};
use crate::http::problem::Problem;

const LISTED_CONFLICTS: usize = 1_000;

/// Up to this n, a short position is judged within one piece of work.
const QUICK_N: usize = 10_000;

pub async fn handle(
    State(app): State<Arc<App>>,
    request: Parts,
    body: Body,
) -> Result<Response, Problem> {
    let params = Params::new(&request.uri, &LISTS)?;
    let size = params.size(app.config.caps.on_one_board())?;
    let sent = Sent::receive(&app, &request.method, &params, size, body).await?;

    let engine = app.engine.clone();
    if sent.is_long() {
        // A long position is neither compared with others nor kept: it goes as soon as it is judged.
        let read_and_judge = || sent.read().map(|position| judge(&position));
        let reply = engine.run_alone(|_| engine.run_unbroken(read_and_judge)).await??;
        return Ok(typed(Format::Json, reply.bytes.into()));
    }
    let position = sent.read()?;
    let question = Question::json("check".to_owned(), position.clone());
    let answer = app.answer(&request, question, |job, _| async move {
        match size.get() {
            ..=QUICK_N => job.run(async move { judge(&position) }).await,
            _ => engine.run_unbroken(move || judge(&position)).await,
        }
    });
    answer.await
}

fn judge(position: &Position) -> Reply {
    let n = position.size().get();
    let Conflicts { count, first } = Conflicts::of(position, LISTED_CONFLICTS);
    Reply::json(&json!({
        "n": n,
        "valid": count == 0,
        "solved": count == 0 && position.queens().len() == n,
        "conflict_count": count,
        "conflicts": first.iter().map(describe).collect::<Value>(),
    }))
}

fn describe(conflict: &Conflict) -> Value {
    let (reason, queens) = match conflict {
        Conflict::Row(queens) => ("row", &queens[..]),
        Conflict::Column(queens) => ("column", &queens[..]),
        Conflict::Diagonal(queens) => ("diagonal", &queens[..]),
        Conflict::Blocked(queen) => ("blocked", std::slice::from_ref(queen)),
    };
    json!({"reason": reason, "queens": queens.iter().copied().map(<[u32; 2]>::from).collect::<Vec<_>>()})
}
