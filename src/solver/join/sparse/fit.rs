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
use super::tree::Leaf;
use crate::solver::simd::Simd;

pub const CELL: u32 = u32::MAX << KEY_BITS;
pub const PROBE_SHIFT: u32 = 16;
/// The cell and the probe.
pub const ORIGIN: u32 = u32::MAX << PROBE_SHIFT;

#[inline(always)]
pub fn probe(fit: u32) -> usize {
    ((fit >> PROBE_SHIFT) as u8).into()
}

#[inline(always)]
pub fn member<S: Simd>(fit: u32) -> usize {
    fit as usize % (32 * S::LANES)
}

/// A fit's entry in the table, if each member's label is where its row starts.
#[inline(always)]
pub fn entry<S: Simd>(fit: u32, leaf: Leaf) -> usize {
    (leaf.labels[..32 * S::LANES][member::<S>(fit)] + (fit >> KEY_BITS)) as usize
}

/// Its methods must be `#[inline(always)]`, as they are part of a kernel.
pub trait Sink {
    /// Whether all fits of a run must come before its end. Otherwise they may wait for later ones.
    const GOES_BY_RUNS: bool = false;

    fn take<S: Simd>(&mut self, fits: &[u32], leaf: Leaf);

    /// The run began with this probe of the batch.
    #[inline(always)]
    fn end_run(&mut self, _hits: &[u32], _: &Batch, _start: usize) {}
}
