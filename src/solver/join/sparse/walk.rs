//! Takes probes through a tree, a batch at a time.

use std::ops::Range;

use super::batch::{Avoiding, Batch};
use super::key::{KEY_BITS, Keys};
use super::leaf::{Buffers, FindFits};
use super::table::Sink;
use super::tree::{Step, Tree};
use crate::solver::join::quarter::Cells;
use crate::solver::pace::Pacer;
use crate::solver::simd::Backend;

/// Consecutive probes from one slice.
pub struct Probes<'a> {
    cells: &'a Cells,
    keys: &'a Keys,
    first_cell: usize,
    /// Indexes into the placements of `cells`.
    pub range: Range<usize>,
}

impl<'a> Probes<'a> {
    pub fn new(cells: &'a Cells, keys: &'a Keys, slice: Range<usize>) -> Self {
        let range = cells.start(slice.start)..cells.start(slice.end);
        Self { cells, keys, first_cell: slice.start, range }
    }

    pub fn halved(self) -> [Self; 2] {
        let Range { start, end } = self.range;
        let middle = start.midpoint(end);
        [start..middle, middle..end].map(|range| Self { range, ..self })
    }
}

/// Takes probes through trees.
pub struct Walker {
    backend: Backend,
    batch_size: usize,
    /// By depth. No path forks twice on one key bit.
    batches: Vec<Batch>,
    marks: Vec<u64>,
    buffers: Box<Buffers>,
}

impl Walker {
    pub fn new(backend: Backend, batch_size: usize) -> Self {
        let batches = (0..=KEY_BITS).map(|_| Batch::default()).collect();
        Self { backend, batch_size, batches, marks: Vec::new(), buffers: Buffers::new() }
    }

    /// Reports every fit to `sink`, and returns how many there were.
    pub async fn walk(
        &mut self,
        probes: &Probes<'_>,
        tree: &Tree,
        sink: &mut impl Sink,
        pacer: &mut Pacer,
    ) -> u64 {
        let Probes { cells, keys, first_cell, ref range } = *probes;
        let batches = range.len().div_ceil(self.batch_size);
        let start = |batch: usize| range.start + range.len() * batch / batches;
        let mut fits = 0;
        for batch in 0..batches {
            self.batches[0].fill(cells, keys, first_cell, start(batch)..start(batch + 1));
            pacer.spend(3 * self.batches[0].len).await;
            for &step in &tree.steps {
                let work = match step {
                    Step::Fork { depth, key_bit } => self.fork(depth.into(), key_bit),
                    Step::Leaf { depth, index } => {
                        let batch = &self.batches[usize::from(depth)];
                        if batch.len == 0 {
                            continue;
                        }
                        let (leaf, buffers) = (tree.leaf(index as usize), &mut *self.buffers);
                        let found = self.backend.run(FindFits {
                            probes: cells,
                            batch,
                            leaf,
                            buffers,
                            sink,
                        });
                        fits += found as u64;
                        300 + 2 * (batch.len + found)
                    }
                };
                pacer.spend(work).await;
            }
        }
        fits
    }

    /// Returns the work done, for the pacer.
    fn fork(&mut self, depth: usize, key_bit: u8) -> usize {
        let (above, below) = self.batches.split_at_mut(depth + 1);
        let (from, to) = (&above[depth], &mut below[0]);
        self.backend.run(Avoiding { key_bit, from, to, marks: &mut self.marks });
        10 + from.len / 4
    }
}
