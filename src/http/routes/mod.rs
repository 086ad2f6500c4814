//! The routes, a file for each that does solver work.

mod check;
mod count;
mod hints;
mod puzzle;
mod service;
mod solutions;
mod solve;
mod trace;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, Uri};
use axum::routing::get;

use super::problem::Problem;
use super::{App, page};
use crate::board::Position;
use crate::board::notation::quoted;
use crate::solver::classic::Algorithm;

pub fn all() -> Router<Arc<App>> {
    Router::new()
        .route("/solutions/{n}", get(solutions::handle).post(solutions::handle))
        .route("/count/{n}", get(count::handle).post(count::handle))
        .route("/solve/{n}", get(solve::handle).post(solve::handle))
        .route("/check/{n}", get(check::handle).post(check::handle))
        .route("/hints/{n}", get(hints::handle).post(hints::handle))
        .route("/puzzle/{n}", get(puzzle::handle))
        .route("/trace/{n}", get(trace::handle))
        .merge(service::routes())
        .merge(page::routes())
        .fallback(async |uri: Uri| Problem::NotFound(quoted(uri.path())))
        .method_not_allowed_fallback(async |method: Method| {
            Problem::MethodNotAllowed(quoted(method.as_str()))
        })
}

/// Refuses the options of `/solutions` and `/count` that have no meaning together.
fn refuse_clashes(
    unique: bool,
    classic: Option<Algorithm>,
    position: &Position,
) -> Result<(), Problem> {
    let (parameter, detail) = match (unique, classic, position.is_empty()) {
        (true, Some(_), _) => ("unique", "the classic algorithms do not take unique"),
        (true, None, false) => {
            ("unique", "unique is for the empty board, as a position breaks its symmetry")
        }
        (false, Some(_), false) => ("algorithm", "the classic algorithms do not take a position"),
        _ => return Ok(()),
    };
    Err(Problem::invalid(parameter, detail))
}
