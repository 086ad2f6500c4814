//! `grade`: answers judged against their puzzles.

use serde_json::json;

use super::position::NotationParameters;
use super::prelude::*;
use crate::board::Extract;
use crate::encode::{JsonWriter, MAX_CHUNK, MIN_CHUNK, Text, Writer};
use crate::ops::{Grade, Grader, Score, Verdict};

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// What to judge when an `answer` string does not mark its answer. With `strict`, the whole
    /// string must be a board. With `marked`, the answer counts as unreadable. With `last`, the
    /// last board in the string is judged, even if the words around it reject that board.
    #[param(inline, default = "strict")]
    extract: Option<Extract>,
}

/// The reply to an array.
#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it is written a verdict at a time, so only its schema is used")]
struct Verdicts {
    verdicts: Vec<Verdict>,
}

impl Operation for Grade {
    fn spec() -> Spec {
        Spec {
            name: "grade",
            id: "grade",
            tag: Tag::Positions,
            summary: "Judge answers against their puzzles",
            description: "A wrong or unreadable answer gets a verdict, and is never an error. An \
                unreadable `puzzle` or broken JSON gets a 400 that names the object. `base` and \
                `cells` apply to both puzzles and answers.",
            parameters: with_text(
                [Parameter::all_of::<Parameters>(), Parameter::all_of::<NotationParameters>()]
                    .concat(),
            ),
            body: Body::Submissions,
            formats: &[Format::Json, Format::Ndjson, Format::Text],
            answer: Answer::of::<Verdicts>(
                "A `Verdict` for each object, in order: in JSON if the body is an array, and otherwise one on each line, whatever `Accept` says. As text, the score: how many answers, how many are correct, and how many have each reason.",
            ),
            reports_progress: false,
            example: "",
            easier: "fewer answers at a time",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let Parameters { extract } = request.query.read()?;
        let cap = request.caps.on_one_board();
        let grader = Grader { size: request.size(cap)?, notation: request.notation()? };
        let grading = grader.extract(extract.unwrap_or_default()).max_n(cap.max);
        let grade = Self::new(grading, request.body())?;
        let format = match request.json_or_text()? {
            Format::Json if !grade.is_array() => Format::Ndjson,
            format => format,
        };
        Ok((grade, format))
    }

    fn cost(&self) -> Cost {
        // One answer may be most of the body.
        let held = self.held_bytes();
        Cost { held, working: MAX_CHUNK + Cost::of_reading(held) }
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        if format == Format::Text {
            let mut score = Score::default();
            let add = |verdict: &Verdict, _| {
                score.add(verdict);
                true
            };
            self.judge_while(executor, add).await?;
            return Ok(Content::whole(move || score.text().into()));
        }
        let head = head(json!({}), "verdicts");
        let writer = JsonWriter::new(format);
        // A stream has to read the body twice. That is spared if the verdicts are no longer than the
        // body, as they are for most puzzles, so that they can all be kept.
        let mut verdicts = Vec::new();
        let keep = |verdict: &Verdict, read: usize| {
            writer.write(verdict, verdicts.is_empty(), &mut verdicts);
            verdicts.len() <= read + MIN_CHUNK
        };
        if !self.judge_while(executor, keep).await? {
            return Ok(format.page(head, self.source(executor).await?, writer, None));
        }
        if format.has_envelope() {
            verdicts = [head.as_bytes(), &verdicts, b"]}"].concat();
        }
        Ok(Content::whole(move || verdicts))
    }
}
