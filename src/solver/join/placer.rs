//! Finds the lines of each quarter of a block, and has its placements made.

use super::cells::Cells;
use super::lines::{Block, Colour, Lines};
use super::plan::Plan;
use super::quarter::Scratch;
use crate::solver::simd::Backend;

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
