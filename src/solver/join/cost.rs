//! Estimates the work in a band, in tests of one placement against another.
//!
//! Shards are cut by these figures, so they must be the same on every CPU: only integers and
//! exactly rounded arithmetic are used. They describe the dense method, and are part of
//! [`Shard::SCHEME`](super::Shard::SCHEME), so a refit needs a new scheme.
//!
//! For a band, the estimate is
//!
//! ```text
//! Σ over leaders and units, for each colour:   bits of the sieve × (probes + fixed work)
//! + placements made × TESTS_PER_PLACEMENT
//! ```
//!
//! To refit, change one constant and run `cargo bench --bench count -- --sizes 19 --shards 64`.
//! The best value brings the slowest shard nearest to the mean.

use super::symmetry::{Family, Lines, up_to};

/// The time to make a placement, over the time to test one pair.
const TESTS_PER_PLACEMENT: u128 = 21_000;
/// The time to start and total a cell of probes against one strip, over that of one probe.
const PROBES_PER_CELL: u128 = 4;
/// The time to fill a strip's pair tables, over that of one probe.
const PROBES_PER_STRIP: u128 = 130;

/// The expected number of placements in a cell of each quarter.
pub struct CellSizes {
    light_probes: u128,
    light_sieve: u128,
    dark_probes: u128,
    dark_sieve: u128,
}

impl CellSizes {
    pub fn of(family: &Family, n: usize) -> Self {
        let (a, b) = (family.a[0], family.b[0]);
        let [light_probes, light_sieve, dark_probes, dark_sieve] =
            [a.light, b.light, b.dark, a.dark].map(|rows| placements(rows.count_ones(), n));
        Self { light_probes, light_sieve, dark_probes, dark_sieve }
    }

    pub fn largest(&self) -> usize {
        self.light_probes.max(self.light_sieve).max(self.dark_probes).max(self.dark_sieve) as usize
    }

    pub fn band_cost(&self, family: &Family, leaders: &[Lines]) -> u128 {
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

/// The permutations in which no two queens share a diagonal, as if each pair did so independently.
/// Two squares of one colour do so with a chance near 8 / 3n. To refit the 2.85, compare the result
/// with the mean size of the cells that [`Quarter::place`](super::quarter::Quarter::place) returns.
fn placements(queens: u32, n: usize) -> u128 {
    let apart = 1.0 - 2.85 / n.max(4) as f64;
    let choices =
        |earlier: u32| (0..earlier).fold(f64::from(earlier + 1), |choices, _| choices * apart);
    (0..queens).map(choices).product::<f64>() as u128 + 1
}
