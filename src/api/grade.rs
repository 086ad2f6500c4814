//! `grade`: answers judged against their puzzles.

use super::position::NotationParameters;
use super::{Answer, Body, Operation, Parameter, Problem, Request, Tag};
use crate::encode::{Document, Format, Subject};
use crate::ops::{Grade, Grader, Verdict};

pub fn operation() -> Operation {
    Operation {
        name: "grade",
        id: "grade",
        tag: Tag::Positions,
        summary: "Judge answers against their puzzles",
        description: "A bad answer is a verdict and never an error. A bad `puzzle` or broken JSON is \
            a 400 that names the object. `base` and `cells` apply to both puzzles and answers.",
        parameters: Parameter::all_of::<NotationParameters>(),
        body: Body::Submissions,
        formats: &[Format::Ndjson],
        answer: Answer::of::<Verdict>("A line for each object, in order. Each is a `Verdict`."),
        reports_progress: false,
        example: "",
        easier: "fewer answers at a time",
        ask,
    }
}

fn ask(request: &Request) -> Result<Document, Problem> {
    let grader =
        Grader { size: request.size(request.caps.on_one_board())?, notation: request.notation()? };
    Ok(Subject::Grades(Grade::new(grader, request.body.unwrap_or_default())?).into())
}
