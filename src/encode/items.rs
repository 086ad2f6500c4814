//! Writes the items of a page.

use std::marker::PhantomData;

use serde::Serialize;

use super::format::{BoardStyle, Format, Punctuation};

pub trait Writer: Send + Sync + 'static {
    type Item: ?Sized;

    fn write(&self, item: &Self::Item, is_first: bool, out: &mut Vec<u8>);
}

pub struct JsonWriter<T>(Punctuation, PhantomData<fn(&T)>);

impl<T> JsonWriter<T> {
    pub fn new(format: Format) -> Self {
        Self(format.punctuation(BoardStyle::Columns), PhantomData)
    }
}

impl<T: Serialize + 'static> Writer for JsonWriter<T> {
    type Item = T;

    fn write(&self, item: &T, is_first: bool, out: &mut Vec<u8>) {
        if !is_first {
            out.extend_from_slice(self.0.between_items.as_bytes());
        }
        serde_json::to_writer(&mut *out, item).expect("a vector takes any write");
        out.extend_from_slice(self.0.after_item.as_bytes());
    }
}
