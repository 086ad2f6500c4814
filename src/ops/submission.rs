//! The fields of one object to grade.

use std::borrow::Cow;

use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

use crate::board::json::{cause, for_each_member};
use crate::board::notation::quoted;

/// Without `puzzle`, the last four are the puzzle, as in a line of `/puzzles`.
const FIELDS: [&str; 8] = ["id", "n", "puzzle", "answer", "queens", "givens", "board", "blocked"];

pub struct Submission<'a> {
    pub id: Option<&'a RawValue>,
    pub n: Option<&'a RawValue>,
    /// Without a puzzle, any solution is correct.
    pub puzzle: Option<Puzzle<'a>>,
    pub answer: Option<Text<'a>>,
}

pub struct Puzzle<'a> {
    pub text: Cow<'a, str>,
    /// The object has both `queens` and `board`, as a line of `/puzzles` does.
    pub is_generated: bool,
}

pub struct Text<'a> {
    pub text: Cow<'a, str>,
    /// The text came from a JSON string, and is not a position written in JSON.
    pub is_string: bool,
}

impl<'a> Submission<'a> {
    pub fn parse(object: &'a [u8]) -> Result<Self, String> {
        let object =
            str::from_utf8(object).or(Err("its encoding is not UTF-8; save it as UTF-8"))?;
        let mut values = [None; FIELDS.len()];
        let mut unknown = None;
        let mut repeated = None;
        let add = |name: String, value| match FIELDS.iter().position(|&field| field == name) {
            Some(index) if values[index].is_none() => values[index] = Some(value),
            Some(_) => _ = repeated.get_or_insert(name),
            None => _ = unknown.get_or_insert(name),
        };
        for_each_member(object, add)
            .map_err(|error| format!("the JSON is broken: {}", cause(&error)))?;
        if let Some(name) = repeated {
            return Err(format!("{} is a duplicate field", quoted(&name)));
        }
        let [_, _, puzzle_or_null, ..] = values;
        let [id, n, puzzle, answer, position @ ..] =
            values.map(|value| value.filter(|value| value.get() != "null"));
        let puzzle = match (puzzle_or_null, unknown) {
            (Some(_), _) => {
                puzzle.map(|json| Puzzle { text: Text::of(json).text, is_generated: false })
            }
            _ if position.iter().any(Option::is_some) => Some(Puzzle::of_fields(position)),
            // It may be the puzzle under another name, and ignoring it would pass any solution.
            (None, Some(name)) => {
                return Err(format!(
                    "it has {} but no `puzzle`; name the puzzle so, or add \"puzzle\":null to accept any solution",
                    quoted(&name)
                ));
            }
            (None, None) => None,
        };
        Ok(Self { id, n, puzzle, answer: answer.map(Text::of) })
    }
}

impl Puzzle<'_> {
    fn of_fields(position @ [queens, _, board, _]: [Option<&RawValue>; 4]) -> Self {
        let named = FIELDS[4..].iter().zip(position);
        let members = named.filter_map(|(name, json)| Some(format!("\"{name}\":{}", json?)));
        let text = format!("{{{}}}", Vec::from_iter(members).join(",")).into();
        Self { text, is_generated: queens.is_some() && board.is_some() }
    }
}

impl<'a> Text<'a> {
    /// A reply that was cut off may end in half of a surrogate pair, so strings are read lossily.
    fn of(value: &'a RawValue) -> Self {
        struct Lossy;
        impl Visitor<'_> for Lossy {
            type Value = String;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
                // The strict check is the faster one.
                Ok(str::from_utf8(bytes)
                    .map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
                    .into_owned())
            }
        }
        let string = value.get().starts_with('"').then(|| value.deserialize_bytes(Lossy).ok());
        match string.flatten() {
            Some(text) => Self { text: text.into(), is_string: true },
            None => Self { text: value.get().into(), is_string: false },
        }
    }
}
