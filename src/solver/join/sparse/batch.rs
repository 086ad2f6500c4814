//! Probes on their way down a tree, laid out so that a fork can drop a vector of them at a time.

use std::ops::Range;

use super::key::KEY_BITS;
use super::marks::{GROUP, ROOM, pack, trim};
use crate::solver::join::cells::{Cells, Placement};
use crate::solver::join::diagonals::Decoder;
use crate::solver::simd::{Kernel, Simd};

/// How many cells the bits above a key can tell apart.
pub const MAX_CELLS: usize = 1 << (32 - KEY_BITS);

/// Consecutive probes from one slice.
pub struct Probes<'a> {
    pub cells: &'a Cells,
    decoder: &'a Decoder,
    first_cell: usize,
    /// Indexes into the placements of `cells`.
    pub range: Range<usize>,
}

impl<'a> Probes<'a> {
    pub fn new(cells: &'a Cells, decoder: &'a Decoder, slice: Range<usize>) -> Self {
        let range = cells.start(slice.start)..cells.start(slice.end);
        Self { cells, decoder, first_cell: slice.start, range }
    }

    /// One of `parts` even parts of the range.
    pub fn part(&self, index: usize, parts: usize) -> Range<usize> {
        let cut = |index: usize| self.range.len() as u64 * index as u64 / parts as u64;
        self.range.start + cut(index) as usize..self.range.start + cut(index + 1) as usize
    }
}

/// The lists have [`ROOM`] lanes of padding, whose values mean nothing.
#[derive(Default)]
pub struct Batch {
    /// Each probe's key and cell, as [`fit`](super::fit) draws them.
    pub keys: Vec<u32>,
    /// The first four bytes of each placement.
    pub heads: Vec<u32>,
    /// The other four, if the placements have more than eight queens.
    pub tails: Vec<u32>,
    has_tails: bool,
    pub len: usize,
    /// The key bits that no probe has, because of the forks above.
    pub avoided: u32,
}

impl Batch {
    /// Takes those of `probes` that are in `range`.
    pub fn fill(&mut self, probes: &Probes, range: Range<usize>, n: usize) {
        let Probes { cells, decoder, first_cell, .. } = *probes;
        self.make_room(range.len(), cells.rows.len() > 8);
        self.len = range.len();
        let mut cell = first_cell;
        for (at, index) in range.enumerate() {
            while cells.ends[cell] <= index {
                cell += 1;
            }
            let placement = &cells.placements[index];
            let (halves, _) = placement.as_chunks();
            let key = decoder.diagonals(placement).key(n);
            self.keys[at] = key | ((cell - first_cell) as u32) << KEY_BITS;
            self.heads[at] = u32::from_ne_bytes(halves[0]);
            if self.has_tails {
                self.tails[at] = u32::from_ne_bytes(halves[1]);
            }
        }
    }

    #[inline(always)]
    pub fn placement(&self, probe: usize) -> Placement {
        let tail = if self.has_tails { self.tails[probe] } else { 0 };
        let halves = [self.heads[probe], tail].map(u32::to_ne_bytes);
        halves.as_flattened().try_into().expect("a placement has eight bytes")
    }

    fn make_room(&mut self, len: usize, has_tails: bool) {
        self.has_tails = has_tails;
        let lists = [&mut self.keys, &mut self.heads, &mut self.tails];
        for list in lists.into_iter().take(2 + usize::from(has_tails)) {
            if list.len() < len + ROOM {
                list.resize(len + ROOM, 0);
            }
        }
    }
}

/// Copies the probes that leave one diagonal free.
pub struct Avoiding<'a> {
    pub key_bit: u8,
    pub from: &'a Batch,
    pub to: &'a mut Batch,
    pub marks: &'a mut Vec<u64>,
}

impl Kernel for Avoiding<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { key_bit, from, to, marks } = self;
        let (keys, heads) = (from.keys.as_chunks::<GROUP>().0, from.heads.as_chunks().0);
        marks.resize(from.len.div_ceil(GROUP), 0);
        let diagonal = simd.splat(1 << key_bit);
        for (marks, keys) in marks.iter_mut().zip(keys) {
            let mut free = 0;
            for vector in 0..GROUP / S::LANES {
                let lane = vector * S::LANES;
                let unused = simd.and_not(diagonal, simd.load(&keys[lane..]));
                free |= u64::from(simd.nonzero_mask(unused)) << lane;
            }
            *marks = free;
        }
        trim(marks, from.len);

        to.make_room(from.len, from.has_tails);
        let (lists, mut end) = (&mut [&mut to.keys[..], &mut to.heads[..]], 0);
        for ((&marks, keys), heads) in marks.iter().zip(keys).zip(heads) {
            end = pack(simd, marks, [keys, heads], lists, end);
        }
        (to.len, to.avoided) = (end, from.avoided | 1 << key_bit);
        if from.has_tails {
            let (lists, mut end) = (&mut [&mut to.tails[..]], 0);
            for (&marks, tails) in marks.iter().zip(from.tails.as_chunks().0) {
                end = pack(simd, marks, [tails], lists, end);
            }
        }
    }
}
