//! Every refusal and failure, with the words and the code that users get.

use std::time::Duration;

use bytesize::ByteSize;
use humantime::format_duration;
use serde::Serialize;
use utoipa::ToSchema;

use super::caps::raised_by;
use crate::board::notation::quoted;
use crate::board::{PositionError, PositionErrorKind};
use crate::config::Caps;
use crate::ops::{Error, TooLarge};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("{detail}")]
    InvalidParameter { parameter: String, detail: String },
    #[error("{detail}")]
    InvalidPosition { detail: String, line: Option<u64> },
    #[error("nothing is at {path}; try {base}/solutions/8, or see {base}/docs for all routes")]
    NotFound { path: String, base: String },
    #[error("this route does not take {0}; the Allow header lists what it takes")]
    MethodNotAllowed(String),
    #[error("the body did not arrive within {}", format_duration(*.0))]
    SlowBody(Duration),
    #[error("the body stopped arriving while other requests needed its memory")]
    StalledBody,
    #[error("the body is over {max} bytes; {advice}")]
    BodyTooLarge { max: usize, advice: String },
    #[error("the body is compressed with {0}; send it uncompressed")]
    CompressedBody(&'static str),
    #[error("{detail}")]
    LimitExceeded { parameter: &'static str, max: usize, detail: String },
    #[error(
        "this may take {} of memory, and one request may have {}; ask for less, or give the \
        service more in its container and in --max-memory (NQUEENS_MAX_MEMORY)",
        ByteSize(*needed as u64),
        ByteSize(*max as u64)
    )]
    TooMuchMemory { needed: usize, max: usize },
    #[error("{0}")]
    Unsolvable(Error),
    #[error("{}", Error::TooFew { found: *found })]
    TooFew { found: usize },
    #[error("the service failed; its log has the cause")]
    Internal,
    #[error("the service is at capacity; try again shortly")]
    Overloaded,
    #[error("the service is shutting down")]
    ShuttingDown,
    #[error(
        "this cannot be answered within {}; {easier} would help, and {}",
        format_duration(*timeout),
        raised_by("timeout")
    )]
    TimedOut { timeout: Duration, easier: &'static str },
}

/// The kind of error, as a stable word for programs to match on.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    InvalidParameter,
    InvalidPosition,
    NotFound,
    MethodNotAllowed,
    BodyTooSlow,
    BodyTooLarge,
    UnsupportedEncoding,
    LimitExceeded,
    Unsolvable,
    TooFew,
    Internal,
    Overloaded,
    TimedOut,
}

/// An error, as RFC 9457 problem JSON.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct Members {
    pub title: &'static str,
    pub status: u16,
    /// The cause, and what would help.
    pub detail: String,
    #[schema(inline)]
    pub code: Code,
    /// The parameter at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub parameter: Option<String>,
    /// The cap that was exceeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub max: Option<usize>,
    /// How many puzzles were found, if there were fewer than were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub found: Option<usize>,
    /// The line of the body that can't be read, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub line: Option<u64>,
}

impl Problem {
    pub fn invalid(parameter: &str, detail: impl Into<String>) -> Self {
        Self::InvalidParameter { parameter: parameter.to_owned(), detail: detail.into() }
    }

    pub(super) fn expected(parameter: &str, what: &str, text: &str) -> Self {
        Self::invalid(parameter, format!("{parameter} must be {what}, not {}", quoted(text)))
    }

    pub fn members(&self) -> Members {
        let (status, code) = self.kind();
        let (parameter, max) = match self {
            Self::InvalidParameter { parameter, .. } => (Some(parameter.clone()), None),
            Self::LimitExceeded { parameter, max, .. } => (Some(parameter.to_string()), Some(*max)),
            Self::BodyTooLarge { max, .. } | Self::TooMuchMemory { max, .. } => (None, Some(*max)),
            _ => (None, None),
        };
        let reason = axum::http::StatusCode::from_u16(status).ok();
        let title = reason.and_then(|status| status.canonical_reason()).unwrap_or_default();
        let found = if let Self::TooFew { found } = self { Some(*found) } else { None };
        let line = if let Self::InvalidPosition { line, .. } = self { *line } else { None };
        Members { title, status, detail: self.to_string(), code, parameter, max, found, line }
    }

    pub fn kind(&self) -> (u16, Code) {
        match self {
            Self::InvalidParameter { .. } => (400, Code::InvalidParameter),
            Self::InvalidPosition { .. } => (400, Code::InvalidPosition),
            Self::NotFound { .. } => (404, Code::NotFound),
            Self::MethodNotAllowed(_) => (405, Code::MethodNotAllowed),
            Self::SlowBody(_) | Self::StalledBody => (408, Code::BodyTooSlow),
            Self::BodyTooLarge { .. } => (413, Code::BodyTooLarge),
            Self::CompressedBody(_) => (415, Code::UnsupportedEncoding),
            Self::LimitExceeded { .. } | Self::TooMuchMemory { .. } => (422, Code::LimitExceeded),
            Self::Unsolvable(_) => (422, Code::Unsolvable),
            Self::TooFew { .. } => (422, Code::TooFew),
            Self::Internal => (500, Code::Internal),
            Self::Overloaded | Self::ShuttingDown => (503, Code::Overloaded),
            Self::TimedOut { .. } => (504, Code::TimedOut),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let invalid = |parameter| Self::invalid(parameter, error.to_string());
        match error {
            Error::TooLarge(too_large) => too_large.into(),
            Error::UniqueWithPosition | Error::UniqueWithClassic => invalid("unique"),
            Error::ClassicWithPosition => invalid("algorithm"),
            Error::ClassicWithAfter | Error::NotASolution(_) => invalid("after"),
            Error::TooManyGivens { .. } => invalid("givens"),
            Error::BadTemperature => invalid("temperature"),
            Error::BadCooling => invalid("cooling"),
            Error::Position(error) => error.into(),
            Error::CrowdedRow(_)
            | Error::BlockedInRepair
            | Error::BadSubmission { .. }
            | Error::NothingToGrade => {
                Self::InvalidPosition { detail: error.to_string(), line: None }
            }
            Error::SubmissionTooLarge { max, .. } => {
                let advice = Caps { max_solve_n: max, ..Caps::HIGHEST }.on_one_board().advice(0);
                Self::LimitExceeded { parameter: "n", max, detail: format!("{error}; {advice}") }
            }
            Error::SampleTooLarge => invalid("sample"),
            Error::TooFew { found } => Self::TooFew { found },
            Error::Unsolvable(_) => Self::Unsolvable(error),
            // Routes and commands stop a search by dropping it.
            Error::Cancelled | Error::DeadlinePassed => Self::Internal,
            Error::NoThreads { .. } => Self::Overloaded,
        }
    }
}

impl From<TooLarge> for Problem {
    fn from(TooLarge { max }: TooLarge) -> Self {
        let detail = format!("n must be from 1 to {max}; no setting raises that");
        Self::LimitExceeded { parameter: "n", max: max.get(), detail }
    }
}

impl From<PositionError> for Problem {
    fn from(error: PositionError) -> Self {
        let is_list = error.kind() == PositionErrorKind::SeveralBoards;
        let advice = if is_list { ", and compare takes a list of them" } else { "" };
        Self::InvalidPosition { detail: format!("{error}{advice}"), line: error.line() }
    }
}
