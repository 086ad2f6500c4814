//! Multiplies the entries of a table by the number of choices of lines that each stands for.

use std::ops::Range;

use super::roles::Roles;
use crate::solver::join::lines::{Block, Lines};
use crate::solver::join::symmetry::{MAX_WEIGHT, alike, weight};

/// For the part of a block that goes with one leader.
pub struct Weigher {
    pub rows: usize,
    pub columns: usize,
    /// For each run of rows that weigh alike, the weight of each column.
    runs: Vec<(Range<usize>, Vec<u32>)>,
}

impl Weigher {
    pub fn new([a, b]: [Lines; 2], block: Block, roles: Roles) -> Self {
        let Block { c, d } = block.led_by(a);
        let (rows, columns) = roles.arrange(c, d);
        let weights = |row| columns.iter().map(|&column| weight(a, b, [row, column])).collect();
        let runs = alike(rows, a).map(|(run, row)| (run, weights(row))).collect();
        Self { rows: rows.len(), columns: columns.len(), runs }
    }

    #[inline(always)]
    pub fn weigh(&self, row: usize, fits: &mut [u32]) {
        let (_, weights) = &self.runs[self.runs.partition_point(|(run, _)| run.end <= row)];
        let mut all_bits = 0;
        for (fits, &weight) in fits.iter_mut().zip(weights) {
            (all_bits, *fits) = (all_bits | *fits, fits.wrapping_mul(weight));
        }
        assert!(all_bits <= u32::MAX / MAX_WEIGHT, "two cells have fewer than 2^29 fits");
    }
}
