//! What each colour does in one piece, and how the piece is cut up for that.

use super::table::Table;
use crate::solver::join::lines::Colour;
use crate::solver::join::method::Cut;
use crate::solver::join::pieces::Extent;
use crate::solver::join::tuning::Tuning;

#[derive(Clone, Copy, Default)]
pub struct Roles {
    pub fuller: Colour,
    /// Whether the emptier colour has every pair tested.
    pub emptier_is_dense: bool,
    /// That of the table.
    pub row_len: usize,
    /// The estimated placements in a pool's tree.
    pub pooled: usize,
}

impl Roles {
    /// For blocks with at most `side` sets `c` and as many sets `d`.
    pub fn of(extent: &Extent, tuning: Tuning, side: usize) -> (Self, Cut) {
        let Tuning { dense_pairs, table_fits, sparse_kept, .. } = tuning;
        let [light, dark] = [extent.light_queens, extent.dark_queens].map(most_pairs);
        let mut roles = Self {
            fuller: if light > dark { Colour::Light } else { Colour::Dark },
            emptier_is_dense: light.min(dark) <= dense_pairs.min(table_fits),
            ..Self::default()
        };

        let cells_in = |placements: usize| placements.div_ceil(extent.cell_size).max(1);
        let pooled = Self::most_rows(extent, tuning);
        let (rows, columns) = roles.arrange(extent.c, extent.d);
        let rows = even_part(rows, side.min(pooled).min(cells_in(sparse_kept)));
        let columns = even_part(columns, side.min(cells_in(sparse_kept / 2)));
        let pool = even_part(extent.leaders, pooled / rows);
        roles.row_len = Table::row_len(columns.min(tuning.slice));
        // On a crowded board the estimate of one cell can be far too high.
        roles.pooled = (pool * rows * extent.cell_size).min(tuning.pooled);
        let (c, d) = roles.arrange(rows, columns);
        (roles, Cut { c, d, pool, pools: (cells_in(sparse_kept) / (pool * rows)).max(1) })
    }

    /// The most cells in a tree, each of which has a row of the table. A larger tree skips more
    /// tests, but its table is slower to look up. The more queens one colour has than the other, the
    /// rarer its fits, and so the less that matters.
    pub fn most_rows(extent: &Extent, tuning: Tuning) -> usize {
        let [light, dark] = extent.queens_by_colour();
        let quickest = tuning.table_rows * (2 + light.abs_diff(dark) as usize) / 2;
        quickest.min(tuning.pooled.div_ceil(extent.cell_size))
    }

    /// Takes something of `c` and the same of `d`, and returns that of the table's rows and that
    /// of its columns. It also goes back.
    pub fn arrange<T>(self, c: T, d: T) -> (T, T) {
        if self.fuller == Colour::Light { (c, d) } else { (d, c) }
    }
}

/// The most pairs that two cells with these numbers of queens can have.
fn most_pairs(queens: [u32; 2]) -> u64 {
    queens.into_iter().flat_map(|queens| 1..=u64::from(queens)).fold(1, u64::saturating_mul)
}

/// The length that cuts `len` evenly into the fewest parts of at most `most`.
pub fn even_part(len: usize, most: usize) -> usize {
    len.div_ceil(len.div_ceil(most))
}
