//! `compare`: a program's whole output, against the solutions.

use super::position::NotationParameters;
use super::prelude::*;
use crate::ops::{Compare, Compared};

impl Operation for Compare {
    fn spec() -> Spec {
        Spec {
            name: "compare",
            id: "compare",
            tag: Tag::Teaching,
            summary: "Find what a list of solutions has wrong, twice or not at all",
            description: "Compares a program's whole output with the solutions, in any order, for n up \
                to `max_list_n`. A wrong board is a finding. Text that can't be cut into boards is a 400, \
                and so are several boards of which none can be read.",
            parameters: with_text(Parameter::all_of::<NotationParameters>()),
            body: Body::Boards,
            formats: &[Format::Json, Format::Prose],
            answer: Answer::of::<Compared>("The findings."),
            reports_progress: false,
            example: "",
            easier: "a smaller n",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Encoding), Problem> {
        let cap = request.caps.on_search(false).or_lower(request.caps.on_whole_list());
        let (empty, encoding) =
            (Self::new(request.size(cap)?, request.notation()?)?, request.json_or_text(None)?);
        Ok((empty.read(request.body.unwrap_or_default())?, encoding))
    }

    fn cost(&self) -> Cost {
        Cost { held: self.held_bytes(), working: 0 }
    }

    async fn open(&self, encoding: &Encoding, executor: &Executor) -> Result<Content, Error> {
        Ok(encoding.object_or_text(self.answer(executor).await?))
    }
}
