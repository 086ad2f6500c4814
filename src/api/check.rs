//! `check`: the conflicts of a position.

use super::prelude::*;
use crate::ops::{Check, Checked};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Also list the `queens` and `blocked` squares that were read, whatever their notation.
    #[param(default = false)]
    echo: Option<bool>,
    /// If the body was written for another size than n, judge it at that size, which the answer's `n`
    /// gives. For boards up to 32×32.
    #[param(default = false)]
    fit: Option<bool>,
}

/// The longest conflict, as JSON.
const CONFLICT_BYTES: usize = 70;

/// A square, copied and written.
const ECHO_BYTES: usize = 30;

impl Operation for Check {
    fn spec() -> Spec {
        Spec {
            name: "check",
            id: "check",
            tag: Tag::Positions,
            summary: "Judge a position",
            description: "Finds the conflicts of a position without searching, up to `max_solve_n`.",
            parameters: with_text(with_position(Parameter::all_of::<Parameters>())),
            body: Body::Position,
            formats: &[Format::Json, Format::Prose],
            answer: Answer::of::<Checked>("The verdict."),
            reports_progress: false,
            example: "4?queens=0:0,1:1",
            easier: "a smaller board",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let Parameters { echo, fit } = request.query.read()?;
        let cap = request.caps.on_one_board();
        let fitted = (fit == Some(true)).then(|| request.size_of_body(cap)).transpose()?;
        let n = fitted.map_or_else(|| request.n.to_owned(), |size| size.to_string());
        let request = Request { n: &n, chose_seed: false.into(), ..*request };
        let position = request.position(cap)?;
        Ok((Self::new(position).echo(echo.unwrap_or(false)), request.json_or_text()?))
    }

    fn cost(&self) -> Cost {
        let (position, queens) = (self.position(), self.position().queens().len());
        let chains = 4 * queens + 16 * position.size().get();
        let listed = CONFLICT_BYTES * queens.saturating_pow(2).min(Self::LISTED_CONFLICTS);
        let echoed = if self.echoes { ECHO_BYTES * position.squares_named() } else { 0 };
        Cost::holding(position, chains + listed + echoed)
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        Ok(format.object_or_text(self.answer(executor).await?))
    }
}
