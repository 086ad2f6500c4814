//! The playground, the API reference and their assets.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use serde::Deserialize;

use super::App;
use super::file::File;
use super::problem::not_found;
use crate::api::Problem;
use crate::config::Config;
use crate::playground::{self, DIGEST, POLICY};

static ASSETS: LazyLock<HashMap<&str, File>> = LazyLock::new(|| {
    let file = |asset: playground::Asset| File::new(asset.content_type, || asset.bytes.into());
    playground::assets().map(|asset| (asset.name, file(asset))).collect()
});

pub fn html(name: &'static str, config: &Config) -> MethodRouter<Arc<App>> {
    let base_path = config.base_path.clone();
    let page = move || playground::page(name, &base_path).into();
    let file = File::new("text/html; charset=utf-8", page);
    get(|request| serve(file, request))
}

#[derive(Deserialize)]
pub struct AssetPath {
    digest: Option<String>,
    name: String,
}

/// An asset under another release's digest is a 404, since a page must never mix two releases.
pub async fn asset(
    app: State<Arc<App>>,
    path: Result<Path<AssetPath>, PathRejection>,
    uri: Uri,
    request: HeaderMap,
) -> Result<impl IntoResponse, Problem> {
    if let Ok(Path(AssetPath { digest, name })) = path
        && digest.as_ref().is_none_or(|digest| digest == DIGEST)
        && let Some(file) = ASSETS.get(&*name)
    {
        let for_good = [(header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
        return Ok((digest.map(|_| for_good), serve(file.clone(), request).await));
    }
    Err(not_found(app, uri).await)
}

async fn serve(file: File, request: HeaderMap) -> impl IntoResponse {
    ([(header::CONTENT_SECURITY_POLICY, POLICY)], file.respond(request).await)
}
