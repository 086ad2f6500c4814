//! `count`: the number of solutions.

use utoipa::ToSchema;

use super::prelude::*;
use crate::board::Position;
use crate::ops::{Count, Counted, Scope};
use crate::solver::classic::Algorithm;

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Count solutions that differ only by rotation or reflection as one. It can't be combined with
    /// a position or a classic algorithm.
    #[param(default = false)]
    unique: Option<bool>,
    /// `auto` is the fast solver, and the others are textbook searches that take no position. Their
    /// n is capped by `max_classic_n`.
    #[param(inline, default = "auto")]
    algorithm: Option<AnyAlgorithm>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum AnyAlgorithm {
    Auto,
    Scan,
    Mask,
    Swap,
}

impl AnyAlgorithm {
    pub fn classic(self) -> Option<Algorithm> {
        match self {
            Self::Auto => None,
            Self::Scan => Some(Algorithm::Scan),
            Self::Mask => Some(Algorithm::Mask),
            Self::Swap => Some(Algorithm::Swap),
        }
    }
}

impl Operation for Count {
    fn spec() -> Spec {
        Spec {
            name: "count",
            id: "countSolutions",
            tag: Tag::Solutions,
            summary: "Count solutions",
            description: "With `Accept: text/event-stream` the answer is a `progress` event at least \
                once a second, then one `result` or one `problem` event.",
            parameters: with_position(Parameter::all_of::<Parameters>()),
            body: Body::Position,
            formats: &[Format::Json],
            answer: Answer::of::<Counted>("The count."),
            reports_progress: true,
            example: "8",
            easier: "a smaller n or more queens placed",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        read_with_position(request).map(|(count, _)| (count, Format::Json))
    }

    fn cost(&self) -> Cost {
        Cost::SMALL
    }

    async fn open(&self, _: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(Content::json(self.answer(executor).await?))
    }
}

pub fn read_with_position(request: &Request) -> Result<(Count, Position), Problem> {
    let Parameters { unique, algorithm } = request.query.read()?;
    let classic = algorithm.and_then(AnyAlgorithm::classic);
    let position = request.position(request.caps.on_search(classic.is_some()))?;
    let scope = Scope::new(&position, unique.unwrap_or(false), classic)?;
    Ok((Count(scope), position))
}
