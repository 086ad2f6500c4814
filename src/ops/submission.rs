//! The fields of one object to grade.

use std::borrow::Cow;

use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

use crate::board::json::{cause, for_each_member};
use crate::board::notation::quoted;

/// Without `puzzle`, these are the puzzle, as in a line of `/puzzles`.
const POSITION_FIELDS: [&str; 4] = ["queens", "givens", "board", "blocked"];

pub struct Submission<'a> {
    pub id: Option<&'a RawValue>,
    pub n: Option<&'a RawValue>,
    /// Without one, any solution is correct.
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
    /// As opposed to a position in JSON.
    pub is_string: bool,
}

impl<'a> Submission<'a> {
    pub fn parse(object: &'a [u8]) -> Result<Self, String> {
        let object =
            str::from_utf8(object).or(Err("its encoding is not UTF-8; save it as UTF-8"))?;
        let mut fields = Fields::default();
        for_each_member(object, |name, value| fields.add(name, value))
            .map_err(|error| format!("the JSON is broken: {}", cause(&error)))?;
        if let Some(name) = fields.repeated {
            return Err(format!("{} is a duplicate field", quoted(&name)));
        }
        let puzzle = match fields.puzzle {
            Some(_) => set(fields.puzzle)
                .map(|json| Puzzle { text: Text::of(json).text, is_generated: false }),
            None => fields.own_puzzle()?,
        };
        Ok(Self {
            id: set(fields.id),
            n: set(fields.n),
            puzzle,
            answer: set(fields.answer).map(Text::of),
        })
    }
}

fn set(field: Option<&RawValue>) -> Option<&RawValue> {
    field.filter(|value| value.get() != "null")
}

#[derive(Default)]
struct Fields<'a> {
    id: Option<&'a RawValue>,
    n: Option<&'a RawValue>,
    puzzle: Option<&'a RawValue>,
    answer: Option<&'a RawValue>,
    position: [Option<&'a RawValue>; POSITION_FIELDS.len()],
    /// The name of the first other field.
    other: Option<String>,
    repeated: Option<String>,
}

impl<'a> Fields<'a> {
    fn own_puzzle(&self) -> Result<Option<Puzzle<'a>>, String> {
        let position = self.position.map(set);
        let named = POSITION_FIELDS.iter().zip(position);
        let members =
            Vec::from_iter(named.filter_map(|(name, json)| Some(format!("\"{name}\":{}", json?))));
        match &self.other {
            _ if !members.is_empty() => {
                let [queens, _, board, _] = position;
                let text = format!("{{{}}}", members.join(",")).into();
                Ok(Some(Puzzle { text, is_generated: queens.is_some() && board.is_some() }))
            }
            // It may be the puzzle under another name, and ignoring it would pass any solution.
            Some(other) => Err(format!(
                "it has {} but no `puzzle`; name the puzzle so, or add \"puzzle\":null to accept any solution",
                quoted(other)
            )),
            None => Ok(None),
        }
    }

    fn add(&mut self, name: String, value: &'a RawValue) {
        let field = match (&*name, POSITION_FIELDS.iter().position(|&field| field == name)) {
            ("id", _) => &mut self.id,
            ("n", _) => &mut self.n,
            ("puzzle", _) => &mut self.puzzle,
            ("answer", _) => &mut self.answer,
            (_, Some(index)) => &mut self.position[index],
            (_, None) => {
                self.other.get_or_insert(name);
                return;
            }
        };
        if field.replace(value).is_some() {
            self.repeated.get_or_insert(name);
        }
    }
}

impl<'a> Text<'a> {
    /// Half of a surrogate pair, as cut-off replies end in, does no harm.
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
