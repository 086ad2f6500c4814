//! `hints`: the completions by square.

use super::prelude::*;
use crate::ops::{Hint, Hints};

impl Operation for Hint {
    fn spec() -> Spec {
        Spec {
            name: "hints",
            id: "hints",
            tag: Tag::Positions,
            summary: "Count completions by square",
            description: "How many completions the position has, and how many of them use each square.",
            parameters: with_text(with_position(Vec::new())),
            body: Body::Position,
            formats: &[Format::Json, Format::Text],
            answer: Answer::of::<Hints>("The completions by square."),
            reports_progress: false,
            example: "4",
            easier: "a smaller n or more queens placed",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let position = request.position(request.caps.on_search(false))?;
        Ok((Self::new(&position)?, request.json_or_text()?))
    }

    fn cost(&self) -> Cost {
        Cost::SMALL
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(format.object_or_text(self.answer(executor).await?))
    }
}
