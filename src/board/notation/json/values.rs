//! Walks JSON values without building a tree, so that neither deep nesting nor a million items
//! can cost more than the squares they name.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::board::PositionError;
use crate::board::PositionErrorKind::Malformed;
use crate::board::notation::quoted;

pub(super) fn string(value: &str) -> Option<Cow<'_, str>> {
    let content = value.strip_prefix('"')?.strip_suffix('"')?;
    match content.contains('\\') {
        true => serde_json::from_str(value).ok().map(Cow::Owned),
        false => Some(Cow::Borrowed(content)),
    }
}

/// The value that `text` starts with, and what follows it.
pub(super) fn split_value(text: &str) -> Result<(&str, &str), serde_json::Error> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let value = values.next().unwrap_or_else(|| Err(de::Error::custom("there is no value")))?;
    Ok((value.get(), &text[values.byte_offset()..]))
}

/// Visits the items of an array until one fails, and puts that item's path before the cause.
pub(super) fn for_each_item<'a>(
    array: &'a str,
    path: &str,
    mut visit: impl FnMut(&'a str) -> Result<(), PositionError>,
) -> Result<(), PositionError> {
    if !array.starts_with('[') {
        return Err(Malformed.because(format!("{path}: expected an array, not {}", quoted(array))));
    }
    let mut index = 0;
    walk(array, |_, item| {
        index += 1;
        visit(item).map_err(|cause| cause.at(format!("{path}[{}]", index - 1)))
    })
}

/// Visits each field of an object with its name, or each item of an array, until one fails.
pub(super) fn walk<'a>(
    json: &'a str,
    mut visit: impl FnMut(&str, &'a str) -> Result<(), PositionError>,
) -> Result<(), PositionError> {
    let mut failure = None;
    let walker = Walker(|name: &str, value| {
        failure = visit(name, value).err();
        failure.is_none()
    });
    let outcome = serde_json::Deserializer::from_str(json).deserialize_any(walker);
    outcome.map_err(|error| failure.unwrap_or_else(|| unreadable(error)))
}

pub(super) fn unreadable(error: serde_json::Error) -> PositionError {
    Malformed.because(format!("the JSON is not a position: {error}"))
}

/// Hands each value to a function that says whether to go on.
struct Walker<F>(F);

impl<'a, F: FnMut(&str, &'a str) -> bool> Visitor<'a> for Walker<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0("", item.get()).then_some(()).ok_or_else(|| de::Error::custom("stopped"))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut fields: A) -> Result<(), A::Error> {
        while let Some((name, value)) = fields.next_entry::<String, &RawValue>()? {
            self.0(&name, value.get()).then_some(()).ok_or_else(|| de::Error::custom("stopped"))?;
        }
        Ok(())
    }
}
