//! Every error, as RFC 9457 problem JSON.

use std::any::Any;
use std::time::Duration;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::board::PositionError;
use crate::engine::Failure;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{detail}")]
    InvalidParameter { parameter: String, detail: String },
    #[error("{0}")]
    InvalidPosition(String),
    #[error("nothing is at {0}; try /solutions/8, or see /docs for all routes")]
    NotFound(String),
    #[error("this route does not take {0}; the Allow header lists what it takes")]
    MethodNotAllowed(String),
    #[error("the body did not arrive within {}", humantime::format_duration(*.0))]
    SlowBody(Duration),
    #[error("the body is over {max} bytes; {}", raised_by("max-body"))]
    BodyTooLarge { max: usize },
    #[error("{detail}")]
    LimitExceeded { parameter: &'static str, max: usize, detail: String },
    #[error("a board of n = {0} has no solution, so it has no puzzle")]
    Unsolvable(usize),
    #[error("the service failed; its log has the cause")]
    Internal,
    #[error("the service is at capacity; try again shortly")]
    Overloaded,
    #[error("the service is shutting down")]
    ShuttingDown,
    #[error(
        "no answer within {}; a smaller n, offset or limit, or more queens placed, would help, and {}",
        humantime::format_duration(*.0),
        raised_by("timeout")
    )]
    TimedOut(Duration),
}

/// Tells how to raise a cap, given its flag's name.
pub fn raised_by(setting: &str) -> String {
    let variable = setting.to_ascii_uppercase().replace('-', "_");
    format!("the setting --{setting} (NQUEENS_{variable}) raises the limit")
}

#[derive(Serialize)]
struct Members<'a> {
    title: &'static str,
    status: u16,
    detail: String,
    code: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameter: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<usize>,
}

impl Problem {
    pub fn invalid(parameter: &str, detail: impl Into<String>) -> Self {
        Self::InvalidParameter { parameter: parameter.to_owned(), detail: detail.into() }
    }

    /// The panic hook has already logged the cause.
    pub fn for_panic(_: Box<dyn Any + Send>) -> Response {
        Self::Internal.into_response()
    }

    fn kind(&self) -> (StatusCode, &'static str) {
        match self {
            Self::InvalidParameter { .. } => (StatusCode::BAD_REQUEST, "invalid_parameter"),
            Self::InvalidPosition(_) => (StatusCode::BAD_REQUEST, "invalid_position"),
            Self::NotFound(_) => (StatusCode::NOT_FOUND, "not_found"),
            Self::MethodNotAllowed(_) => (StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed"),
            Self::SlowBody(_) => (StatusCode::REQUEST_TIMEOUT, "body_too_slow"),
            Self::BodyTooLarge { .. } => (StatusCode::PAYLOAD_TOO_LARGE, "body_too_large"),
            Self::LimitExceeded { .. } => (StatusCode::UNPROCESSABLE_ENTITY, "limit_exceeded"),
            Self::Unsolvable(_) => (StatusCode::UNPROCESSABLE_ENTITY, "unsolvable"),
            Self::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
            Self::Overloaded | Self::ShuttingDown => {
                (StatusCode::SERVICE_UNAVAILABLE, "overloaded")
            }
            Self::TimedOut(_) => (StatusCode::GATEWAY_TIMEOUT, "timed_out"),
        }
    }

    pub fn to_json(&self) -> String {
        let (status, code) = self.kind();
        let (parameter, max) = match self {
            Self::InvalidParameter { parameter, .. } => (Some(parameter.as_str()), None),
            Self::LimitExceeded { parameter, max, .. } => (Some(*parameter), Some(*max)),
            Self::BodyTooLarge { max } => (None, Some(*max)),
            _ => (None, None),
        };
        let title = status.canonical_reason().unwrap_or_default();
        let members = Members {
            title,
            status: status.as_u16(),
            detail: self.to_string(),
            code,
            parameter,
            max,
        };
        serde_json::to_string(&members).expect("strings and numbers serialise")
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, _) = self.kind();
        let headers = [
            (header::CONTENT_TYPE, "application/problem+json"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        let mut response = (status, headers, self.to_json()).into_response();
        if status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Overloaded => Self::Overloaded,
            Failure::TimedOut(timeout) => Self::TimedOut(timeout),
            Failure::Panicked => Self::Internal,
        }
    }
}

impl From<PositionError> for Problem {
    fn from(error: PositionError) -> Self {
        Self::InvalidPosition(error.to_string())
    }
}
