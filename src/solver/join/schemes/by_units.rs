//! The scheme `quarter-join-1`, whose unit is a whole band with one set `b`.
//!
//! Its costs are those of the dense method, in tests of one placement against another. For a band:
//!
//! ```text
//! Σ over leaders and units, for each colour:   bits of the sieve × (probes + fixed work)
//! + placements made × TESTS_PER_PLACEMENT
//! ```

use crate::solver::Shard;
use crate::solver::join::lines::{Family, Lines, up_to};
use crate::solver::join::pieces::Piece;
use crate::solver::join::plan::{Plan, placements};

const BAND: usize = 24;

/// The time to make a placement, over the time to test one pair.
const TESTS_PER_PLACEMENT: u128 = 21_000;
/// The time to start and total a cell of probes against one strip, over that of one probe.
const PROBES_PER_CELL: u128 = 4;
/// The time to fill a strip's pair tables, over that of one probe.
const PROBES_PER_STRIP: u128 = 130;

pub fn pieces(plan: &Plan, shard: Shard) -> Vec<Piece> {
    let mut pieces = Vec::from_iter(plan.bands(BAND).map(|band| {
        let family = &plan.families[band.family];
        let leaders = &family.a[band.leaders.clone()];
        let last = leaders[leaders.len() - 1];
        let [units, c, d] = [&family.b, &family.c, &family.d].map(|sets| 0..up_to(sets, last));
        let cost = CellSizes::of(family, plan.n).band_cost(family, leaders);
        Piece { band, c, d, unit_cost: cost.div_ceil(units.len() as u128), units }
    }));
    let (stretch, mut start) = (shard.stretch(pieces.iter().map(Piece::cost).sum()), 0);
    for piece in &mut pieces {
        let (cost, units) = (piece.cost(), piece.units.len() as u128);
        let before = |cut: u128| cut.saturating_sub(start).div_ceil(piece.unit_cost).min(units);
        piece.units = before(stretch.start) as usize..before(stretch.end) as usize;
        start += cost;
    }
    pieces.retain(|piece| !plan.families[piece.band.family].is_too_crowded);
    pieces
}

/// The expected number of placements in a cell of each quarter.
struct CellSizes {
    light_probes: u128,
    light_sieve: u128,
    dark_probes: u128,
    dark_sieve: u128,
}

impl CellSizes {
    fn of(family: &Family, n: usize) -> Self {
        let (a, b) = (family.a[0], family.b[0]);
        let [light_probes, light_sieve, dark_probes, dark_sieve] =
            [a.light, b.light, b.dark, a.dark].map(|rows| placements(rows.count_ones(), n));
        Self { light_probes, light_sieve, dark_probes, dark_sieve }
    }

    fn band_cost(&self, family: &Family, leaders: &[Lines]) -> u128 {
        let sets = |leader: Lines| {
            [&family.b, &family.c, &family.d].map(|sets| up_to(sets, leader) as u128)
        };
        let [b, c, d] = sets(leaders[leaders.len() - 1]);
        let mut made = b * (c * self.dark_probes + d * self.light_sieve);
        let mut tested = 0;
        for [b, c, own_d] in leaders.iter().copied().map(sets) {
            made += c * self.light_probes + own_d * self.dark_sieve;
            tested += b * tests([c, self.light_probes], [d, self.light_sieve]);
            tested += b * tests([c, self.dark_probes], [own_d, self.dark_sieve]);
        }
        tested + made * TESTS_PER_PLACEMENT
    }
}

/// Each side is a number of cells and their size. The unused bits of a cell's last lane are tested
/// too, as are the unused lanes of the last strip.
fn tests([probing_cells, probes]: [u128; 2], [sieve_cells, sieved]: [u128; 2]) -> u128 {
    let bits = sieve_cells * (sieved + 20).max(32) + 256;
    bits * (probing_cells * (probes + PROBES_PER_CELL) + PROBES_PER_STRIP)
}
