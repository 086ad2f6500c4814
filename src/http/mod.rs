//! The HTTP service. A request travels one way: parameters, checked query, engine, encoder.

mod answer;
mod connection;
mod events;
mod format;
mod gzip;
mod metrics;
mod observe;
mod page;
mod paging;
mod params;
mod position;
mod problem;
mod routes;
mod server;
mod socket;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, Method, header};
use axum::middleware::from_fn_with_state;
pub use server::Server;
use tokio_util::sync::CancellationToken;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, Cors, CorsLayer};
use tower_http::normalize_path::{NormalizePath, NormalizePathLayer};

use crate::config::{Config, Origins};
use crate::engine::{Engine, Memo};
use answer::{Question, Reply};
use metrics::Metrics;
use problem::Problem;

/// What all requests share.
struct App {
    config: Config,
    engine: Arc<Engine>,
    replies: Memo<Question, Reply>,
    metrics: Metrics,
    /// Cancelled when shutdown begins.
    unready: CancellationToken,
}

type Service = Cors<NormalizePath<Router>>;

impl App {
    fn new(config: Config) -> Arc<Self> {
        let subtree_cache = config.cache_size / 8;
        let engine = Engine::new(&config, subtree_cache);
        Arc::new(Self {
            replies: Memo::new(config.cache_size - subtree_cache, engine.stats.clone()),
            metrics: Metrics::new(engine.stats.clone()),
            unready: CancellationToken::new(),
            config,
            engine,
        })
    }

    /// Wraps routes in what every request gets. CORS is outermost so that errors have it too.
    fn service(self: &Arc<Self>, routes: Router<Arc<Self>>) -> Service {
        let around_each_route = ServiceBuilder::new()
            .layer(from_fn_with_state(self.clone(), observe::observe))
            .layer(CatchPanicLayer::custom(Problem::for_panic));
        ServiceBuilder::new()
            .layer(cors(&self.config.cors_origins))
            .layer(NormalizePathLayer::trim_trailing_slash())
            .service(routes.layer(around_each_route).with_state(self.clone()))
    }
}

fn cors(origins: &Origins) -> CorsLayer {
    let layer = CorsLayer::new()
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(AllowHeaders::any())
        .expose_headers([header::ETAG, header::LINK, header::RETRY_AFTER, observe::REQUEST_ID])
        .max_age(std::time::Duration::from_secs(86_400));
    match origins {
        Origins::Any => layer.allow_origin(AllowOrigin::any()).vary([]),
        Origins::Listed(origins) => {
            let origins = origins.iter().filter_map(|origin| HeaderValue::from_str(origin).ok());
            layer.allow_origin(AllowOrigin::list(origins)).vary([header::ORIGIN])
        }
    }
}
