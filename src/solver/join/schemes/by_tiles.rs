//! The schemes `quarter-join-2` and `-3`, which differ in their plan. They cut each band's sets
//! of columns into square tiles, so that a unit is one tile with one set `b`:
//!
//! ```text
//!           d →
//!     c   +----+----+----+       order: band, then tile, then b
//!     ↓   |  0 |  1 |  2 |
//!         +----+----+----+       The more shards, and the dearer a band's choices of lines,
//!         |  3 |  4 |  5 |       the smaller its tiles.
//!         +----+----+----+
//! ```
//!
//! A shard thus has many sets `b` for few sets of columns, and the even half that it must make
//! first is small beside its work.

use std::ops::Range;

use super::prices::Prices;
use crate::solver::Shard;
use crate::solver::join::lines::up_to;
use crate::solver::join::pieces::Piece;
use crate::solver::join::plan::{Band, Plan};
use crate::solver::pace::Pacer;

/// Leaders per band. More are quicker for as long as their placements stay in the cache.
const BAND: usize = 24;
const SMALL_BOARD_BAND: usize = 70;

/// Tiles are cut so that a shard has about this many units.
const UNITS_PER_SHARD: u128 = 64;

/// They are not cut for a unit below this many picoseconds, where setting up would take over.
const LEAST_UNIT: u128 = 2_000_000_000;

/// A unit whose rows slide has many windows, so it may be this many times as large.
const SLIDING_UNIT: u128 = 8;

pub async fn pieces(plan: &Plan, shard: Shard) -> Vec<Piece> {
    with_least_unit(plan, shard, LEAST_UNIT).await
}

async fn with_least_unit(plan: &Plan, shard: Shard, least_unit: u128) -> Vec<Piece> {
    let (mut bands, mut work, mut pacer) = (Vec::new(), 0, Pacer::default());
    let leaders = if plan.n <= 18 { SMALL_BOARD_BAND } else { BAND };
    for band in plan.bands(leaders).filter(|band| !plan.families[band.family].is_too_crowded) {
        let band = Tiled::new(plan, band);
        work += band.work();
        bands.push(band);
        pacer.spend(3_000).await;
    }
    let (shard_work, mut total) = (work / u128::from(shard.of), 0);
    for band in &mut bands {
        let scale = if plan.families[band.band.family].slides { SLIDING_UNIT } else { 1 };
        band.cut(scale * (shard_work / UNITS_PER_SHARD).max(least_unit), shard_work);
        total += band.cost(&band.whole(), band.units);
        pacer.spend(1_000).await;
    }

    let (stretch, mut pieces, mut start) = (shard.stretch(total), Vec::new(), 0);
    for band in &bands {
        let end = start + band.cost(&band.whole(), band.units);
        if start < stretch.end && stretch.start < end {
            for tile in band.tiles() {
                let cost = band.cost(&tile, band.units);
                if start < stretch.end && stretch.start < start + cost {
                    pieces.push(band.piece(
                        tile,
                        [stretch.start, stretch.end].map(|cut| cut.saturating_sub(start)),
                    ));
                    pacer.spend(5_000).await;
                }
                start += cost;
                pacer.spend(200).await;
            }
        }
        start = end;
    }
    pieces
}

/// Some sets `c` and `d`, and into how many tiles each of the two is cut.
struct Area {
    sets: [Range<usize>; 2],
    cuts: [usize; 2],
}

struct Tiled {
    band: Band,
    prices: Prices,
    /// For each leader, how many sets `b`, `c` and `d` go with it.
    reach: Vec<[usize; 3]>,
    units: usize,
    sets: [usize; 2],
    cuts: [usize; 2],
    /// How many units are expected to share one making of the even half.
    sharing: u128,
}

impl Tiled {
    fn new(plan: &Plan, band: Band) -> Self {
        let family = &plan.families[band.family];
        let reach = |&a| [&family.b, &family.c, &family.d].map(|sets| up_to(sets, a));
        let reach = Vec::from_iter(family.a[band.leaders.clone()].iter().map(reach));
        let [units, c, d] = reach[reach.len() - 1];
        let prices = Prices::of(family, plan.n);
        Self { band, prices, reach, units, sets: [c, d], cuts: [1, 1], sharing: units as u128 }
    }

    /// The cost of the band without any placements.
    fn work(&self) -> u128 {
        self.choices(&self.whole(), self.units) * self.prices.choice
    }

    fn cut(&mut self, unit: u128, shard_work: u128) {
        let (units, [c, d]) = (self.units as u128, self.sets.map(|sets| sets as u128));
        let tiles = self.work().div_ceil(units * unit);
        let along_c = (tiles * c / d).isqrt().clamp(1, c.min(tiles));
        let along_d = tiles.div_ceil(along_c).min(d);
        self.cuts = [along_c as usize, along_d as usize];
        // The even half is made again for each tile, and for each shard that starts inside one.
        let per_shard = shard_work * units * along_c * along_d / self.work();
        self.sharing = (units * per_shard / (units + per_shard)).max(1);
    }

    fn whole(&self) -> Area {
        Area { sets: self.sets.map(|sets| 0..sets), cuts: self.cuts }
    }

    /// The choices of lines in the first units of an area.
    fn choices(&self, area: &Area, units: usize) -> u128 {
        let within = |sets: &Range<usize>, reach: usize| (sets.start..sets.end.min(reach)).len();
        let [c_sets, d_sets] = &area.sets;
        let of_leader = |&[b, c, d]: &[usize; 3]| {
            [b.min(units), within(c_sets, c), within(d_sets, d)]
                .map(|sets| sets as u128)
                .iter()
                .product::<u128>()
        };
        self.reach.iter().map(of_leader).sum()
    }

    /// The cost of the first units of an area. Those of a band's tiles add up to that of the whole.
    fn cost(&self, area: &Area, units: usize) -> u128 {
        // Each set `c` is placed again for each cut along `d`, and the other way round.
        let placed = [0, 1].map(|axis| (area.sets[axis].len() * area.cuts[1 - axis]) as u128);
        let leaders = self.reach.len() as u128;
        let per_set = [0, 1].map(|axis| {
            self.prices.odd_half[axis] + leaders * self.prices.even_half[axis] / self.sharing
        });
        let per_unit = placed[0] * per_set[0] + placed[1] * per_set[1];
        self.choices(area, units) * self.prices.choice + units as u128 * per_unit
    }

    fn tiles(&self) -> impl Iterator<Item = Area> {
        let parts = move |axis: usize| {
            let cut = move |index| self.sets[axis] * index / self.cuts[axis];
            (0..self.cuts[axis]).map(move |index| cut(index)..cut(index + 1))
        };
        parts(0)
            .flat_map(move |c| parts(1).map(move |d| Area { sets: [c.clone(), d], cuts: [1, 1] }))
    }

    /// The units that start between two cuts, which are measured from the start of the tile.
    fn piece(&self, tile: Area, cuts: [u128; 2]) -> Piece {
        let all = Vec::from_iter(0..self.units);
        let [first, end] =
            cuts.map(|cut| all.partition_point(|&unit| self.cost(&tile, unit) < cut));
        let cost = self.cost(&tile, end) - self.cost(&tile, first);
        let (units, [c, d]) = (first..end, tile.sets);
        Piece { band: self.band.clone(), c, d, unit_cost: cost / units.len().max(1) as u128, units }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::join::{Join, Threshold, Tuning};
    use crate::solver::pace::finish;
    use crate::solver::{Backend, Grid, Progress, Scheme};

    fn shards(of: u32) -> impl Iterator<Item = Shard> {
        (0..of).map(move |index| Shard::new(Scheme::Tiles, index, of).unwrap())
    }

    /// The totals are OEIS A000170.
    #[test]
    fn small_tiles_add_up_by_either_method() {
        let sparse_from = Threshold { free_percent: 0, queens: 0, placements: 0 };
        for (n, of, total) in [(8, 7, 92), (11, 40, 2_680), (12, 300, 14_200), (13, 9, 73_712)] {
            for tuning in [Tuning::FITTED, Tuning { sparse_from, ..Tuning::FITTED }] {
                let plan = || finish(Plan::new(&Grid::empty(n)));
                let pieces = Vec::from_iter(
                    shards(of).flat_map(|shard| finish(with_least_unit(&plan(), shard, 1))),
                );
                assert!(pieces.iter().any(|piece| piece.c.start > 0 && piece.d.start > 0), "{n}");
                let mut join = Join::of_pieces(plan(), pieces, Backend::fastest(), 1);
                join.tuning = tuning;
                assert_eq!(finish(join.work(&Progress::default())), total);
            }
        }
    }

    #[test]
    fn a_hundred_thousand_shards_have_about_one_cost() {
        for n in [24, 25, 28] {
            let plan = finish(Plan::new(&Grid::empty(n)));
            let sampled = shards(100_000).skip(499).step_by(2_500).chain(shards(100_000).last());
            let cost =
                |shard: Shard| finish(pieces(&plan, shard)).iter().map(Piece::cost).sum::<u128>();
            let costs = Vec::from_iter(sampled.map(cost));
            let (least, most) = (costs.iter().min().unwrap(), costs.iter().max().unwrap());
            assert!(2 * most < 3 * least, "n = {n}: {costs:?}");
        }
    }
}
