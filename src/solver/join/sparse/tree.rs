//! A tree: the placements of many cells together, sorted by diagonal.
//!
//! A fork sets apart placements that all use one diagonal, so that the probes that use it too can
//! skip them. The forks go on until a leaf is left, which has a bit of one vector for each of its
//! placements. The tree is stored as the steps of a walk through it:
//!
//! ```text
//! fork on x          batch 1 = those of batch 0 that avoid x
//!   fork on y        batch 2 = those of batch 1 that avoid y
//!     leaf           placements on x and y, tested by batch 2
//!   leaf             other placements on x, tested by batch 1
//! leaf               the rest, tested by batch 0
//! ```

use super::key::{KEY_BITS, popularity};
use crate::solver::join::cells::Cells;
use crate::solver::join::diagonals::{Decoder, Diagonals, transpose};
use crate::solver::join::placer::Placer;
use crate::solver::pace::Pacer;
use crate::solver::simd::{Line, prefetch};

/// How many placements are sorted between two chances to pause.
const STRETCH: usize = 1 << 14;

#[derive(Clone, Copy)]
pub enum Step {
    /// Makes the batch of the next depth from that of this one.
    Fork { depth: u8, key_bit: u8 },
    /// Tests the batch of this depth against a leaf.
    Leaf { depth: u8, index: u32 },
}

pub struct Tree {
    pub steps: Vec<Step>,
    /// The vectors of each [`Leaf`] in turn.
    vectors: Vec<u32>,
    /// Leaf by leaf. Those of unused bits are 0.
    pub labels: Vec<u32>,
    lanes: usize,
    /// At most this many diagonals of one colour run in each direction.
    pub n: usize,
}

/// A vector's worth of placements, transposed. Number `i` is bit `i / lanes` of lane `i % lanes`.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    /// The bits that stand for a placement.
    pub present: &'a [u32],
    /// For each rising diagonal, a vector of the placements that use it.
    pub rising: &'a [u32],
    pub falling: &'a [u32],
    pub labels: &'a [u32],
    /// Where those start among the labels of the tree.
    pub first: usize,
}

/// A placement while it is being sorted.
#[derive(Clone, Copy)]
struct Member {
    diagonals: Diagonals,
    label: u32,
}

/// The placements of a tree to be.
pub struct Members(Vec<Member>);

impl Members {
    /// Room that is never written costs nothing, and growing would hold two copies.
    pub fn expecting(placements: usize) -> Self {
        Self(Vec::with_capacity(2 * placements))
    }

    /// `label` is given the index of each placement's cell, and its own.
    pub async fn add(
        &mut self,
        cells: &Cells,
        label: impl Fn(usize, usize) -> usize,
        placer: &mut Placer<'_>,
    ) {
        let pacer = &mut placer.scratch.pacer;
        let decoder = Decoder::new(cells);
        for (cell, range) in cells.ranges().enumerate() {
            for start in range.clone().step_by(STRETCH) {
                let stretch = start..range.end.min(start + STRETCH);
                self.0.extend(stretch.clone().map(|index| {
                    let diagonals = decoder.diagonals(&cells.placements[index]);
                    Member { diagonals, label: label(cell, index) as u32 }
                }));
                pacer.spend(5 * stretch.len()).await;
            }
        }
    }
}

/// The members still to be sorted under one fork. Those before them are in leaves already.
struct Branch {
    end: usize,
    depth: u8,
    /// The key bits of the forks above.
    forked: u32,
    /// How many members have each key bit.
    users: [usize; KEY_BITS],
}

impl Tree {
    pub async fn new(members: Members, placer: &mut Placer<'_>) -> Self {
        let (n, lanes, pacer) = (placer.plan.n, placer.backend.lanes(), &mut placer.scratch.pacer);
        let Members(mut members) = members;
        let (leaf_size, leaves) = (32 * lanes, members.len().div_ceil(32 * lanes));
        let mut tree = Self {
            steps: Vec::with_capacity(2 * leaves),
            vectors: Vec::with_capacity(leaves * (1 + 2 * n) * lanes),
            labels: Vec::with_capacity(leaves * leaf_size),
            lanes,
            n,
        };
        let popularity: [usize; KEY_BITS] = std::array::from_fn(|bit| popularity(bit, n));
        let users = users(&members, n, pacer).await;
        let mut branches = vec![Branch { end: members.len(), depth: 0, forked: 0, users }];
        let mut start = 0;
        while let Some(branch) = branches.last_mut() {
            let (members, depth) = (&mut members[start..branch.end], branch.depth);
            let Some((bit, taken)) = branch.best_fork(members.len(), leaf_size, &popularity) else {
                for members in members.chunks(leaf_size) {
                    tree.add_leaf(depth, members);
                    pacer.spend(5 * leaf_size).await;
                }
                start = branch.end;
                branches.pop();
                continue;
            };
            tree.steps.push(Step::Fork { depth, key_bit: bit as u8 });
            bring_forward(members, Diagonals::of_key(1 << bit, n), pacer).await;
            let users = self::users(&members[..taken], n, pacer).await;
            branch.users.iter_mut().zip(users).for_each(|(left, taken)| *left -= taken);
            let forked = branch.forked | 1 << bit;
            branches.push(Branch { end: start + taken, depth: depth + 1, forked, users });
        }
        tree
    }

    pub fn leaf(&self, index: usize) -> Leaf<'_> {
        let (len, size) = ((1 + 2 * self.n) * self.lanes, 32 * self.lanes);
        let (present, diagonals) = self.vectors[index * len..][..len].split_at(self.lanes);
        let (rising, falling) = diagonals.split_at(self.n * self.lanes);
        Leaf {
            present,
            rising,
            falling,
            labels: &self.labels[index * size..][..size],
            first: index * size,
        }
    }

    /// A tree is far larger than the cache, and a leaf is read in no order that a CPU could guess.
    pub fn prefetch(&self, index: usize) {
        let (len, size) = ((1 + 2 * self.n) * self.lanes, 32 * self.lanes);
        prefetch(self.vectors.get(index * len..(index + 1) * len).unwrap_or_default());
        prefetch(self.labels.get(index * size..(index + 1) * size).unwrap_or_default());
    }

    fn add_leaf(&mut self, depth: u8, members: &[Member]) {
        let Self { lanes, n, .. } = *self;
        let index = self.labels.len() / (32 * lanes);
        self.steps.push(Step::Leaf { depth, index: index as u32 });
        self.labels.extend(members.iter().map(|member| member.label));
        self.labels.resize((index + 1) * 32 * lanes, 0);

        let in_lane = |lane: usize| members.len().saturating_sub(lane).div_ceil(lanes);
        self.vectors.extend((0..lanes).map(|lane| ((1u64 << in_lane(lane)) - 1) as u32));
        let [mut rising, mut falling] = [[0; 32 * Line::LANES]; 2];
        for (number, member) in members.iter().enumerate() {
            (rising[number], falling[number]) = (member.diagonals.rising, member.diagonals.falling);
        }
        for words in [&mut rising, &mut falling] {
            transpose(&mut words[..32 * lanes], lanes);
            self.vectors.extend(&words[..n * lanes]);
        }
    }
}

impl Branch {
    /// The key bit that saves the most tests, and how many members to set apart with it. That is
    /// a number of whole leaves, since a leaf takes as long to test however few it holds.
    fn best_fork(
        &self,
        len: usize,
        leaf_size: usize,
        popularity: &[usize; KEY_BITS],
    ) -> Option<(usize, usize)> {
        let forks = (0..KEY_BITS).filter(|bit| self.forked >> bit & 1 == 0).map(|bit| {
            let users = self.users[bit];
            (bit, if users == len { len } else { users & !(leaf_size - 1) })
        });
        forks.filter(|&(_, taken)| taken > 0).max_by_key(|&(bit, taken)| taken * popularity[bit])
    }
}

/// Moves the members that use this diagonal to the front, with no branch to mispredict.
async fn bring_forward(members: &mut [Member], diagonal: Diagonals, pacer: &mut Pacer) {
    let mut front = 0;
    for start in (0..members.len()).step_by(STRETCH) {
        let stretch = start..members.len().min(start + STRETCH);
        for at in stretch.clone() {
            let Diagonals { rising, falling } = members[at].diagonals;
            members.swap(front, at);
            front += usize::from(rising & diagonal.rising | falling & diagonal.falling != 0);
        }
        pacer.spend(2 * stretch.len()).await;
    }
}

/// How many of `members` have each key bit.
async fn users(members: &[Member], n: usize, pacer: &mut Pacer) -> [usize; KEY_BITS] {
    const LOW_BITS: u32 = 0x0101_0101;
    let mut users = [0; KEY_BITS];
    // Each byte of a sum counts one key bit, so it can take 255 members.
    for members in members.chunks(255) {
        let mut sums = [0; 8];
        for key in members.iter().map(|member| member.diagonals.key(n)) {
            for (shift, sum) in sums.iter_mut().enumerate() {
                *sum += key >> shift & LOW_BITS;
            }
        }
        for (bit, users) in users.iter_mut().enumerate() {
            *users += usize::from(sums[bit % 8].to_le_bytes()[bit / 8]);
        }
        pacer.spend(2 * members.len()).await;
    }
    users
}
