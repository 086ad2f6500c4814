//! Visits one choice of lines for each class under the symmetries of a position.
//!
//! A symmetry turns one of the four sets into the even rows `a`:
//!
//! | | Even n | Odd n |
//! | --- | --- | --- |
//! | Left-right mirror | `a`, with the colours swapped | `a` |
//! | Top-bottom mirror | `b` reversed, with the colours swapped | `a` reversed |
//! | Half turn | `b` reversed | `a` reversed |
//! | Transposition | `c` | `c` |
//! | The other three | `c` or `d` likewise | `c` or `c` reversed |
//!
//! Each set is ranked by the least `a` that it can become. `a` leads: it must be its own least, the
//! other sets range only over ranks up to its own, and a weight makes up for the choices left out.
//! A swap of colours that changes the number of light queens leaves the family, and then only the
//! family with fewer is visited.

use std::ops::Range;

use super::lines::Lines;
use crate::board::{Axis, Symmetry};
use crate::solver::pace::pause;

/// The most that [`weight`] returns.
pub const MAX_WEIGHT: u32 = Symmetry::ALL.len() as u32;

/// Keeps what must be visited of a family's lists `a`, `b`, `c` and `d`, if anything.
pub async fn reduce(
    mut lists: [Vec<Lines>; 4],
    symmetries: &[Symmetry],
    n: usize,
) -> Option<[Vec<Lines>; 4]> {
    let size = lists[0][0].light.count_ones();
    let kinds = [Axis::Rows, Axis::Columns].map(|axis| [(axis, 0), (axis, 1)]);
    for (kind, (sets, &(axis, parity))) in lists.iter_mut().zip(kinds.as_flattened()).enumerate() {
        let mut ranked = Vec::with_capacity(sets.len());
        for &set in &*sets {
            let images = || symmetries.iter().filter_map(|&it| as_leader(set, axis, parity, it, n));
            if images().any(|(image, _)| image.count_ones() < size) {
                return None;
            }
            let rivals = images().map(|(image, _)| image).filter(|it| it.count_ones() == size);
            let least = rivals.clone().min();
            let mut set = Lines { rank: least.map_or(0, shuffled), ..set };
            if kind == 0 && least != Some(set.light) {
                continue;
            } else if kind == 0 {
                set.weight =
                    (symmetries.len() / rivals.filter(|&it| it == set.light).count()) as u32;
            }
            // Shards and seeded samples depend on the order within a rank.
            let unswapped = images().find(|&(_, is_swapped)| !is_swapped);
            ranked.push((shuffled(unswapped.map_or(set.light, |(image, _)| image)), set));
        }
        ranked.sort_unstable_by_key(|&(order, set)| (set.rank, order));
        *sets = ranked.into_iter().map(|(_, set)| set).collect();
        pause().await;
    }
    // This one leaves every set of rows as it is, so `c` must stand for its own reversal.
    if n % 2 == 1 && symmetries.contains(&Symmetry::LEFT_RIGHT) {
        lists[2].retain_mut(|set| {
            let mirror = reversed(set.light, n);
            set.weight = if set.light == mirror { 1 } else { 2 };
            set.light <= mirror
        });
    }
    Some(lists)
}

/// The light lines of the image of a set, if those are even rows, and whether they were dark.
fn as_leader(
    set: Lines,
    axis: Axis,
    parity: usize,
    symmetry: Symmetry,
    n: usize,
) -> Option<(u32, bool)> {
    let (axis, is_reversed) = symmetry.of_axis(axis);
    let parity = if is_reversed { (n - 1 + parity) % 2 } else { parity };
    let is_swapped = symmetry.of_square([0, 0], n).iter().sum::<usize>() % 2 == 1;
    let light = if is_swapped { set.dark } else { set.light };
    ((axis, parity) == (Axis::Rows, 0))
        .then(|| (if is_reversed { reversed(light, n) } else { light }, is_swapped))
}

/// For as many lines as there are even ones.
pub fn reversed(lines: u32, n: usize) -> u32 {
    lines.reverse_bits() >> (32 - n.div_ceil(2))
}

/// Orders sets so that neighbours have nothing in common, and any run of them costs about the
/// same. No two sets get one place, and none gets 0.
pub fn shuffled(lines: u32) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    (lines + 1).wrapping_mul(GOLDEN_RATIO)
}

/// How many choices of lines this one stands for: a power of two. A set that ties with the leader
/// could have led instead, so that choice is visited itself and is not weighed in. The two sets
/// of columns may come in either order.
#[inline(always)]
pub fn weight(a: Lines, b: Lines, [c, d]: [Lines; 2]) -> u32 {
    let ties = u32::from(b.rank == a.rank) + u32::from(c.rank == a.rank || d.rank == a.rank);
    (a.weight * c.weight * d.weight) >> ties
}

/// The runs of sets of columns that weigh the same under this leader, each with one of its sets.
#[inline(always)]
pub fn alike(sets: &[Lines], leader: Lines) -> impl Iterator<Item = (Range<usize>, Lines)> {
    let kind = move |set: &Lines| (set.weight, set.rank == leader.rank);
    sets.chunk_by(move |set, next| kind(set) == kind(next)).scan(0, |start, run| {
        let end = *start + run.len();
        Some((std::mem::replace(start, end)..end, run[0]))
    })
}
