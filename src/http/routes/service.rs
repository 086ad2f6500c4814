//! What the service says about itself: its limits, health, metrics and contract.

use std::sync::{Arc, LazyLock};

use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::map_request;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::board::Size;
use crate::http::App;
use crate::http::params::Params;
use crate::http::problem::Problem;

const OPENAPI_YAML: &str = include_str!("../../../openapi.yaml");

static OPENAPI_JSON: LazyLock<String> = LazyLock::new(|| {
    serde_norway::from_str::<Value>(OPENAPI_YAML).expect("a test parses this file").to_string()
});

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/limits", get(limits))
        .route("/healthz", get(async || Json(json!({"status": "ok"}))))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics))
        .route("/openapi.yaml", get(async || ([(CONTENT_TYPE, "application/yaml")], OPENAPI_YAML)))
        .route(
            "/openapi.json",
            get(async || ([(CONTENT_TYPE, "application/json")], OPENAPI_JSON.as_str())),
        )
        .route_layer(map_request(async |request: Request| {
            Params::new(request.uri(), &[])?;
            Ok::<_, Problem>(request)
        }))
}

async fn limits(State(app): State<Arc<App>>) -> Json<Value> {
    let caps = &app.config.caps;
    Json(json!({
        "max_n": caps.max_n,
        "max_list_n": caps.max_list_n.min(caps.max_n),
        "max_limit": caps.max_limit,
        "max_classic_n": caps.max_classic_n.min(caps.max_n),
        "max_solve_n": caps.max_solve_n,
        "max_position_n": Size::MAX_COMPLETION.get().min(caps.max_solve_n),
        "max_body": caps.max_body,
        "max_jobs": app.config.max_jobs,
        "timeout_seconds": app.config.timeout.as_secs_f64(),
    }))
}

async fn ready(State(app): State<Arc<App>>) -> Result<Json<Value>, Problem> {
    match app.unready.is_cancelled() {
        true => Err(Problem::ShuttingDown),
        false => Ok(Json(json!({"status": "ready"}))),
    }
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    (
        [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        app.metrics.encode(),
    )
}
