//! The ways to divide a count into shards.
//!
//! A scheme lays the units of a plan end to end by their estimated cost, and gives each shard those
//! that start in its stretch. Users keep shards, so a scheme must cut the same on every CPU and in
//! every release: it uses only integers and exactly rounded arithmetic, and a refit is a new scheme.

mod by_tiles;
mod by_units;
mod prices;

use std::ops::Range;

use super::pieces::Piece;
use super::plan::Plan;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
pub enum Scheme {
    /// Only for counts that were begun with it.
    #[strum(serialize = "quarter-join-1")]
    ByUnits,
    #[default]
    #[strum(serialize = "quarter-join-2")]
    ByTiles,
}

/// One of several parts of a count, of about equal cost. The parts add up to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    scheme: Scheme,
    index: u32,
    of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { scheme: Scheme::ByTiles, index: 0, of: 1 };

    /// Returns `None` unless `index < of`. Shards of two schemes must never be added together.
    pub fn new(scheme: Scheme, index: u32, of: u32) -> Option<Self> {
        (index < of).then_some(Self { scheme, index, of })
    }

    /// This shard's hand, when `items` are dealt to all shards in turn.
    pub fn deal<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.skip(self.index as usize).step_by(self.of as usize)
    }

    pub(super) async fn pieces(self, plan: &Plan) -> Vec<Piece> {
        match self.scheme {
            Scheme::ByUnits => by_units::pieces(plan, self),
            Scheme::ByTiles => by_tiles::pieces(plan, self).await,
        }
    }

    fn stretch(self, total: u128) -> Range<u128> {
        let cut = |index: u32| total * u128::from(index) / u128::from(self.of);
        cut(self.index)..cut(self.index + 1)
    }
}
