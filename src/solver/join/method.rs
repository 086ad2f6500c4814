//! What a [`worker`](super::worker) asks of a way to count.

use super::lines::{Block, Lines};
use super::pieces::Extent;
use super::placer::Placer;
use super::tuning::Tuning;
use crate::solver::pace::Pacer;

/// A way to count the pairs that fit. The choice changes no sum, only how long it takes.
pub trait Method {
    /// The two quarters on the even rows of a block, for each leader of a pool.
    type EvenHalf;
    /// The two quarters on the odd rows, for one set `b`.
    type OddHalf;

    /// The largest blocks that a piece may be cut into.
    fn cut(extent: &Extent, tuning: Tuning) -> Cut;

    /// Prepares for a block of such a piece.
    fn begin(&mut self, _: &Extent) {}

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
        even: &mut Self::EvenHalf,
        odd: &Self::OddHalf,
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> u128;

    /// Takes an even half that has met all its odd halves.
    async fn retire(&mut self, _: Self::EvenHalf, _: &mut Pacer) {}
}

/// How much a worker takes on at once. This is what bounds its memory.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The most sets `c`, and the most sets `d`, in a block.
    pub c: usize,
    pub d: usize,
    /// How many leaders share an even half.
    pub pool: usize,
    /// How many even halves are kept at once.
    pub pools: usize,
}
