//! The pieces that a shard is made of, and how large each is.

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
#[derive(Clone, Copy)]
pub struct Extent {
    pub leaders: usize,
    /// The most rotations that a leader has. It is 1 unless the family slides.
    pub rotations: usize,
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
            rotations: if family.slides { plan.n / 2 } else { 1 },
            c: piece.c.len(),
            d: piece.d.len(),
            cell_size: sizes.into_iter().fold(0, u128::max) as usize,
            light_queens: [a.light, b.light].map(u32::count_ones),
            dark_queens: [a.dark, b.dark].map(u32::count_ones),
        }
    }

    /// The part of the piece that a block with so many leaders, sets `c` and sets `d` is.
    pub fn fraction(&self, [leaders, c, d]: [usize; 3]) -> f64 {
        (leaders * c * d) as f64 / (self.leaders * self.c * self.d) as f64
    }

    /// Light, then dark.
    pub fn queens_by_colour(&self) -> [u32; 2] {
        [self.light_queens, self.dark_queens].map(|[even, odd]| even + odd)
    }
}
