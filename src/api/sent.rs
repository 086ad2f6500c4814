//! A request as it came over HTTP, which can be read on another thread.

use axum::body::Bytes;

use super::{Document, Problem, Query, Request, Spec};
use crate::config::Config;
use crate::encode::Format;

pub struct Sent {
    pub spec: &'static Spec,
    pub n: String,
    pub query: Query,
    pub body: Option<Bytes>,
    pub preferred: Format,
}

impl Sent {
    /// The bytes of text in the query and the body.
    pub fn length(&self) -> usize {
        let in_query: usize = self.query.0.iter().map(|(_, text)| text.len()).sum();
        in_query + self.body.as_ref().map_or(0, Bytes::len)
    }

    /// How many bytes reading it goes through.
    pub fn effort(&self) -> usize {
        self.length().saturating_mul(self.query.readings())
    }

    pub fn document(&self, Config { caps, base_path, .. }: &Config) -> Result<Document, Problem> {
        let &Self { spec, ref n, ref query, ref body, preferred } = self;
        let body = body.as_deref();
        Request { spec, n, query, body, preferred, caps, base_path, chose_seed: false.into() }
            .document()
    }
}
