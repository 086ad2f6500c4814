//! A request to a question, and its answer to a response.

mod answer;
mod base_path;
mod events;
mod file;
mod gzip;
mod headers;
mod metrics;
mod observe;
mod openapi;
mod pages;
mod problem;
mod question;
mod reply;
mod status;
mod stream;
mod upload;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, Uri, header};
use axum::middleware::from_fn_with_state;
use axum::routing::{MethodFilter, on};
use tokio_util::sync::CancellationToken;
use tower::ServiceBuilder;
use tower::util::{BoxCloneSyncService, MapRequestLayer};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::normalize_path::NormalizePathLayer;

use crate::api::{Body, OPERATIONS, Problem};
use crate::board::notation::quoted;
use crate::config::{Config, Origins};
use crate::engine::{Engine, Memo};
pub use base_path::hidden_route;
use metrics::Metrics;

/// What all requests share.
pub struct App {
    pub config: Config,
    pub engine: Arc<Engine>,
    /// Cancelled when shutdown begins.
    pub unready: CancellationToken,
    replies: Memo<reply::Key, reply::Outcome>,
    metrics: Metrics,
}

pub type Service = BoxCloneSyncService<Request, axum::response::Response, std::convert::Infallible>;

impl App {
    pub fn new(
        config: Config,
        lost_lines: impl Fn() -> usize + Send + Sync + 'static,
    ) -> Arc<Self> {
        let subtree_cache = config.cache_size / 8;
        let engine = Engine::new(&config, subtree_cache);
        Arc::new(Self {
            replies: Memo::new(config.cache_size - subtree_cache, engine.stats.clone()),
            metrics: Metrics::new(Box::new(lost_lines)),
            unready: CancellationToken::new(),
            config,
            engine,
        })
    }

    pub fn routes(&self) -> Router<Arc<Self>> {
        let mut routes = status::routes(&self.config).merge(pages::routes(&self.config.base_path));
        for operation in OPERATIONS.iter() {
            let methods = match operation.body {
                Body::Nothing => MethodFilter::GET,
                Body::Submissions => MethodFilter::POST,
                Body::Position => MethodFilter::GET.or(MethodFilter::POST),
            };
            let handle = async move |State(app): State<Arc<Self>>, request: Request| {
                app.answer(operation, request).await
            };
            routes = routes.route(&format!("/{}/{{n}}", operation.name), on(methods, handle));
        }
        routes
            .fallback(async |State(app): State<Arc<Self>>, uri: Uri| app.not_found(&uri))
            .method_not_allowed_fallback(async |method: Method| {
                Problem::MethodNotAllowed(quoted(method.as_str()))
            })
    }

    /// Wraps routes in what every request gets. CORS is outermost so that errors have it too.
    pub fn service(self: &Arc<Self>, routes: Router<Arc<Self>>) -> Service {
        let around_each_route = ServiceBuilder::new()
            .layer(from_fn_with_state(self.clone(), observe::observe))
            .layer(CatchPanicLayer::custom(problem::for_panic));
        let base: Arc<str> = self.config.base_path.as_str().into();
        let service = ServiceBuilder::new()
            .layer(cors(&self.config.cors_origins))
            .layer(NormalizePathLayer::trim_trailing_slash())
            .layer(MapRequestLayer::new(move |request| base_path::strip(&base, request)))
            .service(routes.layer(around_each_route).with_state(self.clone()));
        Service::new(service)
    }

    fn not_found(&self, uri: &Uri) -> Problem {
        let base = self.config.base_path.clone();
        Problem::NotFound { path: quoted(&format!("{base}{}", uri.path())), base }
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
