//! The `format` parameter of routes whose answer is one object.

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{Parameter, Problem, Request};
use crate::encode::Format;

#[derive(Deserialize, IntoParams)]
struct TextParameter {
    /// `text` is for a person at a terminal. Only this parameter chooses it, and `Accept` does not.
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

impl Request {
    /// For a route [`with_text`]. As documented, `Accept` has no say here.
    pub(super) fn json_or_text(&self) -> Result<Format, Problem> {
        let TextParameter { format } = self.query.read()?;
        Ok(if format == Some(JsonOrText::Text) { Format::Text } else { Format::Json })
    }
}
