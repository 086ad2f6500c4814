//! `picture`: a position as SVG.

use super::caps::Cap;
use super::prelude::*;
use crate::ops::Picture;

#[derive(Deserialize, IntoParams)]
struct Parameters {
    /// Add coordinates: as in chess up to n = 26, and above that rows and columns from 0.
    #[param(default = false)]
    labels: Option<bool>,
}

/// The bytes that it takes to draw and describe one square.
const MARK_BYTES: usize = 80;

impl Operation for Picture {
    fn spec() -> Spec {
        Spec {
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
            read: Document::read::<Self>,
        }
    }

    fn read(request: &Request) -> Result<(Self, Format), Problem> {
        let Parameters { labels } = request.query.read()?;
        let position = request.position(Cap::fixed(Self::MAX_SIZE.get()))?;
        let picture = Self::new(position)?.labels(labels.unwrap_or(false));
        Ok((picture, Format::Svg))
    }

    fn cost(&self) -> Cost {
        Cost::holding(self.position(), MARK_BYTES * self.position().squares_named())
    }

    async fn open(&self, _: Format, executor: &Executor) -> Result<Content, Error> {
        let picture = self.clone();
        let svg = executor.run(async move { picture.to_string() }).await;
        Ok(Content::whole(|| svg.into_bytes()))
    }
}
