//! Answers as bytes, for routes and commands alike.

mod boards;
mod format;
mod items;
mod page;
mod text;

pub use boards::BoardWriter;
pub use format::{BoardStyle, Format};
pub use items::{JsonWriter, Writer};
pub use page::{MAX_CHUNK, MIN_CHUNK, Page, Paging, chunk_after};
use serde::Serialize;
pub use text::Text;

pub enum Content {
    /// The answer is known, and this function writes it.
    Whole(Box<dyn FnOnce() -> Vec<u8> + Send>),
    /// The answer is computed as it is read.
    Paged(Box<dyn Page>),
}

impl Content {
    pub fn whole(write: impl FnOnce() -> Vec<u8> + Send + 'static) -> Self {
        Self::Whole(Box::new(write))
    }

    pub fn json(answer: impl Serialize + Send + 'static) -> Self {
        Self::whole(move || to_json(&answer))
    }
}

impl Format {
    /// An answer as one JSON object, or as text if that is the format.
    pub fn object_or_text(self, answer: impl Serialize + Text + Send + 'static) -> Content {
        Content::whole(move || self.written(answer))
    }

    pub fn written(self, answer: impl Serialize + Text) -> Vec<u8> {
        if self == Self::Json { to_json(&answer) } else { answer.text().into() }
    }
}

fn to_json(answer: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(answer).expect("answers have only string keys")
}

/// What comes before the first of the `items` of a page, in a format that has an envelope.
/// `fields` is an object.
pub fn head(fields: serde_json::Value, items: &str) -> String {
    let object = fields.to_string();
    let comma = if object == "{}" { "" } else { "," };
    format!("{}{comma}\"{items}\":[", &object[..object.len() - 1])
}
