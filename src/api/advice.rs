//! `advice`: one next move, with its reason.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{Answer, Body, Operation, Parameter, Problem, Request, Tag, with_position};
use crate::encode::{Document, Format, Note, Subject};
use crate::ops::{Advice, Advise};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Queens that can't be taken back, written like `queens`. They count as placed. A position in
    /// JSON may name them in a field of this name.
    givens: Option<String>,
}

pub fn operation() -> Operation {
    Operation {
        name: "advice",
        id: "advice",
        tag: Tag::Positions,
        summary: "Advise on the next move",
        description: "A queen to place, a square to rule out, or a queen to take back. Following \
            the advice always ends at `solved` or `unsolvable`, and takes back as few queens as \
            possible.",
        parameters: with_position(Parameter::all_of::<Parameters>()),
        body: Body::Position,
        formats: &[Format::Json],
        answer: Answer::of::<Advice>("The move."),
        reports_progress: false,
        example: "4?givens=0:1",
        easier: "a smaller n or fewer queens in conflict",
        ask,
    }
}

fn ask(request: &Request) -> Result<Document, Problem> {
    let Parameters { givens } = request.query.read()?;
    let cap = request.caps.on_search(false);
    let (position, givens) = request.position_with_givens(cap, &givens.unwrap_or_default())?;
    Ok(Document {
        note: Note::on(&position),
        subject: Subject::Advice(Advise::new(position, givens)?),
    })
}
