//! Deals the units of a shard out to threads.

use std::collections::VecDeque;
use std::ops::Range;

use super::plan::Band;

/// Consecutive units of one band, for some of its sets of columns.
#[derive(Clone)]
pub struct Piece {
    pub band: Band,
    pub c: Range<usize>,
    pub d: Range<usize>,
    /// Its sets `b`.
    pub units: Range<usize>,
    /// Their mean estimated cost. Not zero if there are any.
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
    pub fn new(mut pieces: Vec<Piece>, threads: usize) -> Self {
        pieces.retain(|piece| !piece.units.is_empty());
        Self { cost_left: pieces.iter().map(Piece::cost).sum(), left: pieces.into(), threads }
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
            self.left.push_front(Piece { units: cut..piece.units.end, ..piece.clone() });
            piece.units.end = cut;
        }
        self.cost_left -= piece.cost();
        Some(piece)
    }
}
