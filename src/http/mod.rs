//! The HTTP service: its routes, and the layers around them.

mod answer;
mod events;
mod file;
mod metrics;
mod negotiation;
mod observe;
mod openapi;
mod pages;
mod policy;
mod problem;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, RETRY_AFTER, VARY, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::map_response;
use axum::routing::get;
use prometheus_client::metrics::counter::Counter;
use tokio_util::sync::CancellationToken;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::normalize_path::NormalizePath;
use tower_http::propagate_header::PropagateHeaderLayer;
use tower_http::set_header::{SetRequestHeaderLayer, SetResponseHeaderLayer};
use tower_http::trace::TraceLayer;

use crate::api::OPERATIONS;
use crate::config::Config;
use crate::engine::Engine;
use metrics::Metrics;
use observe::REQUEST_ID;

pub type Service = NormalizePath<Router>;

/// The routes that a page of another origin may read.
pub fn routes(config: &Config) -> Router<Arc<App>> {
    let mut routes = Router::new()
        .route("/", pages::html("index.html", config))
        .route("/docs", pages::html("docs.html", config))
        .route("/assets/{name}", get(pages::asset))
        .route("/assets/{digest}/{name}", get(pages::asset))
        .route("/limits", get(status::limits))
        .route("/healthz", get(status::health))
        .route("/readyz", get(status::readiness))
        .route("/openapi.json", status::contract("application/json", openapi::json, config))
        .route("/openapi.yaml", status::contract("application/yaml", openapi::yaml, config));
    // `/solutions/{n}`, `/count/{n}` and the other operations.
    for operation in OPERATIONS.iter() {
        routes = routes.route(&format!("/{}/{{n}}", operation.name), answer::methods(operation));
    }
    routes
}

/// The whole service. A request passes through the layers from the top down.
pub fn service(routes: Router<Arc<App>>, app: Arc<App>) -> Service {
    let trace = TraceLayer::new_for_http()
        .make_span_with(observe::span)
        .on_response(observe::log_and_count(app.clone()));
    let retry_after = policy::retry_after(app.engine.clone());
    let layers = ServiceBuilder::new()
        .layer(SetRequestHeaderLayer::overriding(REQUEST_ID, observe::request_id))
        .layer(PropagateHeaderLayer::new(REQUEST_ID))
        .layer(trace.on_request(()).on_eos(()).on_failure(()))
        .layer(map_response(observe::note_route))
        .layer(SetResponseHeaderLayer::overriding(X_CONTENT_TYPE_OPTIONS, policy::NO_SNIFF))
        .layer(SetResponseHeaderLayer::if_not_present(CACHE_CONTROL, policy::NO_STORE))
        .layer(SetResponseHeaderLayer::overriding(RETRY_AFTER, retry_after))
        .layer(SetResponseHeaderLayer::overriding(VARY, policy::vary_on_one_line));
    // The panic is caught inside CORS, so that a page can read the 500.
    let for_pages = (policy::cors(&app.config), CatchPanicLayer::custom(problem::panicked));
    let router = routes
        .fallback(problem::not_found)
        .method_not_allowed_fallback(problem::method_not_allowed)
        .layer(for_pages)
        .route("/metrics", get(metrics::scrape).fallback(problem::method_not_allowed))
        .layer(layers)
        .with_state(app.clone());
    // Routes answer with and without the base path, so that a proxy may strip it or not.
    NormalizePath::trim_trailing_slash(match app.config.base_path.as_str() {
        "" => router,
        base_path => router.clone().nest(base_path, router),
    })
}

/// The route that this base path would be mistaken for, once a proxy had stripped it.
pub fn hidden_route(base_path: &str) -> Option<&str> {
    let first = base_path.split('/').nth(1)?;
    let is_documented = openapi::paths().keys().any(|path| path.split('/').nth(1) == Some(first));
    (is_documented || ["docs", "assets"].contains(&first)).then_some(first)
}

/// What all requests share.
pub struct App {
    pub config: Config,
    pub engine: Arc<Engine>,
    /// Cancelled when shutdown begins.
    pub unready: CancellationToken,
    metrics: Metrics,
}

impl App {
    pub fn new(config: Config, lost_log_lines: Counter) -> Arc<Self> {
        Arc::new(Self {
            engine: Engine::new(&config),
            metrics: Metrics::new(lost_log_lines),
            unready: CancellationToken::new(),
            config,
        })
    }
}
