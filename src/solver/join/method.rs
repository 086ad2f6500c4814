//! What the dense and the sparse method have in common, and the choice between them.

use super::plan::Band;
use super::quarter::Cells;
use super::symmetry::{Family, Lines};
use crate::solver::pace::Pacer;

/// A way to count the pairs that fit. The choice changes no sum, only how long it takes.
pub trait Method {
    /// The placements of one quarter, arranged for those of another to be tested against.
    type Sieve;

    /// Prepares for a piece, and says how to cut it up.
    fn begin(&mut self, extent: Extent) -> Cut;

    async fn sieve(&self, cells: &Cells, colour: Colour, pacer: &mut Pacer) -> Self::Sieve;

    /// The weighted sum of `light · dark` over one block, for one `a` and one `b`.
    async fn sum(&mut self, halves: Halves<'_, Self::Sieve>, pacer: &mut Pacer) -> u128;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    Light,
    Dark,
}

/// How large a piece is.
pub struct Extent {
    pub leaders: usize,
    /// The number of sets `c` or of sets `d`, whichever is greater.
    pub column_sets: usize,
    /// The estimated number of placements in a cell of the fullest quarter.
    pub cell_size: usize,
    /// The number of queens in each of the two light quarters.
    pub light_queens: [u32; 2],
    pub dark_queens: [u32; 2],
}

/// How much a worker takes on at once. This is what bounds its memory.
pub struct Cut {
    /// The most sets `c`, and the most sets `d`, in a block.
    pub block_side: usize,
    /// How many leaders have their halves kept together.
    pub leaders: usize,
}

/// Some sets `c` and some sets `d`.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub c: &'a [Lines],
    pub d: &'a [Lines],
}

/// What one set of rows gives a block: probes of one colour, and the sieve of the other.
pub struct Half<Sieve> {
    pub rows: Lines,
    /// A cell for each `c`.
    pub probes: Cells,
    /// A cell for each `d`.
    pub sieve: Sieve,
}

/// All four quarters of a block. The even half stops at the last cells that go with its leader,
/// but the odd half serves every leader, so it may have more.
pub struct Halves<'a, Sieve> {
    /// Light probes and the dark sieve, on the rows of `a`.
    pub even: &'a Half<Sieve>,
    /// Dark probes and the light sieve, on the rows of `b`.
    pub odd: &'a Half<Sieve>,
    pub block: Block<'a>,
}

/// Limits that change no sum. Tests lower them, so that a small board is treated as a large one.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The sparse method takes the bands whose fullest quarter has this many placements.
    pub sparse_from: usize,
    /// It still tests every pair of the emptier colour, if two cells can have no more than this.
    pub dense_pairs: u64,
    /// About how many placements the dense method keeps for its leaders.
    pub dense_kept: usize,
    /// The same for the sparse method.
    pub sparse_kept: usize,
    /// The most sets `c` that share a table.
    pub slice: usize,
    /// The most probes that go down a tree together.
    pub batch: usize,
    /// The most fits that a table may hold, so that no entry overflows once it is weighted.
    pub table_fits: u64,
}

impl Tuning {
    pub const FITTED: Self = Self {
        sparse_from: 10_000,
        dense_pairs: 1_000_000,
        dense_kept: 400_000,
        sparse_kept: 2_000_000,
        slice: 240,
        batch: 1 << 16,
        table_fits: (u32::MAX / super::symmetry::MAX_WEIGHT) as u64,
    };

    pub fn is_sparse(&self, family: &Family, band: &Band) -> bool {
        family.d.len() * band.cell_size >= self.sparse_from
    }
}
