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
//! Each field says at which n it matters. The values were fitted on Zen 5, which has 1 MiB of L2
//! cache, with each of its back ends. Where the machine is noisy, run the two builds at once on one
//! core (`taskset`), so that both meet the same neighbours.

use super::pieces::Extent;
use super::symmetry::MAX_WEIGHT;
use crate::solver::simd::Backend;

/// A service counts many boards of up to this size at once, so each keeps to a few megabytes.
const SMALL_BOARD: usize = 18;

/// Tests lower these, so that a small board is treated as a large one.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The pieces that the sparse method takes.
    pub sparse_from: Threshold,
    /// The sparse method tests every pair of the emptier colour if two cells can have no more pairs
    /// than this. Refit at n = 27 for 6! · 7!, and at n = 28 for 7! · 7!.
    pub dense_pairs: u64,
    /// About how many placements the dense method keeps for its leaders. It bounds its memory.
    pub dense_kept: usize,
    /// The same for the sparse method.
    pub sparse_kept: usize,
    /// The most placements that share a tree. More would be quicker from n = 24, but take memory.
    pub pooled: usize,
    /// The most rows of the table, where the colours have as many queens as each other. More miss
    /// the cache, and fewer make a smaller tree. Refit on the first shards of n = 23 and 25.
    pub table_rows: usize,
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
        sparse_from: Threshold { free_percent: 80, queens: 11, placements: 2_000 },
        dense_pairs: 4_000_000,
        dense_kept: 400_000,
        sparse_kept: 2_000_000,
        pooled: 4_000_000,
        table_rows: 1_000,
        slice: 144,
        batch: 1 << 18,
        table_fits: (u32::MAX / MAX_WEIGHT) as u64,
        share_bits: u32::BITS,
    };

    pub fn new(n: usize, backend: Backend) -> Self {
        let mut tuning = Self::FITTED;
        if n <= SMALL_BOARD {
            (tuning.sparse_kept, tuning.pooled) = (100_000, 100_000);
        }
        // Every fork and every fit of the sparse method turns lanes into a mask.
        if !backend.has_lane_masks() {
            tuning.sparse_from.queens += 1;
        }
        // That instruction is most of the dense method's work.
        if backend.has_population_count() {
            tuning.dense_pairs = 30_000_000;
        }
        tuning
    }

    pub fn is_sparse(&self, n: usize, extent: &Extent) -> bool {
        let Threshold { free_percent, queens, placements } = self.sparse_from;
        let [light, dark] = extent.queens_by_colour();
        100 * (light + dark) as usize >= free_percent * n
            && light.max(dark) >= queens
            && extent.c.max(extent.d) * extent.cell_size >= placements
    }
}
