//! The sparse method's kernel: finds each fit between a batch of probes and one leaf.
//!
//! ```text
//! for each probe:
//!     survivors = AND of the pair tables' entries for its queens       test
//! for each probe with any survivors:                                   find_hits
//!     queue the lanes of its survivors that are not zero               enqueue
//! while the queue is not empty:
//!     take the lowest bit off each lane, and report it as a fit        peel
//!     drop the lanes that are now zero
//! ```
//!
//! Each line is a short pass of its own over a run of probes, with no branch on what it finds.

use super::batch::Batch;
use super::fit::Sink;
use super::queue::{BACKLOG, Queue, Run};
use super::tree::Leaf;
use crate::solver::grid::ones;
use crate::solver::join::cells::{Cells, MAX_SIDE, Row};
use crate::solver::join::diagonals::Diagonals;
use crate::solver::simd::{Kernel, Line, Simd, bytes};

/// For each value of one byte of a placement, a vector of the leaf's survivors. The padding starts
/// each table in a different set of the L1 cache.
type PairTable = [u32; (MAX_SIDE * MAX_SIDE + 17) * Line::LANES];

#[repr(C, align(64))]
pub struct Buffers {
    tables: [PairTable; MAX_SIDE / 2],
    run: Run,
    queue: Queue,
}

impl Buffers {
    pub fn new() -> Box<Self> {
        Box::new(Self { tables: [[0; _]; _], run: Run::new(), queue: Queue::new() })
    }
}

/// Reports every fit to `sink`, and returns how many there were.
pub struct FindFits<'a, T> {
    /// The quarter that the batch comes from.
    pub probes: &'a Cells,
    pub batch: &'a Batch,
    pub leaf: Leaf<'a>,
    pub buffers: &'a mut Buffers,
    pub sink: &'a mut T,
}

impl<T: Sink> Kernel for FindFits<'_, T> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> usize {
        self.fill_tables(simd);
        let mut fits = 0;
        let run = Run::len::<S>();
        for start in (0..self.batch.len).step_by(run) {
            let len = run.min(self.batch.len - start);
            match self.probes.bytes() {
                0 | 1 => self.test::<S, 1>(simd, start, len),
                2 => self.test::<S, 2>(simd, start, len),
                3 => self.test::<S, 3>(simd, start, len),
                4 => self.test::<S, 4>(simd, start, len),
                5 => self.test::<S, 5>(simd, start, len),
                6 => self.test::<S, 6>(simd, start, len),
                7 => self.test::<S, 7>(simd, start, len),
                _ => self.test::<S, 8>(simd, start, len),
            }
            let Buffers { run, queue, .. } = &mut *self.buffers;
            let hits = run.find_hits(simd, &self.batch.keys[start..], len);
            queue.enqueue(simd, run, hits);
            let may_wait =
                if start + len < self.batch.len && !T::GOES_BY_RUNS { BACKLOG } else { 0 };
            while queue.len > may_wait {
                fits += queue.len;
                self.sink.take::<S>(queue.peel(simd), self.leaf);
            }
            self.sink.end_run(&run.hits[..hits], self.batch, start);
        }
        fits
    }
}

impl<T> FindFits<'_, T> {
    /// Leaves out the squares on avoided diagonals, and so many entries that no probe will ask for.
    #[inline(always)]
    fn fill_tables<S: Simd>(&mut self, simd: S) {
        let (leaf, width) = (self.leaf, self.probes.width);
        let avoided = Diagonals::of_key(self.batch.avoided, leaf.rising.len() / S::LANES);
        let closed = |row: Row| avoided.rising >> row.rising | avoided.falling >> row.falling;
        let open = |row: Row| ones((row.open & !closed(row)).into());
        let present = simd.load(leaf.present);
        simd.store(present, &mut self.buffers.tables[0]);
        for (table, rows) in self.buffers.tables.iter_mut().zip(self.probes.rows.chunks(2)) {
            // For each square of the second row, its first entry and what survives it. A lone last
            // row has one such stand-in.
            let (mut seconds, mut len) = ([(0, present); MAX_SIDE], 1);
            if let Some(&second) = rows.get(1) {
                len = 0;
                for square in open(second) {
                    let alive = simd.and_not(present, attacked(simd, leaf, second, square));
                    seconds[len % MAX_SIDE] = (square * width, alive);
                    len += 1;
                }
            }
            for square in open(rows[0]) {
                let attacked = attacked(simd, leaf, rows[0], square);
                for &(start, alive) in &seconds[..len] {
                    let entry = usize::from((start + square) as u8);
                    simd.store(simd.and_not(alive, attacked), &mut table[entry * S::LANES..]);
                }
            }
        }
    }

    /// Fills the run with the survivors of `len` probes, and of some padding.
    #[inline(always)]
    fn test<S: Simd, const PAIRS: usize>(&mut self, simd: S, start: usize, len: usize) {
        const UNROLLED: usize = 8;
        let Buffers { tables, run, .. } = &mut *self.buffers;
        let padded = len.next_multiple_of(UNROLLED);
        let heads = bytes(&self.batch.heads[start..][..padded]);
        let tails = if PAIRS > 4 { bytes(&self.batch.tails[start..][..padded]) } else { heads };
        let probes = heads.as_chunks::<UNROLLED>().0.iter().zip(tails.as_chunks::<UNROLLED>().0);
        let survivors = run.survivors.chunks_exact_mut(UNROLLED * S::LANES);
        let results = survivors.zip(run.masks.as_chunks_mut::<UNROLLED>().0);
        for ((heads, tails), (survivors, masks)) in probes.zip(results) {
            for probe in 0..UNROLLED {
                let mut alive = simd.splat(u32::MAX);
                for (pair, table) in tables[..PAIRS].iter().enumerate() {
                    let entry = if pair < 4 { heads[probe][pair] } else { tails[probe][pair - 4] };
                    alive = simd.and(alive, simd.load(&table[usize::from(entry) * S::LANES..]));
                }
                simd.store(alive, &mut survivors[probe * S::LANES..]);
                masks[probe] = simd.nonzero_mask(alive);
            }
        }
    }
}

/// The placements of the leaf that a queen on this square attacks.
#[inline(always)]
fn attacked<S: Simd>(simd: S, leaf: Leaf, row: Row, square: usize) -> S::Vector {
    let rising = simd.load(&leaf.rising[(row.rising + square) * S::LANES..]);
    simd.or(rising, simd.load(&leaf.falling[(row.falling + square) * S::LANES..]))
}
