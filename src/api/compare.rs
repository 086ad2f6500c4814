//! `compare`: a program's whole output, against the solutions.

use super::position::NotationParameters;
use super::prelude::*;
use crate::ops::{Compare, Compared};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Expect one board from each class of solutions that are rotations or reflections of each
    /// other. Any member of a class will do.
    #[param(default = false)]
    unique: Option<bool>,
    /// Expect the completions of these queens, such as `b4,d5` or `4:1,3:3` (row:column).
    queens: Option<String>,
    /// Expect no queen on these squares, which are written like `queens`.
    blocked: Option<String>,
}

impl Operation for Compare {
    fn spec() -> Spec {
        Spec {
            name: "compare",
            id: "compare",
            tag: Tag::Teaching,
            summary: "Find the wrong, repeated and missing boards in a program's output",
            description: "Compares a program's whole output with the solutions, in any order. n may be \
                up to `max_list_n`, and the output must fit in `max_body`: by default, that is n = 12 \
                for drawings and n = 13 for lists of columns. The notation, `base` and `cells` are \
                found from the output itself. A wrong board is reported in the answer. Data that is \
                not a board in that notation gets a 400, and so does output that was cut short.",
            parameters: with_text(
                [Parameter::all_of::<Parameters>(), Parameter::all_of::<NotationParameters>()]
                    .concat(),
            ),
            body: Body::Boards,
            formats: &[Format::Json, Format::Text],
            answer: Answer::of::<Compared>("The findings."),
            reports_progress: false,
            example: "",
            easier: "a smaller n",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let (empty, format) = without_output(request)?;
        Ok((empty.read(request.body())?, format))
    }

    fn cost(&self) -> Cost {
        Cost { held: self.held_bytes(), working: 0 }
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(format.object_or_text(self.answer(executor).await?))
    }
}

/// The comparison before it has any boards. The command then streams its input into it.
pub fn without_output(request: &Request) -> Result<(Compare, Format), Problem> {
    let Parameters { unique, queens, blocked } = request.query.read()?;
    let cap = request.caps.on_search(false).or_lower(request.caps.on_whole_list());
    let size = request.size(cap)?;
    let notation = request.notation()?;
    let [queens, blocked] = [queens, blocked].map(Option::unwrap_or_default);
    let position = notation.read_lists(size, &queens, "", &blocked)?;
    let empty = match unique {
        Some(true) if !position.is_empty() => return Err(Error::UniqueWithPosition.into()),
        Some(true) => Compare::unique(size, notation)?,
        _ => Compare::completions(position, notation)?,
    };
    Ok((empty, request.json_or_text()?))
}
