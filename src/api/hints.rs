//! `hints`: the completions by square.

use super::{Answer, Body, Operation, Problem, Request, Tag, with_position};
use crate::encode::{Document, Format, Subject};
use crate::ops::{Hint, Hints};

pub fn operation() -> Operation {
    Operation {
        name: "hints",
        id: "hints",
        tag: Tag::Positions,
        summary: "Count completions by square",
        description: "How many completions the position has, and how many of them use each square.",
        parameters: with_position(Vec::new()),
        body: Body::Position,
        formats: &[Format::Json],
        answer: Answer::of::<Hints>("The completions by square."),
        reports_progress: false,
        example: "4",
        easier: "a smaller n or more queens placed",
        ask,
    }
}

fn ask(request: &Request) -> Result<Document, Problem> {
    let position = request.position(request.caps.on_search(false))?;
    Ok(Document::about(&position, Subject::Hints(Hint::new(&position)?)))
}
