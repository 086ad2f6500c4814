//! Cuts a listing into batches of about equal work, and solves one.

use std::sync::Mutex;

use super::estimate::{branching, nodes};
use super::lookahead::Lookahead;
use super::prefixes::{Attacks, Prefixes};
use super::sweep::{Key, MAX_ROOTS, MAX_ROWS, Sweep};
use crate::board::{Boards, MAX_EXHAUSTIVE_N, is_least_of_class};
use crate::solver::classes::by_first_queen;
use crate::solver::pace::{Pacer, pause};
use crate::solver::{Backend, Grid, Progress, SolutionSet};

/// The nodes that a batch should have: enough to be worth a thread, few enough to keep waiting.
const BATCH_NODES: f64 = 400_000.0;

/// Later batches have up to `MOST_GROWTH` times as many. Each batch has a fixed cost, but a short
/// page should not wait for a long one.
const BATCHES_PER_GROWTH: usize = 8;
const MOST_GROWTH: usize = 4;

/// How far the walk goes for one batch, even if it finds nothing.
const MAX_STEPS: usize = 20_000;

/// The batches of a listing, in order. Taking one is quick; the work is in [`Batch::solve`].
pub struct Batches {
    /// The grids still to walk, the current one last.
    parts: Vec<Part>,
    part_count: usize,
    taken: usize,
    unique: bool,
    start: Vec<u8>,
}

struct Part {
    prefixes: Prefixes,
    lookahead: Option<Lookahead>,
    /// The open squares of the rows that the sweep fills.
    swept: Vec<u32>,
    roots_per_batch: usize,
}

impl Batches {
    /// Leaves out the solutions before `start`, which may name any number of rows.
    pub fn new(set: &SolutionSet, start: &[u8]) -> Self {
        let (whole, unique) = (set.grid(), set.is_unique());
        let grids = if unique { by_first_queen(whole) } else { vec![whole.clone()] };
        let grids = grids.iter().rev().map(|grid| grid.settled().0).filter(|grid| !grid.is_dead());
        let parts = Vec::from_iter(grids.map(|grid| Part::new(&grid, start, set.may_be_tight())));
        Self { part_count: parts.len(), parts, taken: 0, unique, start: start.to_vec() }
    }

    /// Whether it is plain that no batch is left.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    fn fraction_done(&self) -> f64 {
        self.parts.last().map_or(1.0, |part| {
            1.0 - (self.parts.len() as f64 - part.prefixes.fraction_done()) / self.part_count as f64
        })
    }
}

impl Part {
    fn new(grid: &Grid, start: &[u8], may_be_tight: bool) -> Self {
        let (n, branching) = (grid.n(), branching(grid));
        let small_enough = |&depth: &usize| nodes(&branching[depth..]) <= BATCH_NODES / 16.0;
        let depth = (n.saturating_sub(MAX_ROWS)..n).find(small_enough).unwrap_or(n - 1);
        let narrow = |&row| u32::try_from(row).expect("a set of solutions has at most 32 rows");
        let open: Vec<u32> = grid.rows().iter().map(narrow).collect();
        Self {
            prefixes: Prefixes::new(&open[..depth], start),
            lookahead: may_be_tight.then(|| Lookahead::new(grid, &branching)),
            swept: open[depth..].to_vec(),
            roots_per_batch: ((BATCH_NODES / nodes(&branching[depth..])) as usize)
                .clamp(1, MAX_ROOTS),
        }
    }
}

impl Iterator for Batches {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let part = self.parts.last_mut()?;
        let (mut prefixes, mut roots) = (Vec::new(), Vec::new());
        let growth = (1 + self.taken / BATCHES_PER_GROWTH).min(MOST_GROWTH);
        let wanted = (part.roots_per_batch * growth).min(MAX_ROOTS);
        self.taken += 1;
        for _ in 0..MAX_STEPS {
            if part.prefixes.is_done() || roots.len() == wanted {
                break;
            }
            part.prefixes.step(|prefix, attacks| {
                prefixes.extend_from_slice(prefix);
                roots.push(attacks);
            });
            if let Some(lookahead) = &part.lookahead
                && let Some(prefix) = part.prefixes.just_entered()
                && let Some(is_dead_end) = lookahead.is_dead_end(prefix)
            {
                if is_dead_end {
                    part.prefixes.abandon();
                }
                // Looking ahead is as much work as one call may take.
                break;
            }
        }
        let swept = part.swept.clone();
        self.parts.pop_if(|part| part.prefixes.is_done());
        Some(Batch { prefixes, roots, swept, unique: self.unique, start: self.start.clone() })
    }
}

/// Some consecutive prefixes, and the rows left to fill below them.
pub struct Batch {
    prefixes: Vec<u8>,
    roots: Vec<Attacks>,
    swept: Vec<u32>,
    unique: bool,
    start: Vec<u8>,
}

impl Batch {
    /// The solutions below these prefixes, in order.
    pub async fn solve(self, backend: Backend) -> Boards {
        let [depth, n] = self.rows();
        let mut keys = self.sweep(backend).await;
        keys.sort_unstable();

        let mut boards = Boards::with_capacity(n, keys.len());
        // Copying a fixed length is quicker, so there is room for a whole key after any prefix.
        let mut board = [0; MAX_EXHAUSTIVE_N + MAX_ROWS];
        let (mut pacer, mut started) = (Pacer::default(), false);
        for keys in keys.chunk_by(|a, b| a.root() == b.root()) {
            board[..depth].copy_from_slice(&self.prefixes[keys[0].root() * depth..][..depth]);
            for key in keys {
                board[depth..][..MAX_ROWS].copy_from_slice(&key.columns());
                let board = &board[..n];
                started = started || *board >= *self.start;
                if started && (!self.unique || is_least_of_class(board)) {
                    boards.push(board);
                }
            }
            pacer.spend(20 * keys.len()).await;
        }
        boards
    }

    /// How many they are, for a listing from the start.
    async fn count(self, backend: Backend) -> usize {
        if self.unique { self.solve(backend).await.len() } else { self.sweep(backend).await.len() }
    }

    async fn sweep(&self, backend: Backend) -> Vec<Key> {
        let mut sweep = Sweep::new(self.rows()[1], &self.swept, &self.roots);
        while !backend.run(&mut sweep) {
            pause().await;
        }
        sweep.keys
    }

    /// Those of a prefix, and of the board.
    fn rows(&self) -> [usize; 2] {
        let depth = self.prefixes.len() / self.roots.len().max(1);
        [depth, depth + self.swept.len()]
    }
}

/// A listing that several threads go through together, when the order does not matter.
pub struct SharedBatches {
    batches: Mutex<Batches>,
    backend: Backend,
}

impl SharedBatches {
    pub fn new(set: &SolutionSet, backend: Backend) -> Self {
        Self { batches: Mutex::new(Batches::new(set, &[])), backend }
    }

    /// Solves batches until none is left.
    pub async fn for_each(&self, progress: &Progress, mut visit: impl FnMut(Boards)) {
        while let Some(batch) = self.take(progress) {
            visit(batch.solve(self.backend).await);
            pause().await;
        }
    }

    /// Like [`SharedBatches::for_each`], where only the number of solutions matters.
    pub async fn count(&self, progress: &Progress) -> u128 {
        let mut solutions = 0;
        while let Some(batch) = self.take(progress) {
            solutions += batch.count(self.backend).await as u128;
            pause().await;
        }
        solutions
    }

    fn take(&self, progress: &Progress) -> Option<Batch> {
        let mut batches = self.batches.lock().expect("walking does not panic");
        let before = batches.fraction_done();
        let batch = batches.next();
        progress.add(batches.fraction_done() - before);
        batch
    }
}
