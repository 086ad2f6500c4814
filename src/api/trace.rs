//! `trace`: a classic search, step by step.

use serde_json::json;
use utoipa::ToSchema;

use super::prelude::*;
use crate::board::{Position, Size};
use crate::encode::{JsonWriter, Paging};
use crate::ops::Trace;
use crate::solver::classic::{Algorithm, Effort, Step};

const DEFAULT_LIMIT: usize = 10_000;

/// The bytes of the longest step in JSON.
const STEP_BYTES: usize = 120;

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// The classic algorithm to replay.
    #[param(inline, default = "scan")]
    algorithm: Option<Algorithm>,
    /// Skip this many steps. Past the end, the page is empty.
    #[param(default = 0)]
    offset: Option<u128>,
    /// List at most this many steps, by default 10,000. `max_limit` caps both the value and the
    /// default.
    #[param(value_type = Option<u64>, minimum = 1)]
    limit: Option<String>,
    /// `ndjson` has one step on each line. It overrides `Accept`.
    #[param(inline)]
    format: Option<JsonFormat>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JsonFormat {
    Json,
    Ndjson,
}

impl From<JsonFormat> for Format {
    fn from(format: JsonFormat) -> Self {
        match format {
            JsonFormat::Json => Self::Json,
            JsonFormat::Ndjson => Self::Ndjson,
        }
    }
}

#[derive(ToSchema)]
#[schema(as = Trace)]
#[expect(dead_code, reason = "a page is written as it is found, so this only describes it")]
struct Steps {
    n: Size,
    algorithm: Algorithm,
    before: Effort,
    steps: Vec<Step>,
    /// The number of steps in this response.
    count: u64,
    /// The path and query of the following page, or null after the last.
    #[schema(required)]
    next: Option<String>,
}

#[derive(PartialEq, Eq, Hash)]
pub struct TracePage {
    trace: Trace,
    paging: Paging,
}

impl Operation for TracePage {
    fn spec() -> Spec {
        Spec {
            name: "trace",
            id: "trace",
            tag: Tag::Teaching,
            summary: "Replay a classic search",
            description: "Lists every step of a textbook backtracking search, so that it can be \
                animated. For every `place` step there is a later `remove`.",
            parameters: Parameter::all_of::<Parameters>(),
            body: Body::Nothing,
            formats: &[Format::Json, Format::Ndjson],
            answer: Answer::of::<Steps>("A page of steps."),
            reports_progress: false,
            example: "4?limit=2",
            easier: "a smaller offset",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let Parameters { algorithm, offset, limit, format } = request.query.read()?;
        let size = request.size(request.caps.on_search(true))?;
        let limit = request.limit_or(limit, DEFAULT_LIMIT)?;
        let trace = Trace::new(size, algorithm.unwrap_or_default())?.offset(offset.unwrap_or(0));
        let paging = request.paging(&Position::empty(size), Some(limit));
        Ok((Self { trace, paging }, request.format(format.map(Format::from))))
    }

    fn cost(&self) -> Cost {
        Cost { held: self.paging.url.len(), working: self.paging.chunk_bytes(STEP_BYTES) }
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        let Self { trace, paging } = self;
        let mut source = trace.source();
        let before = source.skipped(executor).await;
        let fields = json!({"n": trace.size, "algorithm": trace.algorithm, "before": before});
        let head = head(fields, "steps");
        Ok(format.page(head, source, JsonWriter::new(format), Some(paging.clone())))
    }
}
