//! `solve`: one solution.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{Answer, Body, Operation, Parameter, Problem, Request, Tag, with_position};
use crate::encode::{Document, Format, Note, Subject};
use crate::ops::{Solve, Solved};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Picks a varied solution, the same on every CPU. Some are far likelier than others; for
    /// equal chances, use `sample` on `/solutions`.
    #[param(maximum = 18446744073709551615u64)]
    seed: Option<u64>,
}

pub fn operation() -> Operation {
    Operation {
        name: "solve",
        id: "solve",
        tag: Tag::Positions,
        summary: "Find one solution",
        description: "Takes an empty board or a position, up to `max_solve_n`. \
            `solvable: false` is proved; running out of time is a 504.",
        parameters: with_position(Parameter::all_of::<Parameters>()),
        body: Body::Position,
        formats: &[Format::Json],
        answer: Answer::of::<Solved>("A solution, or the verdict that there is none."),
        reports_progress: false,
        example: "4",
        easier: "a smaller n or another seed",
        ask,
    }
}

fn ask(request: &Request) -> Result<Document, Problem> {
    let Parameters { seed } = request.query.read()?;
    let position = request.position(request.caps.on_one_board())?;
    Ok(Document { note: Note::on(&position), subject: Subject::Solve(Solve::new(position, seed)) })
}
