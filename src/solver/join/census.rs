//! Numbers the solutions without visiting them, so that a random number is a random solution.
//!
//! The order is by the set `a` as a number, then `b` as a number, then `c` and `d` in the order of
//! their family, then the light fit, then the dark one. Fits go by the placement on the even rows
//! and then the other, each in lexicographic order. A choice of lines that stands for several has
//! its solutions that many times over. Seeded samples depend on all of this, and on nothing that
//! [`tuning`](super::tuning) sets.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::{Cells, MAX_SIDE};
use super::dense::{Dense, Fits, Half, Sieve};
use super::lines::{Block, Colour, Lines};
use super::method::{Cut, Method};
use super::pieces::Extent;
use super::placer::Placer;
use super::symmetry::{alike, weight};
use super::tuning::Tuning;
use crate::solver::pace::Pacer;

/// The light rows: the sets `a` and `b`.
pub type RowSets = [u32; 2];

/// The weighted solutions of each choice of rows that has any.
pub type Census = BTreeMap<RowSets, u128>;

/// How many sets `c` are gone through at a time. It bounds memory, and changes no number.
const SETS_AT_ONCE: usize = 64;

/// The dense method, keeping its sums apart.
pub struct Surveying {
    pub dense: Dense,
    pub census: Census,
}

impl Method for Surveying {
    type EvenHalf = Half;
    type OddHalf = Half;

    fn cut(extent: &Extent, tuning: Tuning) -> Cut {
        Dense::cut(extent, tuning)
    }

    fn begin(&mut self, extent: &Extent) {
        self.dense.begin(extent);
    }

    async fn even_half(&self, pool: &[Lines], block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        self.dense.even_half(pool, block, placer).await
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Half {
        self.dense.odd_half(b, block, placer).await
    }

    async fn sum(
        &mut self,
        even: &mut Half,
        odd: &Half,
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> u128 {
        let sum = self.dense.sum(even, odd, block, placer).await;
        if sum > 0 {
            *self.census.entry([even.rows.light, odd.rows.light]).or_default() += sum;
        }
        sum
    }
}

/// Finds solutions by their number.
pub struct Finder<'a> {
    placer: Placer<'a>,
    light: Fits,
    dark: Fits,
}

impl<'a> Finder<'a> {
    pub(super) fn new(placer: Placer<'a>) -> Self {
        Self { placer, light: Fits::default(), dark: Fits::default() }
    }

    /// The solutions with these rising numbers, which count from the first one on `rows`.
    pub async fn find(&mut self, rows: RowSets, numbers: &[u128]) -> Vec<Vec<u8>> {
        let Self { placer, light, dark } = self;
        let (a, b, all) = placer.plan.choices_with(rows);
        let light_sieve = Sieve::new(&placer.odd(Colour::Light, b, all).await, placer).await;
        let dark_sieve = Sieve::new(&placer.even(Colour::Dark, a, all).await, placer).await;
        let runs = Vec::from_iter(alike(all.d, a));
        let (mut boards, mut passed) = (Vec::new(), 0);
        for c in all.c.chunks(SETS_AT_ONCE) {
            if boards.len() == numbers.len() {
                break;
            }
            let (block, sets) = (Block { c, ..all }, [c.len(), all.d.len()]);
            let light_probes = placer.even(Colour::Light, a, block).await;
            let dark_probes = placer.odd(Colour::Dark, b, block).await;
            let (backend, pacer) = (placer.backend, &mut placer.scratch.pacer);
            light.count(backend, &light_probes, &light_sieve, sets, pacer).await;
            dark.count(backend, &dark_probes, &dark_sieve, sets, pacer).await;
            let mut wanted = Vec::new();
            for (cell, &c) in c.iter().enumerate() {
                pacer.spend(2 * all.d.len()).await;
                let fits = |sets: Range<usize>| {
                    light.of(cell)[sets.clone()].iter().zip(&dark.of(cell)[sets])
                };
                let weighed = |(sets, d): &(Range<usize>, Lines)| {
                    let products = fits(sets.clone())
                        .map(|(&light, &dark)| u128::from(u64::from(light) * u64::from(dark)));
                    products.sum::<u128>() * u128::from(weight(a, b, [c, *d]))
                };
                // Most sets `c` have none of the numbers.
                let after = passed + runs.iter().map(weighed).sum::<u128>();
                if numbers.get(boards.len() + wanted.len()).is_none_or(|&number| number >= after) {
                    passed = after;
                    continue;
                }
                for ((&light, &dark), &d) in fits(0..all.d.len()).zip(all.d) {
                    let (start, once) = (passed, u128::from(u64::from(light) * u64::from(dark)));
                    passed += once * u128::from(weight(a, b, [c, d]));
                    while let Some(&number) = numbers.get(boards.len() + wanted.len())
                        && number < passed
                    {
                        let number = (number - start) % once;
                        let fits = [number / u128::from(dark), number % u128::from(dark)];
                        wanted.push((c, d, fits.map(|fit| fit as usize)));
                    }
                }
            }
            for (c, d, fits) in wanted {
                boards.push(build([a, b, c, d], fits, placer).await);
            }
        }
        boards
    }
}

/// The solution on these lines that has the light and the dark fit with these numbers.
async fn build([a, b, c, d]: [Lines; 4], fits: [usize; 2], placer: &mut Placer<'_>) -> Vec<u8> {
    let mut board = Vec::from_iter(placer.plan.given.iter().map(|column| column.unwrap_or(0)));
    let block = Block { c: &[c], d: &[d] };
    for (colour, fit) in [Colour::Light, Colour::Dark].into_iter().zip(fits) {
        let cells = [placer.even(colour, a, block).await, placer.odd(colour, b, block).await];
        let [even, odd] = cells.each_ref().map(in_order);
        let pair = nth_fit(&even, &odd, fit, &mut placer.scratch.pacer).await;
        for (cell, Placed { squares, .. }) in cells.iter().zip(pair) {
            for (depth, row) in cell.rows.iter().enumerate() {
                board[row.row] = row.column((squares >> shift_of(depth)) as usize % MAX_SIDE) as u8;
            }
        }
    }
    board
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    /// Four bits each, from the top.
    squares: u64,
    diagonals: u64,
}

fn shift_of(depth: usize) -> usize {
    4 * (MAX_SIDE - 1 - depth)
}

fn in_order(cell: &Cells) -> Vec<Placed> {
    let mut placed = Vec::from_iter(cell.placements.iter().map(|placement| {
        let mut placed = Placed { squares: 0, diagonals: 0 };
        for (depth, (row, square)) in cell.queens(placement).enumerate() {
            placed.squares |= (square as u64) << shift_of(depth);
            placed.diagonals |= row.diagonals() << square;
        }
        placed
    }));
    placed.sort_unstable();
    placed
}

async fn nth_fit(
    even: &[Placed],
    odd: &[Placed],
    mut nth: usize,
    pacer: &mut Pacer,
) -> [Placed; 2] {
    for &first in even {
        let mut fits = odd.iter().filter(|second| first.diagonals & second.diagonals == 0);
        match nth.checked_sub(fits.clone().count()) {
            Some(later) => nth = later,
            None => return [first, *fits.nth(nth).expect("they were just counted")],
        }
        pacer.spend(odd.len()).await;
    }
    unreachable!("the dense method counted the same fits")
}
