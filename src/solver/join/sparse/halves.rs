//! The four quarters of a block, each in the form that the sparse method needs.
//!
//! ```text
//!              emptier colour              fuller colour
//! even rows    probes, for each leader     one tree for all leaders of the pool
//! odd rows     a sieve or a tree           probes
//! ```
//!
//! Both kinds of probes have a cell for each column of the table, and the other two quarters a
//! cell for each of a leader's rows.

use super::roles::Roles;
use super::tree::{Members, Tree};
use crate::solver::join::cells::Cells;
use crate::solver::join::dense::Sieve;
use crate::solver::join::diagonals::Decoder;
use crate::solver::join::lines::{Block, Lines};
use crate::solver::join::placer::Placer;

pub struct EvenHalf {
    pub leaders: Vec<Prober>,
    pub tree: Tree,
}

pub struct OddHalf {
    pub prober: Prober,
    pub target: Target,
}

/// The probes on one set of rows.
pub struct Prober {
    pub lines: Lines,
    pub cells: Cells,
    pub decoder: Decoder,
}

/// What the emptier colour's probes are tested against.
pub enum Target {
    Sieve(Sieve),
    Tree(Tree),
}

impl EvenHalf {
    pub async fn new(
        pool: &[Lines],
        block: Block<'_>,
        roles: Roles,
        placer: &mut Placer<'_>,
    ) -> Self {
        let (rows_per_leader, _) = roles.arrange(block.c.len(), block.d.len());
        let (mut leaders, mut members) = (Vec::new(), Members::expecting(roles.pooled));
        for (index, &a) in pool.iter().enumerate() {
            leaders.push(Prober::new(a, placer.even(roles.fuller.other(), a, block).await));
            let cells = placer.even(roles.fuller, a, block).await;
            let row_start = |cell, _| (index * rows_per_leader + cell) * roles.row_len;
            members.add(&cells, row_start, placer).await;
        }
        Self { leaders, tree: Tree::new(members, placer).await }
    }
}

impl OddHalf {
    pub async fn new(b: Lines, block: Block<'_>, roles: Roles, placer: &mut Placer<'_>) -> Self {
        let prober = Prober::new(b, placer.odd(roles.fuller, b, block).await);
        let cells = placer.odd(roles.fuller.other(), b, block).await;
        let target = if roles.emptier_is_dense {
            Target::Sieve(Sieve::new(&cells, placer).await)
        } else {
            let mut members = Members::expecting(cells.placements.len());
            members.add(&cells, |cell, _| cell * roles.row_len, placer).await;
            Target::Tree(Tree::new(members, placer).await)
        };
        Self { prober, target }
    }
}

impl Prober {
    pub fn new(lines: Lines, cells: Cells) -> Self {
        Self { lines, decoder: Decoder::new(&cells), cells }
    }
}
