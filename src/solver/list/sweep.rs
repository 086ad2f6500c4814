//! The listing kernel: backtracking over the last rows, a vector of boards at a time.
//!
//! Each row has a queue of partial boards, kept as one array per field. A pass takes a vector of
//! them and tries the lowest untried square of each, without a branch:
//!
//! ```text
//! row r      [ done | ▓▓▓▓ | waiting | ▒▒ ]   ▒ those of ▓ with more to try, queued again
//!                      │
//! row r + 1  [ waiting | ░░░ ]                ░ their children that are not dead ends
//! ```
//!
//! A dead end has a row or a column with no queen and no free square. Looking for one costs less
//! than queueing a board, and saves a third of the boards at n = 14.
//!
//! When the lower queue has a few hundred boards the search goes down to empty it, so memory is
//! fixed and stays in cache. Entries are never moved, so a solution is read by following each
//! one's parent up the rows: an entry's queen is its lowest untried square.

use std::ops::Range;

use super::prefixes::Attacks;
use crate::solver::simd::{Kernel, Line, Simd};

/// The most rows that a sweep fills. Their columns and a root's index share a 64-bit key.
pub const MAX_ROWS: usize = 11;
const COLUMN_BITS: usize = 5;
pub const MAX_ROOTS: usize = 256;

/// How many boards a queue collects before the search goes down to it.
const FULL: usize = 256;
/// How many boards one run of the kernel takes before it returns, so that its caller can pause.
const RUN: usize = 50_000;

const LANE_NUMBERS: [u32; Line::LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A vector loaded `k` entries before the middle has its first `k` lanes set.
static FIRST_LANES: [[u32; Line::LANES]; 2] = [[u32::MAX; _], [0; _]];

/// A board is queued once for each free square, and has at most one for each row left. The total
/// is an odd number of cache lines, which keeps the fields out of each other's cache sets.
const ROOM: usize = (FULL + Line::LANES) * MAX_ROWS + 2 * Line::LANES;

/// Columns, rightward and leftward attacks, untried squares, and parents.
type Fields = [[u32; ROOM]; 5];
const UNTRIED: usize = 3;
const PARENT: usize = 4;

pub struct Sweep {
    open: Vec<u32>,
    all_columns: u32,
    /// A [`Fields`] for each row. Flat, because a vector of large arrays is filled by copying.
    queues: Vec<u32>,
    /// The entries of each queue that are still waiting.
    waiting: Vec<Range<usize>>,
    row: usize,
    pub keys: Vec<Key>,
}

/// A solution: its root's index and then its columns, so that keys sort as boards do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    pub fn root(self) -> usize {
        (self.0 >> (MAX_ROWS * COLUMN_BITS)) as usize
    }

    /// Those past the sweep's last row are 0.
    pub fn columns(self) -> [u8; MAX_ROWS] {
        std::array::from_fn(|row| (self.0 >> Self::place(row)) as u8 % (1 << COLUMN_BITS))
    }

    #[inline(always)]
    fn place(row: usize) -> usize {
        (MAX_ROWS - 1 - row) * COLUMN_BITS
    }
}

impl Sweep {
    /// Prepares to fill the rows whose open squares are given, which are the last of `n`, below
    /// each of `roots`.
    pub fn new(n: usize, open: &[u32], roots: &[Attacks]) -> Self {
        assert!(open.len() <= MAX_ROWS && roots.len() <= MAX_ROOTS);
        let mut queues = vec![0; open.len() * size_of::<Fields>() / size_of::<u32>()];
        let mut waiting = vec![0..0; open.len()];
        for (index, root) in (0..).zip(roots).filter(|(_, root)| open[0] & !root.any() != 0) {
            let entry = [root.columns, root.rightward, root.leftward, open[0] & !root.any(), index];
            for (field, value) in by_row(&mut queues)[0].iter_mut().zip(entry) {
                field[waiting[0].end] = value;
            }
            waiting[0].end += 1;
        }
        let all_columns = u32::MAX >> (u32::BITS as usize - n);
        Self { open: open.to_vec(), all_columns, queues, waiting, row: 0, keys: Vec::new() }
    }

    /// Every board in the last queue is a solution, as only one column is left for it. They are
    /// read together, a row at a time, so that their look-ups overlap.
    #[inline(always)]
    fn record_solutions(&mut self) {
        let (last, above) = by_row(&mut self.queues).split_last_mut().expect("a sweep has a row");
        let [.., queens, entries] = last;
        let solutions = std::mem::take(&mut self.waiting[self.row]);
        let recorded = self.keys.len();
        let column = |untried: u32, row| u64::from(untried.trailing_zeros()) << Key::place(row);
        self.keys.extend(queens[solutions].iter().map(|&queen| Key(column(queen, above.len()))));
        let keys = &mut self.keys[recorded..];
        for (row, queue) in above.iter().enumerate().rev() {
            for (key, entry) in keys.iter_mut().zip(entries.iter_mut()) {
                key.0 |= column(queue[UNTRIED][*entry as usize], row);
                *entry = queue[PARENT][*entry as usize];
            }
        }
        for (key, &root) in keys.iter_mut().zip(entries.iter()) {
            key.0 |= u64::from(root) << (MAX_ROWS * COLUMN_BITS);
        }
    }

    /// Fills the empty queue below this row's with children. Returns how many boards that took.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S) -> usize {
        let [queue, below] = by_row(&mut self.queues)[self.row..]
            .first_chunk_mut()
            .expect("this is not the last row");
        let Range { start, mut end } = self.waiting[self.row];
        let (mut head, mut children) = (start, 0);
        let (open, further) = (simd.splat(self.open[self.row + 1]), &self.open[self.row + 2..]);
        let all_columns = simd.splat(self.all_columns);
        while head < end && children < FULL {
            let taken = S::LANES.min(end - head);
            let live = simd.load(&FIRST_LANES.as_flattened()[Line::LANES - taken..]);
            let columns = simd.load(&queue[0][head..]);
            let rightward = simd.load(&queue[1][head..]);
            let leftward = simd.load(&queue[2][head..]);
            let untried = simd.and(simd.load(&queue[UNTRIED][head..]), live);
            let parent = simd.load(&queue[PARENT][head..]);

            let later = simd.and(untried, simd.add(untried, simd.splat(u32::MAX)));
            let queen = simd.and_not(untried, later);
            let again = [columns, rightward, leftward, later, parent];
            end += append(simd, queue, end, simd.nonzero(later), again);

            let columns = simd.or(columns, queen);
            let rightward = simd.add(simd.or(rightward, queen), simd.or(rightward, queen));
            let leftward = simd.halve(simd.or(leftward, queen));
            let free =
                simd.and_not(simd.and(open, live), simd.or(columns, simd.or(rightward, leftward)));
            let parent = simd.add(simd.splat(head as u32), simd.load(&LANE_NUMBERS));
            let child = [columns, rightward, leftward, free, parent];
            let hopeful = simd.choose(hopeful(simd, child, further, all_columns));
            children += append(simd, below, children, hopeful, child);
            head += taken;
        }
        self.waiting[self.row] = head..end;
        self.row += 1;
        self.waiting[self.row] = 0..children;
        head - start
    }
}

impl Kernel for &mut Sweep {
    /// Whether the sweep is over.
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let mut taken = 0;
        while taken < RUN {
            if self.waiting[self.row].is_empty() {
                let Some(above) = self.row.checked_sub(1) else { return true };
                self.row = above;
            } else if self.row + 1 < self.open.len() {
                taken += self.descend(simd);
            } else {
                self.record_solutions();
            }
        }
        false
    }
}

#[inline(always)]
fn by_row(queues: &mut [u32]) -> &mut [Fields] {
    queues.as_chunks_mut().0.as_chunks_mut().0
}

/// A bit for each board that has a free square in every row and column that lacks a queen.
/// `further` has the open squares of the rows after the boards' own.
#[inline(always)]
fn hopeful<S: Simd>(
    simd: S,
    [columns, mut rightward, mut leftward, free, _]: [S::Vector; 5],
    further: &[u32],
    all_columns: S::Vector,
) -> u32 {
    let (mut hopeful, mut reached) = (simd.nonzero_mask(free), simd.or(columns, free));
    for &open in further {
        (rightward, leftward) = (simd.add(rightward, rightward), simd.halve(leftward));
        let free = simd.and_not(simd.splat(open), simd.or(columns, simd.or(rightward, leftward)));
        hopeful &= simd.nonzero_mask(free);
        reached = simd.or(reached, free);
    }
    hopeful & !simd.nonzero_mask(simd.and_not(all_columns, reached))
}

/// Writes the chosen boards at `end`, and returns how many they are.
#[inline(always)]
fn append<S: Simd>(
    simd: S,
    queue: &mut Fields,
    end: usize,
    (choice, chosen): (S::Choice, usize),
    boards: [S::Vector; 5],
) -> usize {
    for (field, vector) in queue.iter_mut().zip(boards) {
        simd.store(simd.pack(choice, vector), &mut field[end..]);
    }
    chosen
}
