//! The figures that decide how a count is computed. None of them changes any shard's sum.
//!
//! To refit one, change it alone, and compare the CPU time of the same shards before and after,
//! in turns. Take them from all over the run, as the first are unlike the last:
//!
//! ```sh
//! for shard in 50 200 400 600 800; do
//!     time nqueens count 22 --threads 1 --shards 1000 --shard $shard --out "$(mktemp -d)"
//! done
//! ```
//!
//! Each field says at which n it matters. The values were fitted with AVX2 and 512 KiB of L2 cache.

use super::method::Extent;
use super::symmetry::MAX_WEIGHT;
use crate::solver::simd::Line;

/// Tests lower these, so that a small board is treated as a large one.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The pieces that the sparse method takes.
    pub sparse_from: Threshold,
    /// The sparse method tests every pair of the emptier colour if two cells can have no more pairs
    /// than this. Refit at n = 25 for 6! · 6!, and at n = 27 for 6! · 7!.
    pub dense_pairs: u64,
    /// About how many placements the dense method keeps for its leaders. It bounds the memory of a
    /// count, and a tally takes twice as much.
    pub dense_kept: usize,
    /// The same for the sparse method.
    pub sparse_kept: usize,
    /// About how many placements share a tree where fits are rare. Refit at n = 22 to 24.
    pub pooled: usize,
    /// The most columns of the table. More miss the cache, and with fewer each leaf fills its pair
    /// tables for fewer probes. Refit on the first shards of n = 23.
    pub slice: usize,
    /// The most probes that go down a tree together. It bounds the time between pauses.
    pub batch: usize,
    /// The most fits that one leader may put in the table, so that no weighted entry overflows.
    pub table_fits: u64,
    /// The bits that a lane may use to add up a probe's share of the solutions.
    pub share_bits: u32,
}

/// A piece must reach all of these.
#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    /// Smaller boards are counted many at a time, so they keep to the dense method's memory.
    pub n: usize,
    /// The queens still to place, out of 100 on the board. With fewer, most cells are nearly empty
    /// and the table costs more than the tests it saves. Refit on positions of n = 22 to 26.
    pub free_percent: usize,
    /// The queens of the fuller colour, which decide how rarely a pair fits. Refit on the first
    /// shards of n = 20, which have 10, and of n = 21, which have 11.
    pub queens: u32,
    /// The estimated placements of the fullest quarter. Refit on positions with 18 to 20 free rows.
    pub placements: usize,
}

impl Tuning {
    pub const FITTED: Self = Self {
        sparse_from: Threshold { n: 19, free_percent: 80, queens: 11, placements: 2_000 },
        dense_pairs: 1_000_000,
        dense_kept: 400_000,
        sparse_kept: 2_000_000,
        pooled: 1_000_000,
        slice: 144,
        batch: 1 << 16,
        table_fits: (u32::MAX / MAX_WEIGHT) as u64,
        share_bits: u32::BITS,
    };

    /// The figures for vectors of this many lanes.
    pub fn for_lanes(lanes: usize) -> Self {
        let mut tuning = Self::FITTED;
        // Narrow vectors make the forks slow. For AVX-512 this is a margin, not a measurement: its
        // population count should help the dense method more than anything helps the sparse one.
        tuning.sparse_from.queens += match lanes {
            8 => 0,
            Line::LANES => 2,
            _ => 1,
        };
        tuning
    }

    pub fn is_sparse(&self, n: usize, extent: &Extent) -> bool {
        let Threshold { n: least_n, free_percent, queens, placements } = self.sparse_from;
        let [light, dark] = extent.queens_by_colour();
        n >= least_n
            && 100 * (light + dark) as usize >= free_percent * n
            && light.max(dark) >= queens
            && extent.c.max(extent.d) * extent.cell_size >= placements
    }
}
