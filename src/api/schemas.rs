//! The JSON schemas of answers, and of the two types that are written as plain numbers.

use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Type};
use utoipa::openapi::{KnownFormat, RefOr, Schema, SchemaFormat};
use utoipa::{PartialSchema, ToSchema};

use crate::board::{Size, Square};

/// What an operation answers with.
pub struct Answer {
    pub name: String,
    pub description: &'static str,
    /// Its schema and those that it refers to, by name.
    pub schemas: Vec<(String, RefOr<Schema>)>,
}

impl Answer {
    pub fn of<T: ToSchema>(description: &'static str) -> Self {
        let name = T::name().into_owned();
        let mut schemas = vec![(name.clone(), T::schema())];
        T::schemas(&mut schemas);
        Self { name, description, schemas }
    }

    /// An answer that is never JSON.
    pub fn without_schema(name: &str, description: &'static str) -> Self {
        Self { name: name.to_owned(), description, schemas: Vec::new() }
    }
}

fn integer_from(least: u32) -> ObjectBuilder {
    let format = SchemaFormat::KnownFormat(KnownFormat::Int32);
    ObjectBuilder::new().schema_type(Type::Integer).format(Some(format)).minimum(Some(least))
}

impl ToSchema for Size {}

impl PartialSchema for Size {
    fn schema() -> RefOr<Schema> {
        integer_from(1).into()
    }
}

impl ToSchema for Square {}

impl PartialSchema for Square {
    fn schema() -> RefOr<Schema> {
        let pair = ArrayBuilder::new().items(integer_from(0)).min_items(Some(2)).max_items(Some(2));
        pair.description(Some("A row and a column.")).into()
    }
}
