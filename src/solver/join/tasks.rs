//! Deals the work of a shard out to threads.
//!
//! Each thread that works on a block first makes the block's even half, and that is the only work
//! that threads repeat. So a thread keeps to its block until no unit is left, and then takes a block
//! that nobody has begun. When there is none, it joins the block that is furthest from its end.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::method::Cut;
use super::pieces::{Extent, Piece};
use super::plan::{Band, Plan};

/// What it costs to make a placement of an even half, in the picoseconds of the schemes' prices.
const PLACEMENT: f64 = 20_000.0;

/// A thread joins a block if each thread on it has this many times the cost of joining left to do.
const WORTH_JOINING: f64 = 3.0;

/// Blocks are made smaller until a thread's share of the count is this many times the cost of an
/// even half, and of a unit. Large units would keep the threads from ending together.
const EVEN_HALVES_PER_THREAD: f64 = 10.0;
const UNITS_PER_THREAD: f64 = 6.0;

/// No share is taken to be less than this. Smaller blocks would be mostly overhead.
const LEAST_SHARE: f64 = 20e9;

/// A block with its units, which any number of threads take one at a time.
pub struct Task {
    /// That of the piece that it was cut from, which decides the method.
    pub extent: Extent,
    pub band: Band,
    pub c: Range<usize>,
    pub d: Range<usize>,
    /// How many leaders share an even half.
    pub pool: usize,
    pub unit_cost: f64,
    next_unit: AtomicUsize,
    end_unit: usize,
}

impl Task {
    /// The index of a set `b` that no thread has had yet. They come in rising order.
    pub fn take_unit(&self) -> Option<usize> {
        Some(self.next_unit.fetch_add(1, Relaxed)).filter(|&unit| unit < self.end_unit)
    }

    /// For each of the threads that hold this task, which are all its holders but the list.
    fn cost_left_per_thread(self: &Arc<Self>) -> f64 {
        let units = self.end_unit.saturating_sub(self.next_unit.load(Relaxed));
        units as f64 * self.unit_cost / (Arc::strong_count(self) - 1) as f64
    }

    fn is_worth_joining(self: &Arc<Self>) -> bool {
        let sets = self.c.len().max(self.d.len());
        let joining = even_half_cost(&self.extent, self.band.leaders.len(), sets);
        self.cost_left_per_thread() > WORTH_JOINING * joining
    }
}

fn even_half_cost(extent: &Extent, leaders: usize, sets: usize) -> f64 {
    (leaders * extent.rotations * sets) as f64 * extent.cell_size as f64 * PLACEMENT
}

/// The work of one shard.
pub struct Tasks {
    pieces: VecDeque<Piece>,
    /// What is left of the piece that is being dealt. A large piece has millions of blocks.
    blocks: Box<dyn Iterator<Item = Task> + Send>,
    begun: Vec<Arc<Task>>,
    /// The cost of all pieces, over the number of threads.
    share: f64,
}

impl Tasks {
    pub fn new(pieces: Vec<Piece>, share: f64) -> Self {
        let pieces = pieces.into_iter().filter(|piece| !piece.units.is_empty()).collect();
        let blocks = Box::new(std::iter::empty());
        Self { pieces, blocks, begun: Vec::new(), share: share.max(LEAST_SHARE) }
    }

    /// `largest` gives the largest blocks that the method for a piece can take. The caller must
    /// hold the task until it has no unit left.
    pub fn take(&mut self, plan: &Plan, largest: impl Fn(&Extent) -> Cut) -> Option<Arc<Task>> {
        self.begun.retain(|task| Arc::strong_count(task) > 1);
        loop {
            if let Some(task) = self.blocks.next().map(Arc::new) {
                self.begun.push(task.clone());
                return Some(task);
            }
            let Some(piece) = self.pieces.pop_front() else { break };
            let extent = Extent::of(&piece, plan);
            let cut = self.narrowed(largest(&extent), &extent, piece.unit_cost as f64);
            self.blocks = Box::new(blocks(piece, extent, cut));
        }
        let joinable = self.begun.iter().filter(|task| task.is_worth_joining());
        joinable.max_by_key(|task| task.cost_left_per_thread() as u128).cloned()
    }

    /// Makes the blocks smaller where there are many threads for the work.
    fn narrowed(&self, cut: Cut, extent: &Extent, unit_cost: f64) -> Cut {
        let [c, d] = [cut.c.min(extent.c), cut.d.min(extent.d)];
        let per_leader = even_half_cost(extent, 1, c.max(d));
        let affordable = (self.share / EVEN_HALVES_PER_THREAD / per_leader) as usize;
        let pools = cut.pools.min(affordable / cut.pool).max(1);

        let leaders = extent.leaders.min(cut.pool * pools);
        let unit_cost = unit_cost * extent.fraction([leaders, c, d]);
        let excess = (unit_cost * UNITS_PER_THREAD / self.share).sqrt().max(1.0);
        let [c, d] = [c, d].map(|sets| (sets as f64 / excess).ceil() as usize);
        Cut { c, d, pools, ..cut }
    }
}

fn blocks(piece: Piece, extent: Extent, cut: Cut) -> impl Iterator<Item = Task> {
    let Piece { band: Band { family, leaders }, c, d, units, unit_cost } = piece;
    let areas =
        chunks(c, cut.c).flat_map(move |c| chunks(d.clone(), cut.d).map(move |d| (c.clone(), d)));
    let groups = chunks(leaders, cut.pool * cut.pools);
    let all =
        groups.flat_map(move |leaders| areas.clone().map(move |area| (leaders.clone(), area)));
    all.map(move |(leaders, (c, d))| Task {
        extent,
        unit_cost: unit_cost as f64 * extent.fraction([leaders.len(), c.len(), d.len()]),
        band: Band { family, leaders },
        c,
        d,
        pool: cut.pool,
        next_unit: units.start.into(),
        end_unit: units.end,
    })
}

fn chunks(range: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    range.clone().step_by(len).map(move |start| start..range.end.min(start + len))
}
