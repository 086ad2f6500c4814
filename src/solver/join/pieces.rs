//! Deals the units of a plan out to shards, and those of one shard to threads.

use std::collections::VecDeque;
use std::ops::Range;

use super::plan::Band;

/// One of several parts of a count, of about equal cost. The parts add up to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    of: u32,
}

impl Shard {
    /// Names the way that work is divided. Shards of two schemes must never be added together.
    pub const SCHEME: &str = "quarter-join-1";

    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// Returns `None` unless `index < of`.
    pub fn new(index: u32, of: u32) -> Option<Self> {
        (index < of).then_some(Self { index, of })
    }

    /// This shard's hand, when `items` are dealt to all shards in turn.
    pub fn deal<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.skip(self.index as usize).step_by(self.of as usize)
    }
}

/// Consecutive units of one band.
pub struct Piece {
    pub band: usize,
    pub units: Range<usize>,
    pub unit_cost: u128,
}

impl Piece {
    pub fn cost(&self) -> u128 {
        self.units.len() as u128 * self.unit_cost
    }
}

/// The work of one shard that no thread has taken yet.
pub struct Pieces {
    left: VecDeque<Piece>,
    cost_left: u128,
    threads: usize,
}

impl Pieces {
    /// Lays all units end to end by cost, and keeps those that start in the shard's stretch.
    pub fn new(bands: &[Band], shard: Shard, threads: usize) -> Self {
        let total: u128 = bands.iter().map(|band| band.units as u128 * band.unit_cost).sum();
        let [from, to] =
            [0, 1].map(|end| total * (u128::from(shard.index) + end) / u128::from(shard.of));
        let mut left = VecDeque::new();
        let mut start = 0;
        for (band, &Band { units, unit_cost, .. }) in bands.iter().enumerate() {
            let before =
                |cut: u128| cut.saturating_sub(start).div_ceil(unit_cost).min(units as u128);
            left.push_back(Piece {
                band,
                units: before(from) as usize..before(to) as usize,
                unit_cost,
            });
            start += units as u128 * unit_cost;
        }
        left.retain(|piece| !piece.units.is_empty());
        Self { cost_left: left.iter().map(Piece::cost).sum(), left, threads }
    }

    pub fn cost(&self) -> u128 {
        self.cost_left
    }

    /// Every piece pays to set up its band, so pieces start large. They shrink with the work that
    /// is left, so that the threads end together.
    pub fn take(&mut self) -> Option<Piece> {
        let mut piece = self.left.pop_front()?;
        let share = self.cost_left / (2 * self.threads as u128 - 1);
        let units = (share / piece.unit_cost).max(8);
        if units < piece.units.len() as u128 {
            let cut = piece.units.start + units as usize;
            self.left.push_front(Piece { units: cut..piece.units.end, ..piece });
            piece.units.end = cut;
        }
        self.cost_left -= piece.cost();
        Some(piece)
    }
}
