//! `puzzle`: a few queens that have exactly one completion.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{Answer, Body, Operation, Parameter, Problem, Request, Tag};
use crate::encode::{Document, Format};
use crate::ops::{MakePuzzle, Puzzle};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Picks the puzzle, the same on every CPU. Without it, one below 2^53 is chosen.
    #[param(maximum = 18446744073709551615u64)]
    seed: Option<u64>,
}

pub fn operation() -> Operation {
    Operation {
        name: "puzzle",
        id: "puzzle",
        tag: Tag::Positions,
        summary: "Make a puzzle",
        description: "A position with exactly one completion, from which no queen can be dropped \
            without losing that. n = 2 and n = 3 are 422 `unsolvable`.",
        parameters: Parameter::all_of::<Parameters>(),
        body: Body::Nothing,
        formats: &[Format::Json],
        answer: Answer::of::<Puzzle>("A puzzle and its solution."),
        reports_progress: false,
        example: "4?seed=7",
        easier: "a smaller n",
        ask,
    }
}

fn ask(request: &Request) -> Result<Document, Problem> {
    let Parameters { seed } = request.query.read()?;
    let size = request.size(request.caps.on_search(false))?;
    Ok(Document::Puzzle(MakePuzzle::new(size, request.seed_or_random(seed))?))
}
