//! One parameter as the reference and `--help` describe it, from the field that holds it.

use serde_json::{Value, json};
use utoipa::IntoParams;
use utoipa::openapi::path::ParameterIn;

#[derive(Clone)]
pub struct Parameter {
    pub name: &'static str,
    pub description: String,
    pub schema: Value,
}

impl Parameter {
    pub fn all_of<P: IntoParams>() -> Vec<Self> {
        let fields = P::into_params(|| Some(ParameterIn::Query)).into_iter();
        let described = fields.map(|field| Self {
            // There is one list of operations, and it lasts as long as the process.
            name: field.name.leak(),
            description: field.description.unwrap_or_default().replace('\n', " "),
            schema: without_null(json!(field.schema)),
        });
        described.collect()
    }

    pub fn is_switch(&self) -> bool {
        self.schema["type"] == "boolean"
    }

    pub fn value_name(&self) -> &'static str {
        match self.schema["type"].as_str() {
            Some("integer" | "number") => "NUMBER",
            _ if self.schema["enum"].is_array() => "WORD",
            _ => "TEXT",
        }
    }

    /// The text for `--help`. Sentences about caps and headers are left out, as commands have none.
    pub fn help(&self) -> String {
        let is_for_all =
            |sentence: &&str| !["`max_", "`Accept`"].iter().any(|word| sentence.contains(word));
        let sentences = Vec::from_iter(self.description.split_inclusive(". ").filter(is_for_all));
        let help = sentences.concat().trim().trim_end_matches('.').to_owned();
        match self.schema["enum"].as_array() {
            Some(words) => {
                format!(
                    "{help} [{}]",
                    Vec::from_iter(words.iter().filter_map(Value::as_str)).join(", ")
                )
            }
            None => help,
        }
    }
}

/// A field is an `Option` because its parameter can be left out, but the parameter is never null.
fn without_null(mut schema: Value) -> Value {
    if let Some(inner) = schema.as_object_mut().and_then(|fields| fields.shift_remove("oneOf")) {
        schema["type"] = inner[0]["type"].clone();
        schema["enum"] = inner[0]["enum"].clone();
    } else if schema["type"].is_array() {
        schema["type"] = schema["type"][0].clone();
    }
    schema
}
