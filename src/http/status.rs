//! What the service says about itself: its limits, health, metrics and contract.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::map_request;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde::Serialize;
use utoipa::ToSchema;

use super::file::File;
use super::{App, openapi};
use crate::api::{Problem, Query};
use crate::config::Config;
use crate::ops::Picture;

pub const NAMES: [&str; 6] =
    ["limits", "healthz", "readyz", "metrics", "openapi.json", "openapi.yaml"];

/// The caps in force.
#[derive(Serialize, ToSchema)]
pub struct Limits {
    /// Largest n for /solutions, /count, /hints, /advice, /puzzle and /puzzles.
    max_n: usize,
    /// Largest n listed without `limit`.
    max_list_n: usize,
    /// Largest `limit`.
    max_limit: usize,
    /// Largest n for the classic algorithms and /trace.
    max_classic_n: usize,
    /// Largest n for /solve, /check and /grade.
    max_solve_n: usize,
    /// Largest n for /solve with a position.
    max_position_n: usize,
    /// Largest n for /picture.
    max_picture_n: usize,
    /// Largest request body, in bytes.
    max_body: usize,
    /// Long solver requests admitted at once.
    max_jobs: usize,
    /// Longest a request may wait and compute.
    timeout_seconds: f64,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status {
    Ok,
    Ready,
}

impl Limits {
    pub fn of(config: &Config) -> Self {
        let caps = &config.caps;
        Self {
            max_n: caps.max_n,
            max_list_n: caps.max_list_n.min(caps.max_n),
            max_limit: caps.max_limit,
            max_classic_n: caps.max_classic_n.min(caps.max_n),
            max_solve_n: caps.max_solve_n,
            max_position_n: caps.max_solve_n,
            max_picture_n: Picture::MAX_SIZE.get(),
            max_body: caps.max_body,
            max_jobs: config.max_jobs,
            timeout_seconds: config.timeout.as_secs_f64(),
        }
    }
}

pub fn routes(config: &Config) -> Router<Arc<App>> {
    let contract = |content_type, write: fn(&Config) -> String| {
        let config = config.clone();
        let file = File::new(content_type, move || write(&config).into());
        get(move |request: HeaderMap| file.respond(request))
    };
    let handlers = [
        get(async |State(app): State<Arc<App>>| Json(Limits::of(&app.config))),
        get(async || Json(Status::Ok)),
        get(ready),
        get(metrics),
        contract("application/json", openapi::json),
        contract("application/yaml", openapi::yaml),
    ];
    let routes = NAMES.iter().zip(handlers);
    routes
        .fold(Router::new(), |all, (name, handler)| all.route(&format!("/{name}"), handler))
        .route_layer(map_request(async |request: Request| {
            Query::parse(request.uri().query().unwrap_or(""), std::iter::empty()).map(|_| request)
        }))
}

async fn ready(State(app): State<Arc<App>>) -> Result<Json<Status>, Problem> {
    if app.unready.is_cancelled() { Err(Problem::ShuttingDown) } else { Ok(Json(Status::Ready)) }
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, content_type)], app.metrics_text())
}
