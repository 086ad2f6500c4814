//! Problems as responses.

use std::any::Any;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::App;
use crate::api::Problem;
use crate::board::notation::quoted;

pub const CONTENT_TYPE: &str = "application/problem+json";

pub async fn not_found(State(app): State<Arc<App>>, uri: Uri) -> Problem {
    let base = app.config.base_path.clone();
    Problem::NotFound { path: quoted(&format!("{base}{}", uri.path())), base }
}

pub async fn method_not_allowed(method: Method) -> Problem {
    Problem::MethodNotAllowed(quoted(method.as_str()))
}

/// The panic hook has already logged the cause.
pub fn panicked(_cause: Box<dyn Any + Send>) -> Response {
    Problem::Internal.into_response()
}

impl Problem {
    pub(super) fn to_json(&self) -> String {
        serde_json::to_string(&self.members()).expect("strings and numbers serialise")
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, code) = self.kind();
        let status = StatusCode::from_u16(status).expect("every problem has a real status");
        let headers = [(header::CONTENT_TYPE, CONTENT_TYPE)];
        let mut response = (status, headers, self.to_json()).into_response();
        let advice = match status {
            StatusCode::REQUEST_TIMEOUT => Some((header::CONNECTION, "close")),
            StatusCode::UNSUPPORTED_MEDIA_TYPE => Some((header::ACCEPT_ENCODING, "identity")),
            _ => None,
        };
        if let Some((name, value)) = advice {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        // The trace layer logs the code.
        response.extensions_mut().insert(code);
        response
    }
}
