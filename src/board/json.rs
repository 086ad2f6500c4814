//! The members of a JSON object, with their values unparsed.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

type Parsed = serde_json::Result<()>;

/// Gives each name and value in order, repeated names too. Nothing may follow the object.
pub fn for_each_member<'a>(json: &'a str, each: impl FnMut(String, &'a RawValue)) -> Parsed {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    deserializer.deserialize_map(Members(each))?;
    deserializer.end()
}

struct Members<F>(F);

impl<'a, F: FnMut(String, &'a RawValue)> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            (self.0)(name, value);
        }
        Ok(())
    }
}

/// The message without serde's line and column, which count from the start of the object.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
