//! `/solve/{n}`: one solution, by the fastest method.

use std::io::Write;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::Response;
use serde_json::json;

use crate::board::notation::draw;
use crate::board::{Size, Square};
use crate::http::App;
use crate::http::answer::{Question, Reply};
use crate::http::params::Params;
use crate::http::position::position;
use crate::http::problem::Problem;
use crate::solver::pace::pause;
use crate::solver::solve;

const MAX_DRAWN_N: usize = 1_000;

/// What the search and the reply together need for each row.
const BYTES_PER_ROW: usize = 32;

pub async fn handle(
    State(app): State<Arc<App>>,
    request: Parts,
    body: Body,
) -> Result<Response, Problem> {
    let params = Params::new(&request.uri, &["seed", "queens", "columns", "blocked"])?;
    let (size, seed) = (params.size(app.config.caps.on_one_board())?, params.seed()?);
    let position = position(&app, &request.method, &params, size, body).await?;

    let (n, engine) = (size.get(), app.engine.clone());
    let question = Question::json(format!("solve {seed:?}"), position.clone());
    let answer = app.answer(&request, question, |job, _| async move {
        let drawing = if n <= MAX_DRAWN_N { 3 * n * n } else { 0 };
        let reservation = engine.memory.reserve(BYTES_PER_ROW * n + drawing).await;
        job.run(
            async move { encode(size, solve(&position, seed).await).await.holding(reservation) },
        )
        .await
    });
    answer.await
}

async fn encode(size: Size, columns: Option<Vec<u32>>) -> Reply {
    let Some(columns) = columns else {
        return Reply::json(
            &json!({"n": size.get(), "solvable": false, "columns": null, "board": null}),
        );
    };
    let queens = (0..).zip(&columns).map(|(row, &column)| Square::new(row, column));
    let board = (size.get() <= MAX_DRAWN_N).then(|| draw(size, queens));
    let mut out = format!(r#"{{"n":{size},"solvable":true,"columns":["#).into_bytes();
    // A million numbers take too long to write in one piece.
    for columns in columns.chunks(20_000) {
        let array = serde_json::to_vec(columns).expect("numbers serialise");
        out.extend_from_slice(&array[1..array.len() - 1]);
        out.push(b',');
        pause().await;
    }
    out.pop();
    write!(out, r#"],"board":{}}}"#, json!(board)).expect("a vector takes any write");
    Reply::whole(out)
}
