//! The listing kernel: backtracking over the last rows, a vector of boards at a time.
//!
//! Each row has a queue of partial boards, kept as one array per field. A pass takes a vector of
//! them and tries the lowest untried square of each, without a branch:
//!
//! ```text
//! row r      [ done | ▓▓▓▓ | waiting | ▒▒ ]   ▒ those of ▓ with more to try, queued again
//!                      │
//! row r + 1  [ waiting | ░░░ ]                ░ their children that have a free square
//! ```
//!
//! When the lower queue has a few hundred boards the search goes down to empty it, so memory is
//! fixed and stays in cache. Entries are never moved, so a solution is read by following each
//! one's parent up the rows: an entry's queen is its lowest untried square.

use super::prefixes::Attacks;
use crate::solver::simd::{Kernel, Line, Simd};

/// The most rows that a sweep fills. Their columns and a root's index share a 64-bit key.
pub const MAX_ROWS: usize = 11;
pub const COLUMN_BITS: usize = 5;
pub const MAX_ROOTS: usize = 256;

/// How many boards a queue collects before the search goes down to it.
const FULL: usize = 256;
/// How many boards one run of the kernel takes before it returns, so that its caller can pause.
const RUN: usize = 100_000;

const LANE_NUMBERS: [u32; Line::LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A vector loaded `k` entries before the middle has its first `k` lanes set.
static FIRST_LANES: [[u32; Line::LANES]; 2] = [[u32::MAX; _], [0; _]];

/// The fields of a queue, in order.
const FIELDS: usize = 5;
const UNTRIED: usize = 3;
const PARENT: usize = 4;

struct Queue {
    /// Columns, rightward and leftward attacks, untried squares and parents, `room` of each.
    fields: Vec<u32>,
    room: usize,
    open: u32,
    head: usize,
    len: usize,
}

impl Queue {
    /// A board is queued once for each free square, and has at most one for each row left.
    fn new(open: u32, rows_left: usize) -> Self {
        // An odd number of cache lines keeps the fields out of each other's cache sets.
        let room = ((FULL / Line::LANES + 1) * rows_left + 1 | 1) * Line::LANES;
        Self { fields: vec![0; FIELDS * room], room, open, head: 0, len: 0 }
    }

    fn get(&self, field: usize, entry: usize) -> u32 {
        self.fields[field * self.room + entry]
    }

    #[inline(always)]
    fn split(&mut self) -> [&mut [u32]; FIELDS] {
        let mut rest = &mut self.fields[..];
        [(); FIELDS]
            .map(|()| rest.split_off_mut(..self.room).expect("there is room for each field"))
    }
}

pub struct Sweep {
    queues: Vec<Queue>,
    row: usize,
    /// For each solution, its root's index and then its columns, so that keys sort as boards do.
    pub keys: Vec<u64>,
}

impl Sweep {
    /// Prepares to fill the rows whose open squares are given, below each of `roots`.
    pub fn new(open: &[u32], roots: &[Attacks]) -> Self {
        assert!(open.len() <= MAX_ROWS && roots.len() <= MAX_ROOTS);
        let mut queues: Vec<Queue> = open
            .iter()
            .enumerate()
            .map(|(row, &squares)| Queue::new(squares, open.len() - row))
            .collect();
        let first = &mut queues[0];
        for (index, root) in (0..).zip(roots).filter(|(_, root)| open[0] & !root.any() != 0) {
            let entry = [root.columns, root.rightward, root.leftward, open[0] & !root.any(), index];
            let len = first.len;
            first.split().into_iter().zip(entry).for_each(|(field, value)| field[len] = value);
            first.len += 1;
        }
        Self { queues, row: 0, keys: Vec::new() }
    }

    /// Every board in the last queue is a solution, as only one column is left for it.
    #[inline(always)]
    fn record_solutions(&mut self) {
        let last = &mut self.queues[self.row];
        last.head = last.len;
        for mut entry in 0..last.len {
            let mut key = 0;
            for (place, queue) in self.queues.iter().rev().enumerate() {
                key |=
                    u64::from(queue.get(UNTRIED, entry).trailing_zeros()) << (place * COLUMN_BITS);
                entry = queue.get(PARENT, entry) as usize;
            }
            self.keys.push((entry as u64) << (self.queues.len() * COLUMN_BITS) | key);
        }
    }
}

impl Kernel for &mut Sweep {
    /// Whether the sweep is over.
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let mut taken = 0;
        while taken < RUN {
            match &mut self.queues[self.row..] {
                [queue, ..] if queue.head == queue.len => match self.row.checked_sub(1) {
                    Some(above) => self.row = above,
                    None => return true,
                },
                [queue, below, ..] => {
                    taken += refill(simd, queue, below);
                    self.row += 1;
                }
                _ => self.record_solutions(),
            }
        }
        false
    }
}

/// Fills the empty queue `below` with children of `queue`. Returns how many boards that took.
#[inline(always)]
fn refill<S: Simd>(simd: S, queue: &mut Queue, below: &mut Queue) -> usize {
    let (mut head, mut len, mut children) = (queue.head, queue.len, 0);
    let open = simd.splat(below.open);
    let (mut fields, mut child_fields) = (queue.split(), below.split());
    while head < len && children < FULL {
        let taken = S::LANES.min(len - head);
        let live = simd.load(&FIRST_LANES.as_flattened()[Line::LANES - taken..]);
        let columns = simd.load(&fields[0][head..]);
        let rightward = simd.load(&fields[1][head..]);
        let leftward = simd.load(&fields[2][head..]);
        let untried = simd.and(simd.load(&fields[UNTRIED][head..]), live);
        let parent = simd.load(&fields[PARENT][head..]);

        let later = simd.and(untried, simd.add(untried, simd.splat(u32::MAX)));
        let queen = simd.and_not(untried, later);
        len += append(simd, &mut fields, len, [columns, rightward, leftward, later, parent]);

        let columns = simd.or(columns, queen);
        let rightward = simd.add(simd.or(rightward, queen), simd.or(rightward, queen));
        let leftward = simd.halve(simd.or(leftward, queen));
        let free =
            simd.and_not(simd.and(open, live), simd.or(columns, simd.or(rightward, leftward)));
        let parent = simd.add(simd.splat(head as u32), simd.load(&LANE_NUMBERS));
        children +=
            append(simd, &mut child_fields, children, [columns, rightward, leftward, free, parent]);
        head += taken;
    }
    let taken = head - queue.head;
    (queue.head, queue.len, below.head, below.len) = (head, len, 0, children);
    taken
}

/// Writes the boards that have a square to try at `end`, and returns how many they are.
#[inline(always)]
fn append<S: Simd>(
    simd: S,
    fields: &mut [&mut [u32]; FIELDS],
    end: usize,
    boards: [S::Vector; FIELDS],
) -> usize {
    let (choice, chosen) = simd.nonzero(boards[UNTRIED]);
    for (field, vector) in fields.iter_mut().zip(boards) {
        simd.store(simd.pack(choice, vector), &mut field[end..]);
    }
    chosen
}
