//! A request as it came over HTTP, which can be read on another thread.

use axum::body::Bytes;

use super::{Body, Document, Problem, Query, Request, Spec};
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

    /// About how many bytes reading it goes through. `fit` tries several sizes, and an output is
    /// tried in several styles.
    pub fn effort(&self) -> usize {
        const TRIES: usize = 8;
        let fits = self.query.0.iter().any(|(name, text)| *name == "fit" && text != "false");
        let is_tried = fits || self.spec.body == Body::Boards;
        self.length().saturating_mul(if is_tried { TRIES } else { 1 })
    }

    pub fn document(&self, Config { caps, base_path, .. }: &Config) -> Result<Document, Problem> {
        let &Self { spec, ref n, ref query, ref body, preferred } = self;
        let body = body.as_deref();
        Request { spec, n, query, body, preferred, caps, base_path, chose_seed: false.into() }
            .document()
    }
}
