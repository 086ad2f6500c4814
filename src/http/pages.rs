//! The routes of the playground and of the API reference.

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, header};
use axum::routing::get;

use super::App;
use super::file::File;
use crate::playground::{ASSETS, Asset, HOME, POLICY, REFERENCE};

/// The first segments of these routes.
pub const NAMES: [&str; 2] = ["docs", "assets"];

pub fn routes(base_path: &str) -> Router<Arc<App>> {
    let serve = |asset: Asset| {
        let base_path = base_path.to_owned();
        let file = File::new(asset.content_type(), move || asset.text_under(&base_path));
        get(async move |request: HeaderMap| {
            ([(header::CONTENT_SECURITY_POLICY, POLICY)], file.respond(request).await)
        })
    };
    let pages = Router::new().route("/", serve(HOME)).route("/docs", serve(REFERENCE));
    ASSETS
        .iter()
        .fold(pages, |pages, &asset| pages.route(&format!("/assets/{}", asset.name), serve(asset)))
}
