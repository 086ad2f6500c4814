//! What the dense and the sparse method have in common.

use super::cells::Cells;
use super::dense::Sieve;
use super::pieces::Piece;
use super::plan::{Plan, placements};
use super::quarter::Scratch;
use super::symmetry::{Lines, up_to};
use crate::solver::pace::Pacer;
use crate::solver::simd::Backend;

/// A way to count the pairs that fit. The choice changes no sum, only how long it takes.
pub trait Method {
    /// The two quarters on the even rows of a block, for each leader of a pool.
    type EvenHalf;
    /// The two quarters on the odd rows, for one set `b`.
    type OddHalf;

    /// Prepares for a piece, and says how to cut it up.
    fn begin(&mut self, extent: Extent) -> Cut;

    async fn even_half(
        &self,
        pool: &[Lines],
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> Self::EvenHalf;

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Self::OddHalf;

    /// The weighted sum of `light · dark` over the choices of lines that these halves make.
    async fn sum(
        &mut self,
        even: &Self::EvenHalf,
        odd: &Self::OddHalf,
        block: Block<'_>,
        pacer: &mut Pacer,
    ) -> u128;
}

/// How large a piece is.
pub struct Extent {
    pub leaders: usize,
    /// The numbers of sets `c` and `d`.
    pub c: usize,
    pub d: usize,
    /// The estimated number of placements in a cell of the fullest quarter.
    pub cell_size: usize,
    /// The number of queens in each of the two light quarters.
    pub light_queens: [u32; 2],
    pub dark_queens: [u32; 2],
}

impl Extent {
    pub fn of(piece: &Piece, plan: &Plan) -> Self {
        let band = &piece.band;
        let family = &plan.families[band.family];
        let (a, b) = (family.a[0], family.b[0]);
        let sizes =
            [a.light, b.light, a.dark, b.dark].map(|rows| placements(rows.count_ones(), plan.n));
        Self {
            leaders: band.leaders.len(),
            c: piece.c.len(),
            d: piece.d.len(),
            cell_size: sizes.into_iter().fold(0, u128::max) as usize,
            light_queens: [a.light, b.light].map(u32::count_ones),
            dark_queens: [a.dark, b.dark].map(u32::count_ones),
        }
    }

    /// Light, then dark.
    pub fn queens_by_colour(&self) -> [u32; 2] {
        [self.light_queens, self.dark_queens].map(|[even, odd]| even + odd)
    }
}

/// How much a worker takes on at once. This is what bounds its memory.
pub struct Cut {
    /// The most sets `c`, and the most sets `d`, in a block.
    pub c: usize,
    pub d: usize,
    /// How many leaders share an even half.
    pub pool: usize,
    /// How many even halves are kept at once.
    pub pools: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    Light,
    Dark,
}

impl Colour {
    pub fn other(self) -> Self {
        if self == Self::Light { Self::Dark } else { Self::Light }
    }

    pub fn of(self, set: Lines) -> u32 {
        if self == Self::Light { set.light } else { set.dark }
    }
}

/// Some sets `c` and some sets `d`.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub c: &'a [Lines],
    pub d: &'a [Lines],
}

impl Block<'_> {
    /// The part of the block that may go with this leader.
    pub fn led_by(self, a: Lines) -> Self {
        Self { c: &self.c[..up_to(self.c, a)], d: &self.d[..up_to(self.d, a)] }
    }
}

/// Makes the placements of any quarter of a block.
pub struct Placer<'a> {
    pub plan: &'a Plan,
    pub backend: Backend,
    pub scratch: Scratch,
}

impl Placer<'_> {
    /// On the even rows. Light has a cell for each `c`, and dark for each `d`.
    pub async fn even(&mut self, colour: Colour, a: Lines, block: Block<'_>) -> Cells {
        self.place(0, colour, a, block.led_by(a)).await
    }

    /// On the odd rows. Light has a cell for each `d`, and dark for each `c`.
    pub async fn odd(&mut self, colour: Colour, b: Lines, block: Block<'_>) -> Cells {
        self.place(1, colour, b, block).await
    }

    pub async fn sieve(&mut self, cells: &Cells) -> Sieve {
        Sieve::new(cells, self.plan.n, self.backend, &mut self.scratch.pacer).await
    }

    async fn place(
        &mut self,
        parity: usize,
        colour: Colour,
        rows: Lines,
        block: Block<'_>,
    ) -> Cells {
        let column_parity = parity ^ usize::from(colour == Colour::Dark);
        let sets = [block.c, block.d][column_parity];
        let columns = sets.iter().map(|&set| colour.of(set)).collect();
        self.plan.quarters[parity][column_parity]
            .place(colour.of(rows), columns, &mut self.scratch)
            .await
    }
}
