//! The `format` parameter of routes whose answer is one object.

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{Parameter, Problem, Request};
use crate::encode::Format;

#[derive(Deserialize, IntoParams)]
struct TextParameter {
    /// `text` is for a person at a terminal. `Accept` does not choose it.
    #[param(inline, default = "json")]
    format: Option<JsonOrText>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum JsonOrText {
    Json,
    Text,
}

pub fn with_text(own: Vec<Parameter>) -> Vec<Parameter> {
    [own, Parameter::all_of::<TextParameter>()].concat()
}

impl Request<'_> {
    /// For a route [`with_text`], whose last format is a kind of text. Clients that accept only text
    /// have always had JSON from these.
    pub(super) fn json_or_text(&self) -> Result<Format, Problem> {
        let TextParameter { format } = self.query.read()?;
        let text = self.spec.formats.last().filter(|_| format == Some(JsonOrText::Text));
        Ok(text.copied().unwrap_or(Format::Json))
    }
}
