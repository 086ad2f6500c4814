//! Turns vectors of survivors, mostly zero, into a list of fits.

use super::fit::{CELL, ORIGIN, PROBE_SHIFT, probe};
use super::marks::{GROUP, Group, ROOM, pack, trim};
use crate::solver::simd::Simd;

/// The lanes of survivors in one run. With the pair tables they should stay in the L1 cache. Refit
/// this and [`BACKLOG`] at n = 22, as [`tuning`](crate::solver::join::tuning) describes.
pub const RUN_LANES: usize = 2048;

/// The most probes in a run: as many as a byte can number.
pub const MAX_RUN: usize = 256;

/// The queue is peeled once it has more lanes than this, so that few lanes of a pass are padding.
pub const BACKLOG: usize = 4 * GROUP;

const QUEUE_GROUPS: usize = (RUN_LANES + BACKLOG) / GROUP;

const NUMBERS: [u32; MAX_RUN] = {
    let (mut numbers, mut probe) = ([0; MAX_RUN], 0);
    while probe < MAX_RUN {
        numbers[probe] = (probe as u32) << PROBE_SHIFT;
        probe += 1;
    }
    numbers
};

/// The results of testing some consecutive probes.
#[repr(C, align(64))]
pub struct Run {
    /// A vector for each probe.
    pub survivors: [u32; RUN_LANES],
    /// For each probe, a bit for each lane of its survivors that is not zero.
    pub masks: [u32; MAX_RUN],
    /// One for each probe that has survivors.
    pub hits: [u32; MAX_RUN + ROOM],
}

impl Run {
    pub fn new() -> Self {
        Self { survivors: [0; _], masks: [0; _], hits: [0; _] }
    }

    /// How many probes make a run.
    #[inline(always)]
    pub fn len<S: Simd>() -> usize {
        MAX_RUN.min(RUN_LANES / S::LANES)
    }

    /// Lists the hits among `len` probes with these keys, and returns how many they are.
    #[inline(always)]
    pub fn find_hits<S: Simd>(&mut self, simd: S, keys: &[u32], len: usize) -> usize {
        let mut marks = [0; MAX_RUN / GROUP];
        let used = len.div_ceil(GROUP).min(marks.len());
        let (groups, keys) = (self.masks.as_chunks_mut::<GROUP>().0, keys.as_chunks::<GROUP>().0);
        for group in 0..used {
            let mut nonzero = 0;
            for vector in 0..GROUP / S::LANES {
                let lane = vector * S::LANES;
                let mask = simd.load(&groups[group][lane..]);
                let cell = simd.and(simd.load(&keys[group][lane..]), simd.splat(CELL));
                let probe = simd.or(cell, simd.load(&NUMBERS[group * GROUP + lane..]));
                simd.store(simd.or(probe, mask), &mut groups[group][lane..]);
                nonzero |= u64::from(simd.nonzero_mask(mask)) << lane;
            }
            marks[group] = nonzero;
        }
        trim(&mut marks, len);
        let (hits, mut end) = (&mut [&mut self.hits[..]], 0);
        for (&marks, group) in marks[..used].iter().zip(&*groups) {
            if marks != 0 {
                end = pack(simd, marks, [group], hits, end);
            }
        }
        end
    }
}

/// Lanes that hold fits not yet reported.
#[repr(C, align(64))]
pub struct Queue {
    /// A bit for each fit.
    bits: [u32; QUEUE_GROUPS * GROUP + ROOM],
    /// Those fits but for their `bit`, where anything may stand.
    origins: [u32; QUEUE_GROUPS * GROUP + ROOM],
    /// What is left of `bits` after peeling, before it is packed.
    rest: [Group; QUEUE_GROUPS],
    fits: [Group; QUEUE_GROUPS],
    marks: [u64; QUEUE_GROUPS],
    pub len: usize,
}

impl Queue {
    pub fn new() -> Self {
        let groups = [[0; _]; _];
        Self { bits: [0; _], origins: [0; _], rest: groups, fits: groups, marks: [0; _], len: 0 }
    }

    /// Adds the lanes of the run's hits that are not zero.
    #[inline(always)]
    pub fn enqueue<S: Simd>(&mut self, simd: S, run: &mut Run, hits: usize) {
        // Four hits are read before any is stored: see `marks` for why. An empty hit adds nothing.
        const TOGETHER: usize = 4;
        run.hits[hits..][..TOGETHER].fill(0);
        let mut end = self.len;
        for &hits in &run.hits.as_chunks::<TOGETHER>().0[..hits.div_ceil(TOGETHER)] {
            let (bits, origins) = (&mut self.bits[end..][..ROOM], &mut self.origins[end..][..ROOM]);
            let mut kept = 0;
            for hit in hits {
                let (choice, chosen) = simd.choose(hit);
                let probe = probe(hit) % Run::len::<S>();
                let survivors = simd.load(&run.survivors[probe * S::LANES..]);
                let origin = simd.or(simd.splat(hit & ORIGIN), simd.chosen_lanes(choice));
                simd.store(simd.pack(choice, survivors), &mut bits[kept..]);
                simd.store(origin, &mut origins[kept..]);
                kept += chosen;
            }
            end += kept;
        }
        self.len = end;
    }

    /// Takes one fit from each lane, and drops the lanes that have no more.
    #[inline(always)]
    pub fn peel<S: Simd>(&mut self, simd: S) -> &[u32] {
        let len = self.len;
        let groups = len.div_ceil(GROUP).min(QUEUE_GROUPS);
        let origin_bits = simd.splat(ORIGIN | (S::LANES as u32 - 1));
        for group in 0..groups {
            let mut nonzero = 0;
            for vector in 0..GROUP / S::LANES {
                let lane = vector * S::LANES;
                let bits = simd.load(&self.bits[group * GROUP + lane..]);
                let origin = simd.load(&self.origins[group * GROUP + lane..]);
                let bit = simd.shift_left(simd.lowest_one(bits), S::LANES.ilog2());
                let fit = simd.or(simd.and(origin, origin_bits), bit);
                let rest = simd.and(bits, simd.add(bits, simd.splat(u32::MAX)));
                simd.store(fit, &mut self.fits[group][lane..]);
                simd.store(rest, &mut self.rest[group][lane..]);
                nonzero |= u64::from(simd.nonzero_mask(rest)) << lane;
            }
            self.marks[group] = nonzero;
        }
        trim(&mut self.marks, len);
        let (lists, mut end) = (&mut [&mut self.bits[..], &mut self.origins[..]], 0);
        for group in 0..groups {
            end = pack(simd, self.marks[group], [&self.rest[group], &self.fits[group]], lists, end);
        }
        self.len = end;
        &self.fits.as_flattened()[..len]
    }
}
