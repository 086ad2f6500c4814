//! The join's [schemes](Scheme). Each lays the units of a plan end to end by their estimated cost,
//! and gives a shard those that start in its stretch.

mod by_tiles;
mod by_units;
mod prices;

use super::pieces::Piece;
use super::plan::Plan;
use crate::solver::{Scheme, Shard};

pub async fn pieces(plan: &Plan, shard: Shard) -> Vec<Piece> {
    match shard.scheme {
        Scheme::Units => by_units::pieces(plan, shard),
        Scheme::Tiles | Scheme::Translates => by_tiles::pieces(plan, shard).await,
        Scheme::Subtrees => unreachable!("its shards are listed"),
    }
}
