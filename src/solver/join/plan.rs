//! The choices of lines that a count must visit.
//!
//! The [`schemes`](super::schemes) and seeded samples rest on this order, so it must not change.

use std::ops::Range;

use super::lines::{Block, Family, Lines};
use super::necklaces;
use super::quarter::{Quarter, of_parity};
use super::spread::is_too_crowded;
use super::symmetry::reduce;
use crate::board::Symmetry;
use crate::solver::grid::Grid;
use crate::solver::pace::pause;

pub struct Plan {
    pub n: usize,
    /// For each row, the column of its queen if that is given or forced.
    pub given: Vec<Option<u8>>,
    /// One choice of lines stands for its images under these.
    pub symmetries: Vec<Symmetry>,
    /// By row parity, then column parity.
    pub quarters: [[Quarter; 2]; 2],
    pub families: Vec<Family>,
}

/// Some consecutive leaders of one family. The placements that depend on `b` are made once for all
/// of them.
#[derive(Clone)]
pub struct Band {
    pub family: usize,
    pub leaders: Range<usize>,
}

impl Plan {
    /// With all the symmetries of the position.
    pub async fn new(grid: &Grid) -> Self {
        Self::with_symmetries(grid, grid.settled().0.symmetries()).await
    }

    pub async fn with_symmetries(grid: &Grid, symmetries: Vec<Symmetry>) -> Self {
        let (n, (grid, free)) = (grid.n(), grid.settled());
        let quarters = [0, 1].map(|row| [0, 1].map(|column| Quarter::new(&grid, row, column)));
        let given = |&open: &u64| open.is_power_of_two().then(|| open.trailing_zeros() as u8);
        let (lines, mut families) = (by_parity(free), Vec::new());
        for light in if grid.is_dead() { Vec::new() } else { shares(lines) } {
            let lists = [0, 1, 2, 3].map(|kind| subsets(lines[kind], light[kind]));
            if let Some(lists) = reduce(lists, &symmetries, n).await {
                let (is_too_crowded, [a, b, c, d]) = (is_too_crowded(&lists, n), lists);
                families.push(Family { a, b, c, d, is_too_crowded, slides: false });
            }
            pause().await;
        }
        Self { n, given: grid.rows().iter().map(given).collect(), symmetries, quarters, families }
    }

    /// Lets the rows slide in the families where that pays. The board must be empty.
    pub async fn slide(&mut self) {
        for family in &mut self.families {
            if let Some(sliding) = necklaces::sliding(family, self.n) {
                *family = sliding;
            }
            pause().await;
        }
    }

    /// Cuts each family's leaders into bands of at most this many. A leader that slides is a band
    /// by itself, with its rotations.
    pub fn bands(&self, most: usize) -> impl Iterator<Item = Band> {
        self.families.iter().enumerate().flat_map(move |(family, Family { a, slides, .. })| {
            let most = if *slides { 1 } else { most };
            let starts = (0..a.len()).step_by(most);
            starts.map(move |start| Band { family, leaders: start..a.len().min(start + most) })
        })
    }

    /// The sets `a` and `b` with these light rows, and the sets of columns that go with them.
    pub fn choices_with(&self, [a, b]: [u32; 2]) -> (Lines, Lines, Block<'_>) {
        let find = |sets: &[Lines], light| sets.iter().copied().find(|set| set.light == light);
        let mut choices = self.families.iter().filter_map(|family| {
            let (a, b) = (find(&family.a, a)?, find(&family.b, b)?);
            Some((a, b, Block { c: &family.c, d: &family.d }.led_by(a)))
        });
        choices.next().expect("the rows come from this plan")
    }
}

/// How many choices of lines a count of `grid` would visit without symmetry.
pub fn line_choices(grid: &Grid) -> u128 {
    let lines = by_parity(grid.settled().1);
    let binomial =
        |n: u32, k: u32| (0..k).fold(1, |ways, i| ways * u128::from(n - i) / u128::from(i + 1));
    let choices = |light: [u32; 4]| -> u128 {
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

/// The subsets of `lines` with `size` members.
fn subsets(lines: u32, size: u32) -> Vec<Lines> {
    let next = |&set: &u32| (set != lines).then(|| set.wrapping_sub(lines) & lines);
    let sets = std::iter::successors(Some(0), next).filter(|set| set.count_ones() == size);
    sets.map(|light| Lines { light, dark: lines ^ light, rank: 0, weight: 1 }).collect()
}

/// The permutations in which no two queens share a diagonal, as if each pair did so independently.
/// Two squares of one colour do so with a chance near 8 / 3n. The 2.85 was fitted to the mean size of
/// the cells that [`Quarter::place`] returns, and the schemes now fix it.
pub fn placements(queens: u32, n: usize) -> u128 {
    let apart = 1.0 - 2.85 / n.max(4) as f64;
    let choices =
        |earlier: u32| (0..earlier).fold(f64::from(earlier + 1), |choices, _| choices * apart);
    (0..queens).map(choices).product::<f64>() as u128 + 1
}
