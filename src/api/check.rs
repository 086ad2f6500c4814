//! `check`: the conflicts of a position.

use super::prelude::*;
use crate::ops::{Check, Checked};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Also list the `queens` and `blocked` squares that were read, whatever their notation.
    #[param(default = false)]
    echo: Option<bool>,
    /// If the body was written for a size other than n, judge it at that size and give the size as
    /// `n` in the answer. This works for boards up to 32×32.
    #[param(default = false)]
    fit: Option<bool>,
}

/// The bytes of the longest conflict in JSON.
const CONFLICT_BYTES: usize = 70;

/// The bytes that it takes to copy a square and write it out.
const ECHO_BYTES: usize = 30;

impl Operation for Check {
    fn spec() -> Spec {
        Spec {
            name: "check",
            id: "check",
            tag: Tag::Positions,
            summary: "Judge a position",
            description: "Finds the queens that attack each other or stand on blocked squares, \
                for n up to `max_solve_n`.",
            parameters: with_text(with_position(Parameter::all_of::<Parameters>())),
            body: Body::Position,
            formats: &[Format::Json, Format::Text],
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
        let size =
            if fit == Some(true) { request.size_of_body(cap)? } else { request.size(cap)? };
        let position = request.position_and_givens(size)?.position;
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
