//! `puzzles`: many of one kind, with none repeated.

use super::prelude::*;
use super::puzzle::{Kind, kind};
use super::trace::JsonFormat;
use crate::encode::JsonWriter;
use crate::ops::{MakePuzzles, PuzzlePage, Puzzles};

const DEFAULT_LIMIT: usize = 10;

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// How many puzzles to give, by default 10. It may be up to `max_limit`.
    #[param(value_type = Option<u64>, minimum = 1)]
    limit: Option<String>,
    /// Skip this many puzzles. That takes as long as making them, unless the service still has them
    /// from an earlier request. It may be up to `max_limit`.
    #[param(value_type = Option<u64>, default = 0)]
    offset: Option<String>,
    /// `ndjson` is a puzzle a line. Overrides `Accept`.
    #[param(inline)]
    format: Option<JsonFormat>,
}

impl Operation for PuzzlePage {
    fn spec() -> Spec {
        Spec {
            name: "puzzles",
            id: "puzzles",
            tag: Tag::Positions,
            summary: "Make different puzzles",
            description: "Puzzles that are built on solutions drawn with equal chances. For the same \
                seed, a longer list begins with the shorter one, so `offset=d&limit=1` can serve as \
                the puzzle of day d, and never repeats. A list ends when a fixed effort finds no new \
                puzzle. If it ends too soon, the answer is 422 `too_few`, with the number `found`.",
            parameters: [Parameter::all_of::<Kind>(), Parameter::all_of::<Parameters>()].concat(),
            body: Body::Nothing,
            formats: &[Format::Json, Format::Ndjson],
            answer: Answer::of::<Puzzles>("The puzzles and their solutions."),
            reports_progress: false,
            example: "4?seed=7&limit=2",
            easier: "a smaller n or limit",
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let (like, Parameters { limit, offset, format }) = (kind(request)?, request.query.read()?);
        let count = request.limit_or(limit, DEFAULT_LIMIT)?;
        let offset = offset.map(|text| request.caps.on_limit().read_from(0, "offset", &text));
        let page = MakePuzzles { like, count }.offset(offset.transpose()?.unwrap_or(0));
        Ok((page, request.format(format.map(Format::from))))
    }

    fn cost(&self) -> Cost {
        let [listed, skipped] = bytes_each(self.list.like.size.get());
        let listed = listed.saturating_mul(self.list.count);
        Cost { held: 0, working: listed.saturating_add(skipped.saturating_mul(self.offset)) }
    }

    async fn open(&self, format: Format, executor: &Executor) -> Result<Content, Error> {
        let list = self.answer(executor).await?;
        if format.has_envelope() {
            return Ok(Content::json(list));
        }
        let writer = JsonWriter::new(format);
        Ok(Content::whole(move || format.only_page(String::new(), &writer, &list.puzzles)))
    }
}

/// The memory for a puzzle that is listed with its board, and for one that is skipped, of which
/// only the squares are kept.
pub(super) fn bytes_each(n: usize) -> [usize; 2] {
    [n * n + 24 * n + 200, 8 * n + 60]
}
