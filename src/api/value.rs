//! Reads one parameter as the type of its field.
//!
//! `serde_urlencoded` would, but its errors name neither the parameter nor what it takes.

use serde::de::{Deserializer, IntoDeserializer, Visitor};

use super::Problem;
use crate::board::whole_number;

pub struct Value<'a> {
    pub name: &'static str,
    pub text: &'a str,
}

impl Value<'_> {
    /// Finds it among these words, in any letter case.
    fn choice(&self, words: &[&'static str]) -> Result<&'static str, Problem> {
        let found = words.iter().find(|word| word.eq_ignore_ascii_case(self.text));
        found.copied().ok_or_else(|| self.is_not(&format!("one of {}", words.join(", "))))
    }

    fn is_not(&self, expected: &str) -> Problem {
        Problem::expected(self.name, expected, self.text)
    }
}

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_borrowed_str(self.text)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_bool(matches!(self.choice(&["true", "false", "1", "0"])?, "true" | "1"))
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match whole_number(self.text).and_then(|number| number.try_into().ok()) {
            Some(number) => visitor.visit_u64(number),
            None => Err(self.is_not(&format!("a whole number from 0 to {}", u64::MAX))),
        }
    }

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let number = whole_number(self.text).ok_or_else(|| self.is_not("a whole number from 0"))?;
        visitor.visit_u128(number)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_f64(self.text.parse().map_err(|_| self.is_not("a number such as 0.5"))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_enum(self.choice(variants)?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 f32 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Problem> for Value<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Only a field of a type that [`Value`] can't read leads here, which no user can cause.
impl serde::de::Error for Problem {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        tracing::error!(%cause, "a parameter has an unreadable type");
        Self::Internal
    }
}
