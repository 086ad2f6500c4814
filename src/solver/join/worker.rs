//! Sums `light · dark` over the pieces of a plan.

use std::sync::Mutex;

use super::matches::Matches;
use super::pieces::{Piece, Pieces, Shard};
use super::plan::Plan;
use super::quarter::{Cells, Quarter, Scratch};
use super::sieve::Sieve;
use super::symmetry::{Lines, below, up_to, weight};
use crate::solver::grid::Grid;
use crate::solver::progress::Progress;
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// About how many placements a worker keeps for its leaders. This is what bounds its memory.
const KEPT_PLACEMENTS: usize = 400_000;

/// More sets of columns than this at once would push the matches out of the L2 cache.
const MAX_BLOCK: usize = 128;

/// A count that any number of threads can work on together.
pub struct Join {
    plan: Plan,
    pieces: Mutex<Pieces>,
    cost: f64,
    backend: Backend,
    /// With few, a small board is cut up the way a large one is.
    pub kept_placements: usize,
}

impl Join {
    pub async fn new(grid: &Grid, shard: Shard, backend: Backend, threads: usize) -> Self {
        let plan = Plan::new(grid).await;
        let pieces = Pieces::new(&plan.bands, shard, threads);
        let (cost, pieces) = (pieces.cost() as f64, Mutex::new(pieces));
        Self { plan, pieces, cost, backend, kept_placements: KEPT_PLACEMENTS }
    }

    /// Takes pieces until none is left, and returns their part of the count.
    pub async fn work(&self, progress: &Progress) -> u128 {
        let mut worker = Worker {
            join: self,
            progress,
            scratch: Scratch::default(),
            light: Matches::default(),
            dark: Matches::default(),
        };
        let mut sum = 0;
        while let Some(piece) = self.take() {
            sum += worker.piece(piece).await;
        }
        sum
    }

    fn take(&self) -> Option<Piece> {
        self.pieces.lock().expect("dealing does not panic").take()
    }
}

struct Worker<'a> {
    join: &'a Join,
    progress: &'a Progress,
    scratch: Scratch,
    light: Matches,
    dark: Matches,
}

/// Some sets `c` and some sets `d`.
#[derive(Clone, Copy)]
struct Block<'a> {
    c: &'a [Lines],
    d: &'a [Lines],
}

/// What one set of rows gives a block: probes of one colour, and the sieve of the other.
struct Half {
    rows: Lines,
    probes: Cells,
    sieve: Sieve,
}

impl Worker<'_> {
    async fn piece(&mut self, piece: Piece) -> u128 {
        let band = &self.join.plan.bands[piece.band];
        let family = &self.join.plan.families[band.family];
        let (leaders, odd_rows) = (&family.a[band.leaders.clone()], &family.b[piece.units.clone()]);
        let last = leaders[leaders.len() - 1];
        let (all_c, all_d) =
            (&family.c[..up_to(&family.c, last)], &family.d[..up_to(&family.d, last)]);

        let kept = self.join.kept_placements;
        let fitting = kept / (leaders.len() * band.cell_size);
        let side = (fitting / Line::LANES * Line::LANES).clamp(Line::LANES, MAX_BLOCK);
        // On the largest boards even the narrowest block holds too much for all leaders at once.
        let groups = leaders.chunks(kept.div_ceil(side * band.cell_size));
        let steps = groups.len() * all_c.len() * all_d.len() * odd_rows.len();
        let progress_per_step = piece.cost() as f64 / self.join.cost / steps as f64;

        let mut sum = 0;
        for leaders in groups {
            for c in all_c.chunks(side) {
                for d in all_d.chunks(side) {
                    sum += self.block(leaders, odd_rows, Block { c, d }, progress_per_step).await;
                }
            }
        }
        sum
    }

    async fn block(
        &mut self,
        leaders: &[Lines],
        odd_rows: &[Lines],
        block: Block<'_>,
        progress_per_step: f64,
    ) -> u128 {
        let mut sum = 0;
        let mut even_halves = Vec::new();
        for &a in &leaders[below(leaders, block.c[0]).max(below(leaders, block.d[0]))..] {
            even_halves.push(self.even_half(a, block).await);
        }
        for &b in odd_rows {
            let odd = self.odd_half(b, block).await;
            let first = even_halves.partition_point(|even| even.rows.rank < b.rank);
            for even in &even_halves[first..] {
                sum += self.join_halves(even, &odd, block).await;
            }
            self.progress.add(progress_per_step * (block.c.len() * block.d.len()) as f64);
        }
        sum
    }

    async fn even_half(&mut self, a: Lines, Block { c, d }: Block<'_>) -> Half {
        let [light, dark] = &self.join.plan.quarters[0];
        let (c, d) = (&c[..up_to(c, a)], &d[..up_to(d, a)]);
        let probes = light.place(a.light, light_of(c), &mut self.scratch).await;
        Half { rows: a, probes, sieve: self.sieve(dark, a.dark, dark_of(d)).await }
    }

    async fn odd_half(&mut self, b: Lines, Block { c, d }: Block<'_>) -> Half {
        let [dark, light] = &self.join.plan.quarters[1];
        let probes = dark.place(b.dark, dark_of(c), &mut self.scratch).await;
        Half { rows: b, probes, sieve: self.sieve(light, b.light, light_of(d)).await }
    }

    async fn sieve(&mut self, quarter: &Quarter, rows: u32, columns: Vec<u32>) -> Sieve {
        let cells = quarter.place(rows, columns, &mut self.scratch).await;
        Sieve::new(&cells, self.join.plan.n, &mut self.scratch.pacer).await
    }

    async fn join_halves(&mut self, even: &Half, odd: &Half, block: Block<'_>) -> u128 {
        if [even, odd].iter().any(|half| half.probes.placements.is_empty()) {
            return 0;
        }
        let (backend, pacer) = (self.join.backend, &mut self.scratch.pacer);
        let cells = even.probes.ends.len();
        self.light.count(backend, (&even.probes, cells), &odd.sieve, pacer).await;
        self.dark.count(backend, (&odd.probes, cells), &even.sieve, pacer).await;
        let Self { light, dark, .. } = self;
        backend.run(Products { even, odd, block, light, dark, n: self.join.plan.n })
    }
}

fn light_of(sets: &[Lines]) -> Vec<u32> {
    sets.iter().map(|set| set.light).collect()
}

fn dark_of(sets: &[Lines]) -> Vec<u32> {
    sets.iter().map(|set| set.dark).collect()
}

/// The weighted sum of `light · dark` over one block, for one `a` and one `b`.
struct Products<'a> {
    even: &'a Half,
    odd: &'a Half,
    block: Block<'a>,
    light: &'a Matches,
    dark: &'a Matches,
    n: usize,
}

impl Kernel for Products<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> u128 {
        let (a, b) = (self.even.rows, self.odd.rows);
        let (untied, end) = (below(self.block.d, a), up_to(self.block.d, a));
        let (mut light, mut dark) = ([0; MAX_BLOCK], [0; MAX_BLOCK]);
        let padded = end.next_multiple_of(Line::LANES);
        let mut sum = 0;
        for (cell, &c) in self.block.c[..up_to(self.block.c, a)].iter().enumerate() {
            self.light.gather(cell, &self.odd.sieve, &mut light[..padded]);
            self.dark.gather(cell, &self.even.sieve, &mut dark[..padded]);
            for (d, d_ties) in [(0..untied, false), (untied..end, true)] {
                sum +=
                    dot(&light[d.clone()], &dark[d], self.n) * u128::from(weight(a, b, c, d_ties));
            }
        }
        sum
    }
}

/// The result counts distinct solutions, so it is at most n!. That fits 64 bits up to n = 20, and
/// 128 bits up to n = 34.
#[inline(always)]
fn dot(light: &[u64], dark: &[u64], n: usize) -> u128 {
    let pairs = light.iter().zip(dark);
    match n {
        ..=20 => pairs.map(|(light, dark)| light * dark).sum::<u64>().into(),
        _ => pairs.map(|(&light, &dark)| u128::from(light) * u128::from(dark)).sum(),
    }
}
