//! What the service says about itself: its limits, its health and its contract.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::routing::{MethodRouter, get};
use serde::Serialize;
use utoipa::ToSchema;

use super::App;
use super::file::File;
use crate::api::{Problem, Query};
use crate::config::Config;
use crate::ops::Picture;

/// The caps in force.
#[derive(Serialize, ToSchema)]
pub struct Limits {
    /// The version of the service.
    version: &'static str,
    /// Largest n for /solutions, /count, /hints, /advice, /puzzle and /puzzles.
    max_n: usize,
    /// Largest n listed without `limit`, and for /compare.
    max_list_n: usize,
    /// Largest `limit`, `sample` or `runs`.
    max_limit: usize,
    /// Largest n for the classic algorithms and /trace.
    max_classic_n: usize,
    /// Largest n for /solve, /check and /grade.
    max_solve_n: usize,
    /// Largest n for /picture.
    max_picture_n: usize,
    /// Largest request body, in bytes.
    max_body: usize,
    /// How many long requests are admitted at once.
    max_jobs: usize,
    /// How long a request may wait and compute.
    timeout_seconds: f64,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status {
    /// The process is alive.
    Ok,
    /// It is not shutting down.
    Ready,
}

impl Limits {
    pub fn of(config: &Config) -> Self {
        let caps = &config.caps;
        Self {
            version: env!("CARGO_PKG_VERSION"),
            max_n: caps.max_n,
            max_list_n: caps.max_list_n.min(caps.max_n),
            max_limit: caps.max_limit,
            max_classic_n: caps.max_classic_n.min(caps.max_n),
            max_solve_n: caps.max_solve_n,
            max_picture_n: Picture::MAX_SIZE.get(),
            max_body: caps.max_body,
            max_jobs: config.budget.max_jobs,
            timeout_seconds: config.timeout.as_secs_f64(),
        }
    }
}

/// Refuses any query parameter, as the operations refuse those that they don't know.
pub struct NoParameters;

impl<S: Sync> FromRequestParts<S> for NoParameters {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Problem> {
        Query::parse(request.uri.query().unwrap_or(""), std::iter::empty()).map(|_| Self)
    }
}

pub async fn limits(State(app): State<Arc<App>>, _: NoParameters) -> Json<Limits> {
    Json(Limits::of(&app.config))
}

pub async fn health(_: NoParameters) -> Json<Status> {
    Json(Status::Ok)
}

pub async fn readiness(
    State(app): State<Arc<App>>,
    _: NoParameters,
) -> Result<Json<Status>, Problem> {
    if app.unready.is_cancelled() { Err(Problem::ShuttingDown) } else { Ok(Json(Status::Ready)) }
}

pub fn contract(
    content_type: &'static str,
    write: fn(&Config) -> String,
    config: &Config,
) -> MethodRouter<Arc<App>> {
    let config = config.clone();
    let file = File::new(content_type, move || write(&config).into());
    get(|_: NoParameters, request| file.respond(request))
}
