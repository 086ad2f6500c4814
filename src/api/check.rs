//! `check`: the conflicts of a position.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{Answer, Body, Operation, Parameter, Problem, Request, Tag, with_position};
use crate::encode::{Document, Format, Note, Subject};
use crate::ops::{Check, Checked};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Also list the `queens` and `blocked` squares that were read, whatever their notation.
    #[param(default = false)]
    echo: Option<bool>,
}

pub fn operation() -> Operation {
    Operation {
        name: "check",
        id: "check",
        tag: Tag::Positions,
        summary: "Judge a position",
        description: "Finds the conflicts of a position without searching, up to `max_solve_n`.",
        parameters: with_position(Parameter::all_of::<Parameters>()),
        body: Body::Position,
        formats: &[Format::Json],
        answer: Answer::of::<Checked>("The verdict."),
        reports_progress: false,
        example: "4?queens=0:0,1:1",
        easier: "a smaller board",
        ask,
    }
}

fn ask(request: &Request) -> Result<Document, Problem> {
    let Parameters { echo } = request.query.read()?;
    let position = request.position(request.caps.on_one_board())?;
    Ok(Document {
        note: Note::on_checked(&position),
        subject: Subject::Check(Check::new(position).echo(echo.unwrap_or(false))),
    })
}
