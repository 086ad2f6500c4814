//! Takes probes through a tree, a batch at a time.

use super::batch::{Avoiding, Batch, Probes};
use super::fit::Sink;
use super::key::KEY_BITS;
use super::leaf::{Buffers, FindFits};
use super::tree::{Step, Tree};
use crate::solver::pace::Pacer;
use crate::solver::simd::Backend;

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
        let batches = probes.range.len().div_ceil(self.batch_size);
        let mut fits = 0;
        for batch in 0..batches {
            self.batches[0].fill(probes, probes.part(batch, batches), tree.n);
            pacer.spend(3 * self.batches[0].len).await;
            for &step in &tree.steps {
                let work = match step {
                    Step::Fork { depth, key_bit } => self.fork(depth.into(), key_bit),
                    Step::Leaf { depth, index } => {
                        let batch = &self.batches[usize::from(depth)];
                        if batch.len == 0 {
                            continue;
                        }
                        tree.prefetch(index as usize + 1);
                        let (leaf, buffers) = (tree.leaf(index as usize), &mut *self.buffers);
                        let found = self.backend.run(FindFits {
                            probes: probes.cells,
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
