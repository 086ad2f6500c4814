//! What a user sent, whether as a URL and a body or as a command line and a file.

use std::cell::Cell;

use axum::body::Bytes;

use super::caps::Cap;
use super::{Body, Document, POSITION_LISTS, Problem, Query, Spec};
use crate::board::{Position, Size, listed};
use crate::config::Caps;
use crate::encode::{Format, Paging};

/// JavaScript reads every integer below this exactly.
const SAFE_SEEDS: u64 = 1 << 53;

/// Proxies limit the size of response headers, so a longer query is shortened for the `Link`
/// header.
const LONG_QUERY: usize = 1 << 10;

pub struct Request {
    pub spec: &'static Spec,
    pub n: String,
    pub query: Query,
    pub body: Option<Bytes>,
    /// The format to use unless a parameter names one.
    pub preferred: Format,
    pub caps: Caps,
    pub base_path: String,
    /// Set when a seed is chosen at random, so that such an answer is never cached as repeatable.
    pub chose_seed: Cell<bool>,
}

impl Request {
    /// A request with no body and no base path, in the operation's default format.
    pub fn new(spec: &'static Spec, n: String, query: Query, caps: Caps) -> Self {
        let (preferred, base_path) = (spec.formats[0], String::new());
        Self { spec, n, query, body: None, preferred, caps, base_path, chose_seed: false.into() }
    }

    pub fn document(&self) -> Result<Document, Problem> {
        (self.spec.read)(self)
    }

    /// The bytes of text in the query and the body.
    pub fn length(&self) -> usize {
        let in_query: usize = self.query.0.iter().map(|(_, text)| text.len()).sum();
        in_query + self.body().len()
    }

    /// About how many bytes the reader will go through. `fit` has it try several sizes, and a
    /// program's output is tried in several styles.
    pub fn effort(&self) -> usize {
        const TRIES: usize = 8;
        let fits = self.query.0.iter().any(|(name, text)| *name == "fit" && text != "false");
        let is_tried = fits || self.spec.body == Body::Boards;
        self.length().saturating_mul(if is_tried { TRIES } else { 1 })
    }

    pub(super) fn body(&self) -> &[u8] {
        self.body.as_deref().unwrap_or_default()
    }

    pub(super) fn format(&self, named: Option<Format>) -> Format {
        named.unwrap_or(self.preferred)
    }

    pub(super) fn size(&self, cap: Cap) -> Result<Size, Problem> {
        let n = cap.read("n", self.n.trim())?;
        Ok(Size::new(n as u32).expect("capped numbers start at 1"))
    }

    pub(super) fn limit(&self, given: Option<String>) -> Result<Option<usize>, Problem> {
        given.map(|text| self.caps.on_limit().read("limit", &text)).transpose()
    }

    /// The `limit` that was given, or else the default, which is lowered to the cap if need be.
    pub(super) fn limit_or(&self, given: Option<String>, default: usize) -> Result<usize, Problem> {
        Ok(self.limit(given)?.unwrap_or(default.min(self.caps.max_limit)))
    }

    pub(super) fn seed_or_random(&self, given: Option<u64>) -> u64 {
        self.chose_seed.set(given.is_none());
        given.unwrap_or_else(|| fastrand::u64(..SAFE_SEEDS))
    }

    /// Each page's URL repeats this request, except for the parameters that say where a page
    /// starts.
    pub(super) fn paging(&self, position: &Position, limit: Option<usize>) -> Paging {
        Paging { limit, url: self.url_without(position, &["after", "offset"]) }
    }

    /// This request's path and query without some parameters, ready for one more `name=value`.
    pub(super) fn url_without(&self, position: &Position, dropped: &[&str]) -> String {
        let mut query = self.query.encoded_without(dropped);
        if query.len() > LONG_QUERY {
            query = self.shortest_query(position).encoded_without(dropped);
        }
        format!("{}/{}/{}?{query}", self.base_path, self.spec.name, position.size())
    }

    /// The same query with no padding, and no square named twice.
    fn shortest_query(&self, position: &Position) -> Query {
        let is_in_query = self.body().is_empty();
        let lists = [("queens", position.queens()), ("blocked", position.blocked())]
            .into_iter()
            .filter(|(_, squares)| is_in_query && !squares.is_empty())
            .map(|(name, squares)| (name, listed(squares)));
        // The new lists count from 0.
        let is_replaced = |name| {
            POSITION_LISTS.contains(name) || (is_in_query && ["base", "givens"].contains(name))
        };
        let others =
            (self.query.0.iter().filter(|(name, _)| !is_replaced(name))).map(|(name, text)| {
                match text.trim().parse::<u128>() {
                    Ok(number) if *name != "cells" => (*name, number.to_string()),
                    _ => (*name, text.trim().to_owned()),
                }
            });
        Query(others.chain(lists).collect())
    }
}
