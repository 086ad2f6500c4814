//! The parameters of a request, in the order and the spelling in which they were given.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde::de::value::MapDeserializer;

use super::Problem;
use super::value::Value;
use crate::board::notation::quoted;

/// Clients add this to defeat caches. It means nothing here.
const CACHE_BUSTER: &str = "_";

const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b',').remove(b':');

#[derive(Default)]
pub struct Query(pub Vec<(&'static str, String)>);

impl Query {
    /// Refuses any parameter that is not `known`, and any that is given twice.
    pub fn parse(
        query: &str,
        known: impl Iterator<Item = &'static str> + Clone,
    ) -> Result<Self, Problem> {
        let mut pairs = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            match known.clone().find(|&known| known == name) {
                Some(name) if pairs.iter().any(|&(seen, _)| seen == name) => {
                    return Err(Problem::invalid(name, format!("{name} is given more than once")));
                }
                Some(name) => pairs.push((name, value.into_owned())),
                None if name == CACHE_BUSTER => {}
                None => {
                    let takes = Vec::from_iter(known).join(", ");
                    let takes = if takes.is_empty() { "none" } else { &takes };
                    let detail =
                        format!("unknown parameter {}; this route takes {takes}", quoted(&name));
                    return Err(Problem::invalid(&name, detail));
                }
            }
        }
        Ok(Self(pairs))
    }

    /// The parameters that `P` has fields for.
    pub fn read<'a, P: Deserialize<'a>>(&'a self) -> Result<P, Problem> {
        let values = self.0.iter().map(|(name, text)| (*name, Value { name, text: text.trim() }));
        P::deserialize(MapDeserializer::new(values))
    }

    /// As `name=value&` for each parameter but those `dropped`.
    pub fn encoded_without(&self, dropped: &[&str]) -> String {
        let kept = self.0.iter().filter(|(name, _)| !dropped.contains(name));
        kept.map(|(name, value)| format!("{name}={}&", utf8_percent_encode(value, ESCAPED_IN_URL)))
            .collect()
    }
}
