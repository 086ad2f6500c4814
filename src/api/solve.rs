//! `solve`: one solution.

use super::prelude::*;
use crate::board::Size;
use crate::ops::{Solve, Solved};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Different seeds give different solutions, and the same seed gives the same one on every CPU.
    /// Some solutions are far likelier than others; for equal chances, use `sample` on
    /// `/solutions`.
    seed: Option<u64>,
}

/// The most memory that the exact search of a large position's last rows has been seen to take.
const EXACT_SEARCH_BYTES: usize = 6 << 20;

impl Operation for Solve {
    fn spec() -> Spec {
        Spec {
            name: "solve",
            id: "solve",
            tag: Tag::Positions,
            summary: "Find one solution",
            description: "Solves an empty board or completes a position, for n up to `max_solve_n`. \
                `solvable: false` is always proved, and a search that runs out of time gets a 504. \
                As text, the answer is a drawing, or above n = 1,000 a list of columns.",
            parameters: with_text(with_position(Parameter::all_of::<Parameters>())),
            body: Body::Position,
            formats: &[Format::Json, Format::Text],
            answer: Answer::of::<Solved>("A solution, or the verdict that there is none."),
            reports_progress: false,
            example: "4",
            easier: "a smaller n or another seed",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let Parameters { seed } = request.query.read()?;
        let position = request.position(request.caps.on_one_board())?;
        Ok((Self::new(position, seed), request.json_or_text()?))
    }

    fn cost(&self) -> Cost {
        let (position, n) = (self.position(), self.position().size().get());
        let drawing = if n <= Self::MAX_DRAWN_N { 3 * n * n } else { 0 };
        let is_large = n > Size::MAX_COMPLETION.get() && !position.is_empty();
        Cost::holding(position, 20 * n + drawing + if is_large { EXACT_SEARCH_BYTES } else { 0 })
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(format.object_or_text(self.answer(executor).await?))
    }
}
