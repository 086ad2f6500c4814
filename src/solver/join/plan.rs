//! The choices of lines that a count must visit, in bands of known cost.
//!
//! The order and the costs decide what each shard holds. A change to either needs a new
//! [`Shard::SCHEME`](super::Shard::SCHEME).

use std::ops::Range;

use super::quarter::{Quarter, of_parity};
use super::symmetry::{Family, Lines, up_to};
use crate::solver::grid::Grid;
use crate::solver::pace::pause;

/// Leaders per band. The placements that depend on `b` are made once for all of them.
const BAND: usize = 24;

pub struct Plan {
    pub n: usize,
    /// By row parity, then column parity.
    pub quarters: [[Quarter; 2]; 2],
    pub families: Vec<Family>,
    pub bands: Vec<Band>,
}

/// Some consecutive leaders of one family, with all that goes with them.
pub struct Band {
    pub family: usize,
    pub leaders: Range<usize>,
    /// How many sets `b` go with the last leader. Work is divided between them.
    pub units: usize,
    /// The estimated cost of each unit. Never zero.
    pub unit_cost: u128,
    /// The estimated number of placements in a cell of the fuller colour.
    pub cell_size: usize,
}

impl Plan {
    pub async fn new(grid: &Grid) -> Self {
        let n = grid.n();
        let (grid, free) = grid.settled();
        let quarters = [0, 1].map(|row| [0, 1].map(|column| Quarter::new(&grid, row, column)));
        let mut plan = Self { n, quarters, families: Vec::new(), bands: Vec::new() };
        if grid.is_dead() {
            return plan;
        }
        let lines = by_parity(free);
        for light in shares(lines) {
            let [a, b, c, d] = [0, 1, 2, 3].map(|kind| subsets(lines[kind], light[kind]));
            let family = Family { a, b, c, d };
            let symmetric = grid.is_empty() && n > 1;
            if let Some(family) = if symmetric { family.reduce(n) } else { Some(family) } {
                plan.add(family);
            }
            pause().await;
        }
        plan
    }

    fn add(&mut self, family: Family) {
        let (a, b) = (family.a[0], family.b[0]);
        let [light_probes, light_sieve, dark_probes, dark_sieve] =
            [a.light, b.light, b.dark, a.dark].map(|rows| cell_size(rows.count_ones(), self.n));
        let lanes = |placements: usize| (placements + 20).max(32);
        let cell_cost =
            (light_probes + 6) * lanes(light_sieve) + (dark_probes + 6) * lanes(dark_sieve);
        for (index, leaders) in family.a.chunks(BAND).enumerate() {
            let last = leaders[leaders.len() - 1];
            let units = up_to(&family.b, last);
            let rows = leaders.iter().map(|&a| up_to(&family.b, a) * up_to(&family.c, a));
            let cells = rows.sum::<usize>().div_ceil(units) * (up_to(&family.d, last) + 8);
            self.bands.push(Band {
                family: self.families.len(),
                leaders: index * BAND..index * BAND + leaders.len(),
                units,
                unit_cost: cells as u128 * cell_cost as u128,
                cell_size: light_probes.max(dark_probes),
            });
        }
        self.families.push(family);
    }
}

/// How many choices of lines a count of `grid` would visit without symmetry.
pub fn line_choices(grid: &Grid) -> f64 {
    let lines = by_parity(grid.settled().1);
    let binomial =
        |n: u32, k: u32| (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product::<f64>();
    let choices = |light: [u32; 4]| -> f64 {
        lines.iter().zip(light).map(|(lines, light)| binomial(lines.count_ones(), light)).product()
    };
    shares(lines).into_iter().map(choices).sum()
}

/// Free rows and columns as even rows, odd rows, even columns and odd columns.
fn by_parity([rows, columns]: [u64; 2]) -> [u32; 4] {
    [of_parity(rows, 0), of_parity(rows, 1), of_parity(columns, 0), of_parity(columns, 1)]
}

/// How many lines of each kind can be light. Each quarter needs as many rows as columns, so the
/// first number fixes the rest. Even shares come first, as their cells are the smallest.
fn shares(lines: [u32; 4]) -> Vec<[u32; 4]> {
    let [even_rows, odd_rows, even_columns, odd_columns] = lines.map(u32::count_ones);
    let mut shares: Vec<[u32; 4]> = (0..=even_rows.min(even_columns))
        .filter_map(|even| {
            let odd = odd_rows.checked_sub(even_columns - even)?;
            (odd + even_rows - even == odd_columns).then_some([even, odd, even, odd])
        })
        .collect();
    shares.sort_by_key(|share| (2 * (share[0] + share[1])).abs_diff(even_rows + odd_rows));
    shares
}

/// The subsets of `lines` with `size` members, in increasing order.
fn subsets(lines: u32, size: u32) -> Vec<Lines> {
    let next = |&set: &u32| (set != lines).then(|| set.wrapping_sub(lines) & lines);
    let sets = std::iter::successors(Some(0), next).filter(|set| set.count_ones() == size);
    sets.map(|set| Lines::new(set, lines ^ set)).collect()
}

/// Estimates the placements in a cell: the permutations in which no two queens share a diagonal,
/// as if each pair did so independently.
fn cell_size(queens: u32, n: usize) -> usize {
    let apart = 1.0 - 2.85 / n.max(4) as f64;
    let placed =
        (0..queens).map(|earlier| (0..earlier).fold(f64::from(earlier + 1), |p, _| p * apart));
    placed.product::<f64>() as usize + 1
}
