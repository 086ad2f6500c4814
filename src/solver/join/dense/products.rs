//! Multiplies the fits of the two colours for each `c` and `d`, and adds up.

use super::{Fits, MAX_BLOCK};
use crate::solver::join::symmetry::{Lines, column_weight, row_weight};
use crate::solver::simd::{Kernel, Line, Simd};

pub struct Products<'a> {
    pub a: Lines,
    pub b: Lines,
    /// The sets of columns of the probes' cells, and of the sieves'.
    pub probed: &'a [Lines],
    pub sieved: &'a [Lines],
    pub fits: &'a [Fits; 2],
    pub n: usize,
}

impl Kernel for Products<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> u128 {
        let Self { a, b, probed, sieved, fits: [one, other], n } = self;
        let (mut sum, mut cell, lanes) = (0, 0, sieved.len().next_multiple_of(Line::LANES));
        for alike in probed.chunk_by(|set, &next| set.is_like(next, a)) {
            let mut doublings = [0; MAX_BLOCK];
            for (doublings, &set) in doublings.iter_mut().zip(sieved) {
                *doublings = column_weight(a, [alike[0], set]).ilog2().into();
            }
            for _ in alike {
                // Past the last set, the even half's sieve has no fits.
                sum += dot(one.of(cell), other.of(cell), &doublings[..lanes], n);
                cell += 1;
            }
        }
        sum * u128::from(row_weight(a, b))
    }
}

/// The result counts distinct solutions, so it is at most n!. That fits 64 bits up to n = 20, and
/// 128 bits up to n = 34.
#[inline(always)]
fn dot(one: &[u32], other: &[u32], doublings: &[u64], n: usize) -> u128 {
    let products = one.iter().zip(other).map(|(&one, &other)| u64::from(one) * u64::from(other));
    let products = products.zip(doublings);
    match n {
        ..=20 => products.map(|(product, by)| product << by).sum::<u64>().into(),
        _ => products.map(|(product, by)| u128::from(product) << by).sum(),
    }
}
