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

use super::tree::{Members, Tree};
use crate::solver::join::cells::Cells;
use crate::solver::join::dense::Sieve;
use crate::solver::join::diagonals::Decoder;
use crate::solver::join::method::{Block, Colour, Placer};
use crate::solver::join::symmetry::Lines;

/// What each colour does in one piece.
#[derive(Clone, Copy)]
pub struct Roles {
    pub n: usize,
    pub lanes: usize,
    pub fuller: Colour,
    /// Whether the emptier colour has every pair tested.
    pub emptier_is_dense: bool,
    /// That of the table.
    pub row_len: usize,
}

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

impl Roles {
    /// Takes something of `c` and the same of `d`, and returns that of the table's rows and that
    /// of its columns. It also goes back.
    pub fn arrange<T>(self, c: T, d: T) -> (T, T) {
        if self.fuller == Colour::Light { (c, d) } else { (d, c) }
    }

    pub async fn even_half(
        self,
        pool: &[Lines],
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> EvenHalf {
        let (rows_per_leader, _) = self.arrange(block.c.len(), block.d.len());
        let (mut leaders, mut members) = (Vec::new(), Members::default());
        for (index, &a) in pool.iter().enumerate() {
            leaders.push(Prober::new(a, placer.even(self.fuller.other(), a, block).await));
            let cells = placer.even(self.fuller, a, block).await;
            let row_start = |cell, _| (index * rows_per_leader + cell) * self.row_len;
            members.add(&cells, row_start, self.n, &mut placer.scratch.pacer).await;
        }
        let tree = Tree::new(members, self.n, self.lanes, &mut placer.scratch.pacer).await;
        EvenHalf { leaders, tree }
    }

    pub async fn odd_half(self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> OddHalf {
        let prober = Prober::new(b, placer.odd(self.fuller, b, block).await);
        let cells = placer.odd(self.fuller.other(), b, block).await;
        let target = if self.emptier_is_dense {
            Target::Sieve(placer.sieve(&cells).await)
        } else {
            let (mut members, pacer) = (Members::default(), &mut placer.scratch.pacer);
            members.add(&cells, |cell, _| cell * self.row_len, self.n, pacer).await;
            Target::Tree(Tree::new(members, self.n, self.lanes, pacer).await)
        };
        OddHalf { prober, target }
    }
}

impl Prober {
    fn new(lines: Lines, cells: Cells) -> Self {
        Self { lines, decoder: Decoder::new(&cells), cells }
    }
}
