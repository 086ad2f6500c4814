//! Deals the units of a shard out to threads.

use std::collections::VecDeque;
use std::ops::Range;

use super::plan::{Band, Plan, placements};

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

/// How large a piece is.
pub struct Extent {
    pub leaders: usize,
    /// The numbers of sets `c` and `d`.
    pub c: usize,
    pub d: usize,
    /// The estimated number of placements in a cell of the fullest quarter.
    pub cell_size: usize,
    /// The number of queens in each of the two light quarters.
    pub light_queens: [u32; 2],
    pub dark_queens: [u32; 2],
}

impl Extent {
    pub fn of(piece: &Piece, plan: &Plan) -> Self {
        let band = &piece.band;
        let family = &plan.families[band.family];
        let (a, b) = (family.a[0], family.b[0]);
        let sizes =
            [a.light, b.light, a.dark, b.dark].map(|rows| placements(rows.count_ones(), plan.n));
        Self {
            leaders: band.leaders.len(),
            c: piece.c.len(),
            d: piece.d.len(),
            cell_size: sizes.into_iter().fold(0, u128::max) as usize,
            light_queens: [a.light, b.light].map(u32::count_ones),
            dark_queens: [a.dark, b.dark].map(u32::count_ones),
        }
    }

    /// Light, then dark.
    pub fn queens_by_colour(&self) -> [u32; 2] {
        [self.light_queens, self.dark_queens].map(|[even, odd]| even + odd)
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
