//! The word that names a fit, and what takes it.
//!
//! ```text
//!            31       24 23       16 15                    0
//!           +-----------+-----------------------------------+
//! a probe   |   cell    |                key                |
//!           +-----------+-----------+-----------------------+
//! a hit     |   cell    |   probe   |    lanes with fits    |
//!           +-----------+-----------+--------+-------+------+
//! a fit     |   cell    |   probe   |   0    |  bit  | lane |
//!           +-----------+-----------+--------+-------+------+
//!                                             `-- member --'
//! ```
//!
//! `cell` counts from the start of the slice, `probe` from that of the run, and `member` from that
//! of the leaf.

use super::batch::Batch;
use super::key::KEY_BITS;
use crate::solver::simd::Simd;

pub const CELL: u32 = u32::MAX << KEY_BITS;
pub const PROBE_SHIFT: u32 = 16;
/// The cell and the probe.
pub const ORIGIN: u32 = u32::MAX << PROBE_SHIFT;

#[inline(always)]
pub fn cell(fit: u32) -> u32 {
    fit >> KEY_BITS
}

#[inline(always)]
pub fn probe(fit: u32) -> usize {
    ((fit >> PROBE_SHIFT) as u8).into()
}

/// The label of a fit's member, among those of its leaf.
#[inline(always)]
pub fn label<S: Simd>(fit: u32, labels: &[u32]) -> u32 {
    labels[..32 * S::LANES][fit as usize % (32 * S::LANES)]
}

/// Where some fits were found.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// What the tree was told to call each member of the leaf.
    pub labels: &'a [u32],
    pub batch: &'a Batch,
    pub run_start: usize,
}

pub trait Sink {
    /// If not, fits may wait for those of later runs.
    const NEEDS_PROBES: bool = false;

    /// Must be `#[inline(always)]`, as it is part of a kernel.
    fn take<S: Simd>(&mut self, fits: &[u32], source: Source);
}
