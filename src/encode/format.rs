//! The output formats, and all that differs between them.

use serde::Deserialize;
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Ndjson,
    Text,
    // Pictures come in no other format, so no parameter names this one.
    #[serde(skip)]
    Svg,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum BoardStyle {
    #[default]
    Rows,
    Columns,
}

/// What a format puts around the items of a page, and around the parts of a board.
pub struct Punctuation {
    pub between_items: &'static str,
    pub after_item: &'static str,
    pub around_board: [&'static str; 2],
    pub around_row: &'static str,
    pub between_rows: char,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Ndjson => "application/x-ndjson",
            Self::Text => "text/plain; charset=utf-8",
            Self::Svg => "image/svg+xml",
        }
    }

    /// The names by which `Accept` may ask for it, the usual one first.
    pub fn media_types(self) -> &'static [&'static str] {
        match self {
            Self::Json => &["application/json"],
            Self::Ndjson => &["application/x-ndjson", "application/ndjson"],
            Self::Text => &["text/plain"],
            Self::Svg => &["image/svg+xml"],
        }
    }

    /// Whether the items of a page stand in an object, which has a place for the next page's URL.
    pub fn has_envelope(self) -> bool {
        self == Self::Json
    }

    pub(super) fn punctuation(self, style: BoardStyle) -> Punctuation {
        let line = Punctuation {
            between_items: "",
            after_item: "\n",
            around_board: ["[", "]"],
            around_row: "\"",
            between_rows: ',',
        };
        let bare = Punctuation { around_board: ["", ""], around_row: "", ..line };
        match (self, style) {
            (Self::Json, _) => Punctuation { between_items: ",", after_item: "", ..line },
            (Self::Ndjson | Self::Svg, _) => line,
            (Self::Text, BoardStyle::Columns) => bare,
            (Self::Text, BoardStyle::Rows) => {
                Punctuation { between_items: "\n", between_rows: '\n', ..bare }
            }
        }
    }
}
