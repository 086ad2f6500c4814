//! Placements transposed, so that one vector operation tests hundreds of them.
//!
//! Each placement gets one bit of one lane, and a lane holds placements of one cell only. The
//! first lanes are the cells themselves; a cell of more than 32 spills into lanes after those.
//!
//! ```text
//!               cell 0    cell 1    cell 2    more of cell 1
//! present       0001111   1111111   0000011   0000111
//! rising 0      0000100   0010010   0000000   0000001    <- the placements with a queen
//! rising 1      0001001   1000100   0000010   0000000       on that diagonal
//! ...
//! falling 0     0000010   0100001   0000001   0000100
//! ```
//!
//! Small cells would leave most bits unused, so they keep to the low half of each byte. Two such narrow
//! strips can then be tested at once, and one alone is quicker to count by looking up nibbles.

use crate::solver::join::cells::{Cells, Placement};
use crate::solver::join::diagonals::{Decoder, transpose};
use crate::solver::join::placer::Placer;
use crate::solver::simd::{Kernel, Line, Simd};

const LANE_BITS: usize = u32::BITS as usize;

/// A sieve is narrow if its mean cell is at most this large, so that few cells spill. Refit at
/// n = 16 to 18, as [`tuning`](crate::solver::join::tuning) describes.
const NARROW_CELL: usize = 11;

pub struct Sieve {
    /// For each strip of [`Line::LANES`] lanes: `present`, the rising, then the falling diagonals.
    lines: Vec<Line>,
    /// How many diagonals of one colour run in each direction, at most.
    diagonals: usize,
    /// The cell that each spill lane belongs to.
    pub spills: Vec<usize>,
    pub cells: usize,
    pub placements: u32,
    is_narrow: bool,
}

/// [`Line::LANES`] lanes of a sieve.
#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub present: &'a Line,
    pub rising: &'a [Line],
    pub falling: &'a [Line],
    /// Whether only the low half of each byte is used.
    pub is_narrow: bool,
}

impl Sieve {
    pub async fn new(cells: &Cells, placer: &mut Placer<'_>) -> Self {
        let (n, backend, pacer) = (placer.plan.n, placer.backend, &mut placer.scratch.pacer);
        let is_narrow = cells.placements.len() <= NARROW_CELL * cells.ends.len();
        let capacity = if is_narrow { LANE_BITS / 2 } else { LANE_BITS };
        let (mut lanes, mut spilt, mut spills) = (Vec::new(), Vec::new(), Vec::new());
        for (cell, range) in cells.ranges().enumerate() {
            let mut parts = cells.placements[range].chunks(capacity);
            lanes.push(parts.next().unwrap_or_default());
            spills.resize(spills.len() + parts.len(), cell);
            spilt.extend(parts);
        }
        lanes.append(&mut spilt);

        let strips = lanes.chunks(Line::LANES);
        let (mut lines, decoder) =
            (Vec::with_capacity(strips.len() * (1 + 2 * n)), Decoder::new(cells));
        for lanes in strips {
            backend.run(AddStrip { lanes, decoder: &decoder, is_narrow, n, lines: &mut lines });
            pacer.spend(2 * LANE_BITS * Line::LANES).await;
        }
        let placements = cells.placements.len().try_into().expect("a block has few large cells");
        Self { lines, diagonals: n, spills, cells: cells.ends.len(), placements, is_narrow }
    }

    pub fn strips(&self) -> impl ExactSizeIterator<Item = Strip<'_>> {
        self.lines.chunks_exact(1 + 2 * self.diagonals).map(|lines| {
            let (rising, falling) = lines[1..].split_at(self.diagonals);
            Strip { present: &lines[0], rising, falling, is_narrow: self.is_narrow }
        })
    }

    /// The strips that have a lane of the first so many cells, with their indexes.
    pub fn strips_with(&self, cells: usize) -> impl Iterator<Item = (usize, Strip<'_>)> {
        let spills = self.cells..self.cells + self.spills_of(cells).len();
        self.strips().enumerate().filter(move |(index, _)| {
            let lanes = index * Line::LANES..(index + 1) * Line::LANES;
            lanes.start < cells || lanes.start.max(spills.start) < lanes.end.min(spills.end)
        })
    }

    /// The owners of the spill lanes of the first so many cells.
    pub fn spills_of(&self, cells: usize) -> &[usize] {
        &self.spills[..self.spills.partition_point(|&cell| cell < cells)]
    }

    /// The cell of each lane that is in use.
    pub fn owners(&self) -> impl Iterator<Item = usize> {
        (0..self.cells).chain(self.spills.iter().copied())
    }
}

struct AddStrip<'a> {
    /// The placements of each lane.
    lanes: &'a [&'a [Placement]],
    decoder: &'a Decoder,
    is_narrow: bool,
    n: usize,
    lines: &'a mut Vec<Line>,
}

impl Kernel for AddStrip<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let mut present = Line::default();
        let [mut rising, mut falling] = [[Line::default(); LANE_BITS]; 2];
        for (lane, placements) in self.lanes.iter().enumerate() {
            let mut used = 0;
            for (index, placement) in placements.iter().enumerate() {
                let bit = (if self.is_narrow { index + index / 4 * 4 } else { index }) % LANE_BITS;
                let diagonals = self.decoder.diagonals(placement);
                (rising[bit].0[lane], falling[bit].0[lane]) = (diagonals.rising, diagonals.falling);
                used |= 1 << bit;
            }
            present.0[lane] = used;
        }
        self.lines.push(present);
        for lines in [&mut rising, &mut falling] {
            transpose(Line::lanes_mut(lines), Line::LANES);
            self.lines.extend_from_slice(&lines[..self.n]);
        }
    }
}
