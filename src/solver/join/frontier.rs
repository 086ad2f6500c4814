//! The search for a quarter's placements: a row at a time, over vectors of partial placements.
//!
//! ```text
//! for each row but the last:
//!     for each vector of parents:
//!         as often as they have columns left:
//!             put a queen on each lane's lowest untried square
//!             keep the lanes that had one, and that leave the next row a free square
//! ```
//!
//! No branch depends on a square. The last row needs no pass, as only one column is left for it.

use std::ops::Range;

use super::cells::{MAX_SIDE, Placement, Row};
use crate::solver::pace::Pacer;
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// How many parents are extended between two chances to pause.
const STRETCH: usize = 4_096;

/// A partial placement has a lane in each of these lists. The first has the columns left, and
/// above them the number of its cell.
const COLUMNS: usize = 0;
/// The squares of the next row that are attacked along each kind of diagonal.
const RIGHTWARD: usize = 1;
const LEFTWARD: usize = 2;
/// The squares of the first [`SQUARES_PER_LANE`] queens, four bits each, and then of the others.
const HEAD: usize = 3;
const TAIL: usize = 4;

const SQUARES_PER_LANE: usize = 8;

type Lists = [Vec<u32>; TAIL + 1];

pub struct Frontier {
    backend: Backend,
    parents: Lists,
    children: Lists,
    len: usize,
    /// How many rows have their queen recorded.
    depth: usize,
}

impl Frontier {
    pub fn new(backend: Backend) -> Self {
        Self { backend, parents: Lists::default(), children: Lists::default(), len: 0, depth: 0 }
    }

    /// Finds the placements on `rows` and each of the sets of columns.
    pub async fn search(&mut self, rows: &[Row], column_sets: &[u32], pacer: &mut Pacer) {
        self.start(rows.first(), column_sets);
        for (&row, &next) in rows.iter().zip(rows.iter().skip(1)) {
            let (len, depth, choices) = (self.len, self.depth, rows.len() - self.depth);
            if len == 0 {
                return;
            }
            // Lanes with no column left have no children.
            self.parents[COLUMNS][len..][..Line::LANES].fill(0);
            let mut kept = 0;
            for start in (0..len).step_by(STRETCH) {
                let range = start..len.min(start + STRETCH);
                let work = range.len() * choices;
                make_room(&mut self.children, kept + work);
                let (parents, children) = (&self.parents, &mut self.children);
                let pass = Pass { row, next, depth, choices, parents, range, children, kept };
                kept = self.backend.run(pass);
                pacer.spend(20 + work / 2).await;
            }
            std::mem::swap(&mut self.parents, &mut self.children);
            (self.len, self.depth) = (kept, depth + 1);
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// For some of the placements, the index of their set of columns.
    pub fn cells(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        self.parents[COLUMNS][range].iter().map(|&columns| columns as usize >> MAX_SIDE)
    }

    /// The same placements, on a quarter of this width.
    pub fn placements(&self, range: Range<usize>, width: usize) -> impl Iterator<Item = Placement> {
        const LOW_NIBBLES: u64 = u64::from_ne_bytes([0x0f; 8]);
        let [columns, heads, tails] =
            [COLUMNS, HEAD, TAIL].map(|list| &self.parents[list][range.clone()]);
        let (depth, recorded) = (self.depth, (1 << (4 * self.depth)) - 1);
        columns.iter().zip(heads).zip(tails).map(move |((&columns, &head), &tail)| {
            // With no rows there is no column left, and this is 0.
            let last = u64::from((columns | 1 << MAX_SIDE).trailing_zeros()) % MAX_SIDE as u64;
            let squares =
                (u64::from(tail) << 32 | u64::from(head)) & recorded | last << (4 * depth);
            ((squares & LOW_NIBBLES) + (squares >> 4 & LOW_NIBBLES) * width as u64).to_le_bytes()
        })
    }

    fn start(&mut self, first: Option<&Row>, column_sets: &[u32]) {
        make_room(&mut self.parents, column_sets.len());
        (self.len, self.depth) = (0, 0);
        for (cell, &columns) in (0..).zip(column_sets) {
            self.parents[COLUMNS][self.len] = cell << MAX_SIDE | columns;
            self.len += usize::from(first.is_none_or(|row| row.open & columns != 0));
        }
        self.parents[RIGHTWARD..=LEFTWARD].iter_mut().for_each(|list| list[..self.len].fill(0));
    }
}

/// A whole vector is stored even for one lane.
fn make_room(lists: &mut Lists, len: usize) {
    if lists[COLUMNS].len() < len + Line::LANES {
        lists.iter_mut().for_each(|list| list.resize(len + Line::LANES, 0));
    }
}

/// Gives some parents a queen in `row`, and appends the children after the `kept` ones.
struct Pass<'a> {
    row: Row,
    next: Row,
    depth: usize,
    choices: usize,
    parents: &'a Lists,
    range: Range<usize>,
    children: &'a mut Lists,
    kept: usize,
}

impl Kernel for Pass<'_> {
    /// How many children there now are.
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        match self.depth < SQUARES_PER_LANE {
            true => self.extend::<S, { HEAD + 1 }>(simd),
            false => self.extend::<S, { TAIL + 1 }>(simd),
        }
    }
}

impl Pass<'_> {
    /// Uses the first `LISTS` lists, and records the queen in the last of them.
    #[inline(always)]
    fn extend<S: Simd, const LISTS: usize>(self, simd: S) -> usize {
        let Self { row, next, depth, choices, range, mut kept, .. } = self;
        let (gap, place) = ((next.row - row.row) as u32 / 2, 4 * (depth % SQUARES_PER_LANE) as u32);
        // One length for all lists lets one check of the bounds serve them all.
        let (from_len, to_len) = (self.parents[COLUMNS].len(), self.children[COLUMNS].len());
        let parents = self.parents.each_ref().map(|list| &list[..from_len]);
        let mut children = self.children.each_mut().map(|list| &mut list[..to_len]);
        for at in range.step_by(S::LANES) {
            let mut parent = [simd.splat(0); LISTS];
            for (lanes, list) in parent.iter_mut().zip(parents) {
                *lanes = simd.load(&list[at..]);
            }
            parent[LISTS - 1] = simd.and(parent[LISTS - 1], simd.splat((1 << place) - 1));
            let mut untried = free(simd, &parent, row);
            for _ in 0..choices {
                let later = simd.and(untried, simd.add(untried, simd.splat(u32::MAX)));
                let queen = simd.and_not(untried, later);
                let mut child = parent;
                child[COLUMNS] = simd.and_not(parent[COLUMNS], queen);
                child[RIGHTWARD] = simd.shift_left(simd.or(parent[RIGHTWARD], queen), gap);
                child[LEFTWARD] = simd.shift_right(simd.or(parent[LEFTWARD], queen), gap);
                let square = simd.shift_left(simd.lowest_one(untried), place);
                child[LISTS - 1] = simd.or(parent[LISTS - 1], square);

                let goes_on =
                    simd.nonzero_mask(queen) & simd.nonzero_mask(free(simd, &child, next));
                let (choice, chosen) = simd.choose(goes_on);
                for (lanes, list) in child.into_iter().zip(&mut children) {
                    simd.store(simd.pack(choice, lanes), &mut list[kept..]);
                }
                (kept, untried) = (kept + chosen, later);
            }
        }
        kept
    }
}

#[inline(always)]
fn free<S: Simd>(simd: S, partial: &[S::Vector], row: Row) -> S::Vector {
    let attacked = simd.or(partial[RIGHTWARD], partial[LEFTWARD]);
    simd.and_not(simd.and(partial[COLUMNS], simd.splat(row.open)), attacked)
}
