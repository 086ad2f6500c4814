//! Visits one choice of lines for each class under the board's eight symmetries.
//!
//! The even rows `a` lead: the other three sets range only over ranks up to the leader's, and a
//! weight makes up for the choices left out.
//!
//! **Even n.** Read `b` and `d` backwards, and a half turn swaps `a` with `b` and `c` with `d`,
//! while transposing swaps `a` with `c` and `b` with `d`. So any of the four can be made the
//! leader. A mirror swaps the colours, so light never needs more than half of the lines.
//!
//! **Odd n.** Mirrors keep the colours. One reverses `a` and `b`, the other `c` and `d`, so `a`
//! and `c` each stand for their reversals. Transposing lets either of the two lead.

use std::ops::Range;

/// A set of lines of one parity whose queens stand on light squares.
#[derive(Clone, Copy)]
pub struct Lines {
    pub light: u32,
    /// The other lines of that parity that need a queen.
    pub dark: u32,
    pub rank: u32,
    /// How many sets this one stands for.
    pub weight: u32,
}

impl Lines {
    /// Without symmetry every rank ties and every weight is 1.
    pub fn new(light: u32, dark: u32) -> Self {
        Self { light, dark, rank: 0, weight: 1 }
    }

    fn reversed(self, side: usize) -> Self {
        let reverse = |lines: u32| lines.reverse_bits() >> (32 - side);
        Self { light: reverse(self.light), dark: reverse(self.dark), ..self }
    }
}

/// All choices of `a`, `b`, `c` and `d` with given numbers of lines, each list in order of rank.
pub struct Family {
    pub a: Vec<Lines>,
    pub b: Vec<Lines>,
    pub c: Vec<Lines>,
    pub d: Vec<Lines>,
}

impl Family {
    /// Keeps what an empty board needs of this family, if anything.
    pub fn reduce(self, n: usize) -> Option<Self> {
        if n.is_multiple_of(2) {
            self.reduce_even(n / 2)
        } else {
            Some(self.reduce_odd(n.div_ceil(2)))
        }
    }

    fn reduce_even(self, side: usize) -> Option<Self> {
        let mut sets = self.a;
        let light = sets[0].light.count_ones() as usize;
        if 2 * light > side {
            return None;
        }
        // With equal shares the mirror stays in the family and turns a set into its complement.
        // Those two then share a rank, and one of them leads for both.
        let class =
            |set: &Lines| if 2 * light == side { set.light.min(set.dark) } else { set.light };
        sets.iter_mut().for_each(|set| set.rank = shuffled(class(set)));
        sets.sort_by_key(|set| set.rank);
        let doubled = sets.iter().map(|&set| Lines { weight: 2, ..set });
        Some(Self {
            a: doubled.clone().filter(|set| set.light == class(set)).collect(),
            b: doubled.map(|set| set.reversed(side)).collect(),
            d: sets.iter().map(|set| set.reversed(side)).collect(),
            c: sets,
        })
    }

    fn reduce_odd(self, side: usize) -> Self {
        let unmirrored = self.a.iter().filter_map(|&set| {
            let mirror = set.reversed(side).light;
            let weight = if set.light == mirror { 1 } else { 2 };
            (set.light <= mirror).then_some(Lines { rank: shuffled(set.light), weight, ..set })
        });
        let sets: Vec<Lines> = unmirrored.collect();
        Self { a: sets.clone(), c: sets, ..self }
    }
}

/// Orders sets so that neighbours have nothing in common, and any run of them costs about the
/// same. No two sets get one place, and none gets 0, the rank of the sets that never tie.
pub fn shuffled(lines: u32) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    (lines + 1).wrapping_mul(GOLDEN_RATIO)
}

/// How many of `sets` may go with this leader.
pub fn up_to(sets: &[Lines], leader: Lines) -> usize {
    sets.partition_point(|set| set.rank <= leader.rank)
}

/// How many of `sets` rank below this leader.
pub fn below(sets: &[Lines], leader: Lines) -> usize {
    sets.partition_point(|set| set.rank < leader.rank)
}

/// The most that [`weight`] returns: four factors, each 1 or 2.
pub const MAX_WEIGHT: u32 = 16;

/// How many choices of lines this one stands for: a power of two. A set that ties with the leader
/// could have led instead, so that choice is visited itself and is not weighed in. The two sets
/// of columns may come in either order.
#[inline(always)]
pub fn weight(a: Lines, b: Lines, [c, d]: [Lines; 2]) -> u32 {
    let half_turn = if b.rank == a.rank { 1 } else { b.weight };
    let transpose = if c.rank == a.rank || d.rank == a.rank { 1 } else { 2 };
    a.weight * c.weight * d.weight * half_turn * transpose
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
