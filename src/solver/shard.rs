//! The ways to divide a count into shards.
//!
//! Users keep shards, so a scheme must cut the same on every CPU and in every release: it uses only
//! integers and exactly rounded arithmetic, and a refit is a new scheme.

use std::ops::Range;

use super::grid::{Grid, ones};

/// Subtrees differ widely in size, so a shard of a listing takes this many.
const SUBTREES_PER_SHARD: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
pub enum Scheme {
    /// Only for counts that were begun with it.
    #[strum(serialize = "quarter-join-1")]
    Units,
    #[strum(serialize = "quarter-join-2")]
    Tiles,
    /// The same, but the rows of an empty board of even size slide.
    #[strum(serialize = "quarter-join-3")]
    Translates,
    /// For a position that is quicker to list than to join.
    #[strum(serialize = "subtrees-1")]
    Subtrees,
}

/// One of several parts of a count, of about equal cost. The parts add up to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub scheme: Scheme,
    index: u32,
    pub of: u32,
}

impl Shard {
    pub fn whole(scheme: Scheme) -> Self {
        Self { scheme, index: 0, of: 1 }
    }

    /// Returns `None` unless `index < of`. Shards of two schemes must never be added together.
    pub fn new(scheme: Scheme, index: u32, of: u32) -> Option<Self> {
        (index < of).then_some(Self { scheme, index, of })
    }

    /// This shard's hand, when `items` are dealt to all shards in turn.
    pub fn deal<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.skip(self.index as usize).step_by(self.of as usize)
    }

    /// This shard's part of `0..total`.
    pub fn stretch(self, total: u128) -> Range<u128> {
        let cut = |index: u32| total * u128::from(index) / u128::from(self.of);
        cut(self.index)..cut(self.index + 1)
    }

    /// This shard's parts of the backtracking tree.
    pub fn subtrees(self, grid: &Grid) -> impl Iterator<Item = Grid> {
        let first = u64::from(self.index) * SUBTREES_PER_SHARD;
        let parts = u64::from(self.of) * SUBTREES_PER_SHARD;
        (first..first + SUBTREES_PER_SHARD).filter_map(move |part| subtree(grid, part, parts))
    }
}

/// Deals the parts out to the open squares of the top row, then each square's hand to those of the
/// next row, and so on. Once the squares outnumber the parts, they are dealt to the parts instead.
fn subtree(grid: &Grid, mut part: u64, mut parts: u64) -> Option<Grid> {
    let mut grid = grid.clone();
    for row in 0..grid.n() {
        let open = ones(grid.rows()[row]);
        let squares = open.clone().count() as u64;
        if squares > parts {
            let own = open.skip(part as usize).step_by(parts as usize);
            grid.restrict(row, own.map(|column| 1 << column).sum());
            return Some(grid);
        }
        let turn = part.checked_rem(squares)?;
        grid.place(row, open.clone().nth(turn as usize)?);
        (part, parts) = (part / squares, (parts - turn).div_ceil(squares));
    }
    (part == 0).then_some(grid)
}
