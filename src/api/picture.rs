//! `picture`: a position as SVG.

use serde::Deserialize;
use utoipa::IntoParams;

use super::caps::Cap;
use super::{Answer, Body, Operation, Parameter, Problem, Request, Tag, with_position};
use crate::encode::{Document, Format, Note, Subject};
use crate::ops::Picture;

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Add coordinates: as in chess up to n = 26, and above that rows and columns from 0.
    #[param(default = false)]
    labels: Option<bool>,
}

pub fn operation() -> Operation {
    Operation {
        name: "picture",
        id: "picture",
        tag: Tag::Positions,
        summary: "Draw a position as SVG",
        description: "A self-contained image, up to `max_picture_n`. Blocked squares are crossed \
            out, a line joins queens that attack each other, and a queen in conflict is ringed. \
            Its `<title>` and `<desc>` say the same to screen readers.",
        parameters: with_position(Parameter::all_of::<Parameters>()),
        body: Body::Position,
        formats: &[Format::Svg],
        answer: Answer::without_schema("Picture", "The picture."),
        reports_progress: false,
        example: "4?queens=b4",
        easier: "a smaller board",
        ask,
    }
}

fn ask(request: &Request) -> Result<Document, Problem> {
    let Parameters { labels } = request.query.read()?;
    let position = request.position(Cap::fixed(Picture::MAX_SIZE.get()))?;
    Ok(Document {
        note: Note::on(&position),
        subject: Subject::Picture(Picture::new(position)?.labels(labels.unwrap_or(false))),
    })
}
