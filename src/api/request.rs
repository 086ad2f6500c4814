//! What a user sent, whether as a URL and a body or as a command line and a file.

use std::cell::Cell;

use super::caps::Cap;
use super::{Document, POSITION_LISTS, Problem, Query, Spec};
use crate::board::{Position, Size, listed};
use crate::config::Caps;
use crate::encode::{Format, Paging};

/// JavaScript reads every integer below this exactly.
const SAFE_SEEDS: u64 = 1 << 53;

/// Proxies limit the head of a response, so a longer query is not repeated as it was spelt.
const LONG_QUERY: usize = 1 << 10;

pub struct Request<'a> {
    pub spec: &'static Spec,
    pub n: &'a str,
    pub query: &'a Query,
    pub body: Option<&'a [u8]>,
    /// The format to use unless a parameter names one.
    pub preferred: Format,
    pub caps: &'a Caps,
    pub base_path: &'a str,
    /// Set where the only randomness comes in, so that no random answer can pass for a repeatable one.
    pub chose_seed: Cell<bool>,
}

impl Request<'_> {
    pub fn document(&self) -> Result<Document, Problem> {
        (self.spec.read)(self)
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

    /// The cap lowers the default too.
    pub(super) fn limit_or(&self, given: Option<String>, default: usize) -> Result<usize, Problem> {
        Ok(self.limit(given)?.unwrap_or(default.min(self.caps.max_limit)))
    }

    pub(super) fn seed_or_random(&self, given: Option<u64>) -> u64 {
        self.chose_seed.set(given.is_none());
        given.unwrap_or_else(|| fastrand::u64(..SAFE_SEEDS))
    }

    /// Pages whose URLs repeat this request, but for the parameters that say where one starts.
    pub(super) fn paging(&self, position: &Position, limit: Option<usize>) -> Paging {
        Paging { limit, url: self.url_without(position, &["after", "offset"]) }
    }

    /// This request's path and query without some parameters, ready for one more `name=value`.
    pub(super) fn url_without(&self, position: &Position, dropped: &[&str]) -> String {
        let mut query = self.query.encoded_without(dropped);
        if query.len() > LONG_QUERY {
            query = self.shortest_query(position).encoded_without(dropped);
        }
        [self.base_path, "/", self.spec.name, "/", &position.size().to_string(), "?", &query]
            .concat()
    }

    /// The same query with no padding, and no square named twice.
    fn shortest_query(&self, position: &Position) -> Query {
        let is_in_query = self.body.is_none_or(<[u8]>::is_empty);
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
