//! The sparse method's sieve: the placements of all cells together, sorted into a tree.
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

use super::key::{KEY_BITS, Keys, popularity};
use crate::solver::join::quarter::{Cells, MAX_SIDE};
use crate::solver::pace::Pacer;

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
    /// The cell of each placement, leaf by leaf.
    owners: Vec<u16>,
    lanes: usize,
    /// How many diagonals of one colour run in each direction, at most.
    diagonals: usize,
}

/// A vector's worth of placements, transposed. Number `i` is bit `i / lanes` of lane `i % lanes`.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    /// The bits that stand for a placement.
    pub present: &'a [u32],
    /// For each rising diagonal, a vector of the placements that use it.
    pub rising: &'a [u32],
    pub falling: &'a [u32],
    /// The cell of each placement.
    pub owners: &'a [u16],
}

/// A placement while it is being sorted.
#[derive(Clone, Copy)]
struct Member {
    key: u32,
    index: u32,
    cell: u16,
}

/// The members from `start` to the start of the branch after it.
struct Branch {
    end: usize,
    depth: u8,
    /// The key bits of the forks above.
    forked: u32,
    /// How many members have each key bit.
    users: [usize; KEY_BITS],
}

impl Tree {
    pub async fn new(cells: &Cells, n: usize, lanes: usize, pacer: &mut Pacer) -> Self {
        let mut members = members(cells, n, pacer).await;
        let (leaf_size, leaves) = (32 * lanes, members.len().div_ceil(32 * lanes));
        let mut tree = Self {
            steps: Vec::with_capacity(2 * leaves),
            vectors: Vec::with_capacity(leaves * (1 + 2 * n) * lanes),
            owners: Vec::with_capacity(leaves * leaf_size),
            lanes,
            diagonals: n,
        };
        let popularity: [usize; KEY_BITS] = std::array::from_fn(|bit| popularity(bit, n));
        let users = users(&members, pacer).await;
        let mut branches = vec![Branch { end: members.len(), depth: 0, forked: 0, users }];
        let mut start = 0;
        while let Some(branch) = branches.last_mut() {
            let (members, depth) = (&mut members[start..branch.end], branch.depth);
            let Some((bit, taken)) = branch.best_fork(members.len(), leaf_size, &popularity) else {
                for members in members.chunks(leaf_size) {
                    tree.add_leaf(depth, members, cells);
                    pacer.spend(2 * members.len() * cells.rows.len()).await;
                }
                start = branch.end;
                branches.pop();
                continue;
            };
            tree.steps.push(Step::Fork { depth, key_bit: bit as u8 });
            bring_forward(members, bit, pacer).await;
            let users = self::users(&members[..taken], pacer).await;
            branch.users.iter_mut().zip(users).for_each(|(left, taken)| *left -= taken);
            let forked = branch.forked | 1 << bit;
            branches.push(Branch { end: start + taken, depth: depth + 1, forked, users });
        }
        tree
    }

    pub fn leaf(&self, index: usize) -> Leaf<'_> {
        let (len, size) = ((1 + 2 * self.diagonals) * self.lanes, 32 * self.lanes);
        let (present, diagonals) = self.vectors[index * len..][..len].split_at(self.lanes);
        let (rising, falling) = diagonals.split_at(self.diagonals * self.lanes);
        Leaf { present, rising, falling, owners: &self.owners[index * size..][..size] }
    }

    fn add_leaf(&mut self, depth: u8, members: &[Member], cells: &Cells) {
        let Self { lanes, diagonals, .. } = *self;
        let (index, start) = (self.owners.len() / (32 * lanes), self.vectors.len());
        self.steps.push(Step::Leaf { depth, index: index as u32 });
        self.owners.extend(members.iter().map(|member| member.cell));
        self.owners.resize((index + 1) * 32 * lanes, 0);
        self.vectors.resize(start + (1 + 2 * diagonals) * lanes, 0);

        let vectors = &mut self.vectors[start..];
        let mut placements = [[0; MAX_SIDE / 2]; 32];
        for lane in 0..lanes.min(members.len()) {
            let own = members[lane..].iter().step_by(lanes);
            let placements = &mut placements[..own.len()];
            for (placement, member) in placements.iter_mut().zip(own) {
                *placement = cells.placements[member.index as usize];
            }
            cells.transpose(placements, diagonals, |vector, bits| {
                vectors[vector * lanes + lane] |= bits;
            });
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

async fn members(cells: &Cells, n: usize, pacer: &mut Pacer) -> Vec<Member> {
    let len = u32::try_from(cells.placements.len()).expect("a block is cut to fit memory");
    let (keys, mut members) = (Keys::new(cells, n), Vec::with_capacity(len as usize));
    for (cell, range) in cells.ranges().enumerate() {
        for start in range.clone().step_by(STRETCH) {
            let stretch = start..range.end.min(start + STRETCH);
            members.extend(stretch.clone().map(|index| Member {
                key: keys.of(&cells.placements[index]),
                index: index as u32,
                // A quarter has at most C(16, 8) = 12,870 cells.
                cell: cell as u16,
            }));
            pacer.spend(3 * stretch.len()).await;
        }
    }
    members
}

/// Moves the members that have this key bit to the front, with no branch to mispredict.
async fn bring_forward(members: &mut [Member], bit: usize, pacer: &mut Pacer) {
    let mut front = 0;
    for start in (0..members.len()).step_by(STRETCH) {
        let stretch = start..members.len().min(start + STRETCH);
        for at in stretch.clone() {
            let has_bit = members[at].key >> bit & 1;
            members.swap(front, at);
            front += has_bit as usize;
        }
        pacer.spend(2 * stretch.len()).await;
    }
}

/// How many of `members` have each key bit.
async fn users(members: &[Member], pacer: &mut Pacer) -> [usize; KEY_BITS] {
    const LOW_BITS: u32 = 0x0101_0101;
    let mut users = [0; KEY_BITS];
    // Each byte of a sum counts one key bit, so it can take 255 members.
    for members in members.chunks(255) {
        let mut sums = [0; 8];
        for member in members {
            for (shift, sum) in sums.iter_mut().enumerate() {
                *sum += member.key >> shift & LOW_BITS;
            }
        }
        for (bit, users) in users.iter_mut().enumerate() {
            *users += usize::from(sums[bit % 8].to_le_bytes()[bit / 8]);
        }
        pacer.spend(2 * members.len()).await;
    }
    users
}
