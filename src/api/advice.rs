//! `advice`: one next move, with its reason.

use super::prelude::*;
use crate::board::notation::Found;
use crate::ops::{Advice, Advise};

impl Operation for Advise {
    fn spec() -> Spec {
        Spec {
            name: "advice",
            id: "advice",
            tag: Tag::Positions,
            summary: "Advise on the next move",
            description: "Names a queen to place, a square to rule out, or a queen to take back. \
                Following the advice always ends at `solved` or `unsolvable`, and takes back as few \
                queens as possible.",
            parameters: with_text(with_position(Vec::new())),
            body: Body::Position,
            formats: &[Format::Json, Format::Text],
            answer: Answer::of::<Advice>("The move."),
            reports_progress: false,
            example: "4?givens=0:1",
            easier: "a smaller n or fewer queens in conflict",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let size = request.size(request.caps.on_search(false))?;
        let Found { position, givens, .. } = request.position_and_givens(size)?;
        Ok((Self::new(position, givens)?, request.json_or_text()?))
    }

    fn cost(&self) -> Cost {
        // The givens are kept a second time.
        Cost { held: 2 * Cost::holding(self.position(), 0).held, working: 0 }
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(format.object_or_text(self.answer(executor).await?))
    }
}
