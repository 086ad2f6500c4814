//! `puzzle`: a few queens that have exactly one completion.

use super::prelude::*;
use crate::board::whole_number;
use crate::ops::{MakePuzzle, Puzzle};
use crate::solver::Difficulty;

#[derive(Deserialize, IntoParams)]
pub struct Kind {
    /// The same seed gives the same answer on every CPU. By default a random seed below 2^53 is
    /// chosen.
    seed: Option<u64>,
    /// An `easy` puzzle needs only forced moves, a `medium` one also needs squares to be ruled out,
    /// and a `hard` one needs trial and error.
    #[param(inline)]
    difficulty: Option<Difficulty>,
    /// Give exactly this many queens, from 0 to n - 1. By default, no given queen could be left out
    /// without allowing a second solution.
    #[param(value_type = Option<u32>)]
    givens: Option<String>,
}

impl Operation for MakePuzzle {
    fn spec() -> Spec {
        Spec {
            name: "puzzle",
            id: "puzzle",
            tag: Tag::Positions,
            summary: "Make a puzzle",
            description: "A position with exactly one completion. n = 2 and n = 3 get a 422 \
                `unsolvable`. If the search finds no puzzle of the kind asked for, it gives up with \
                a 422 `too_few`.",
            parameters: with_text(Parameter::all_of::<Kind>()),
            body: Body::Nothing,
            formats: &[Format::Json, Format::Text],
            answer: Answer::of::<Puzzle>("A puzzle and its solution."),
            reports_progress: false,
            example: "4?seed=7",
            easier: "a smaller n or more givens",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        Ok((kind(request)?, request.json_or_text()?))
    }

    fn cost(&self) -> Cost {
        Cost::SMALL
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(format.object_or_text(self.answer(executor).await?))
    }
}

pub fn kind(request: &Request) -> Result<MakePuzzle, Problem> {
    let Kind { seed, difficulty, givens } = request.query.read()?;
    let size = request.size(request.caps.on_search(false))?;
    let mut question = MakePuzzle::new(size, request.seed_or_random(seed))?;
    if let Some(difficulty) = difficulty {
        question = question.difficulty(difficulty);
    }
    let Some(text) = givens else { return Ok(question) };
    let givens =
        whole_number(&text).and_then(|givens| question.givens(givens.try_into().ok()?).ok());
    givens.ok_or_else(|| {
        Problem::expected("givens", &format!("a whole number from 0 to {}", size.get() - 1), &text)
    })
}
