//! Multiplies the fits of the two colours for each `c` and `d`, and adds up.

use std::ops::AddAssign;

use super::{Fits, MAX_BLOCK};
use crate::solver::join::lines::Lines;
use crate::solver::join::symmetry::{alike, weight};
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

    /// A sum of products counts distinct solutions, so it is at most n!. That fits 64 bits up to
    /// n = 20, and 128 bits up to n = 34.
    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> u128 {
        if self.n <= 20 { self.sum::<u64>() } else { self.sum::<u128>() }
    }
}

impl Products<'_> {
    #[inline(always)]
    fn sum<T: Copy + From<u64> + Into<u128> + AddAssign>(self) -> u128 {
        let Self { a, b, probed, sieved, fits: [one, other], .. } = self;
        let (mut sum, mut by_lane) = (0, [[T::from(0); Line::LANES]; MAX_BLOCK / Line::LANES]);
        for (cells, probed) in alike(probed, a) {
            for (strip, by_lane) in
                by_lane[..sieved.len().div_ceil(Line::LANES)].iter_mut().enumerate()
            {
                let mut sums = [T::from(0); Line::LANES];
                for cell in cells.clone() {
                    let (one, other) = (one.line(cell, strip), other.line(cell, strip));
                    for ((sum, &one), &other) in sums.iter_mut().zip(&one.0).zip(&other.0) {
                        *sum += T::from(u64::from(one) * u64::from(other));
                    }
                }
                *by_lane = sums;
            }
            for (lanes, sieved) in alike(sieved, a) {
                let mut products = T::from(0);
                by_lane.as_flattened()[lanes].iter().for_each(|&sum| products += sum);
                sum += products.into() * u128::from(weight(a, b, [probed, sieved]));
            }
        }
        sum
    }
}
