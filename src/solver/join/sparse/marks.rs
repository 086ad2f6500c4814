//! Packing lanes in two passes: mark those to keep, then move them.
//!
//! Where a packed vector is stored depends on all the lanes before it. In a single pass, a CPU
//! that will not load past a store of unknown address would wait out each vector in turn. With
//! the marks of a whole group in one word, the addresses are known at once.

use crate::solver::simd::{Line, Simd};

/// The lanes that one word of marks covers.
pub const GROUP: usize = 64;

pub type Group = [u32; GROUP];

/// Room to pack a group into, as a whole vector is stored even for one lane.
pub const ROOM: usize = GROUP + Line::LANES;

/// Unmarks the padding that follows the first `lanes` lanes in their last group.
#[inline(always)]
pub fn trim(marks: &mut [u64], lanes: usize) {
    if !lanes.is_multiple_of(GROUP) {
        marks[lanes / GROUP] &= (1 << (lanes % GROUP)) - 1;
    }
}

/// Packs the marked lanes of each group into its list, from `end` on, and returns the new end.
#[inline(always)]
pub fn pack<S: Simd, const LISTS: usize>(
    simd: S,
    marks: u64,
    groups: [&Group; LISTS],
    lists: &mut [&mut [u32]; LISTS],
    end: usize,
) -> usize {
    let mut rooms = lists.each_mut().map(|list| &mut list[end..][..ROOM]);
    let mut kept = 0;
    for vector in 0..GROUP / S::LANES {
        let lane = vector * S::LANES;
        let (choice, chosen) = simd.choose((marks >> lane) as u32);
        for (group, room) in groups.iter().zip(&mut rooms) {
            simd.store(simd.pack(choice, simd.load(&group[lane..])), &mut room[kept..]);
        }
        kept += chosen;
    }
    end + kept
}
