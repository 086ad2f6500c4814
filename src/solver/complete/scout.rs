//! The guide for short searches that start afresh, so that no early mistake is fatal.
//!
//! It forks on the line with the fewest squares for how often it has failed, which over the
//! restarts homes in on the tight part of a board (Boussemart, Hemery, Lecoutre and Sais, "Boosting
//! Systematic Search by Weighting Constraints", 2004). On that line it draws a square by its share
//! in the [`Relaxation`], and it abandons any branch that the relaxation refutes.

use super::lines::{Cell, Line, PerLine};
use super::relaxation::Relaxation;
use super::search::{Guide, Node, Verdict};
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// Rounds of balancing that the root gets at each restart, on top of all its earlier ones.
const ROUNDS_AT_RESTART: usize = 32;

/// Rounds of balancing at a fork, which starts from its parent's factors and needs only a few.
const ROUNDS_AT_FORK: usize = 3;

pub struct Scout {
    random: Random,
    failures: PerLine<u64>,
    root: Relaxation,
    /// The relaxation at each depth of the current branch.
    branch: Vec<Relaxation>,
}

impl Scout {
    pub fn new(random: Random) -> Self {
        Self { random, failures: PerLine::all(0), root: Relaxation::new(), branch: Vec::new() }
    }

    /// Prepares for a new search from `root`, which may show that none is needed.
    pub async fn restart(&mut self, root: &Node, pacer: &mut Pacer) -> Option<Verdict> {
        let earlier = self.root.clone();
        for _ in 0..ROUNDS_AT_RESTART {
            self.root.balance(&root.cells);
            pacer.spend(1_000 + root.cells.len() * Relaxation::COST_PER_CELL).await;
        }
        self.branch.clear();
        self.root.drift_since(&earlier).refutes(root).then_some(Verdict::Unsolvable)
    }

    fn tightest_line(&self, node: &Node) -> Option<Line> {
        let mut counts = PerLine::all(0);
        for line in node.cells.iter().flat_map(|cell| cell.lines()) {
            counts[line] += 1;
        }
        let vacant = node.board.vacant_rows().chain(node.board.vacant_columns());
        vacant.min_by_key(|&line| (counts[line] << 32) / (1 + self.failures[line]))
    }
}

impl Guide for Scout {
    const COST_PER_CELL: usize = (ROUNDS_AT_FORK + 2) * Relaxation::COST_PER_CELL;

    fn choose(&mut self, node: &Node, depth: usize) -> Option<Cell> {
        self.branch.resize(depth + 1, self.branch.last().unwrap_or(&self.root).clone());
        let relaxation = &mut self.branch[depth];
        for _ in 0..ROUNDS_AT_FORK {
            relaxation.balance(&node.cells);
        }
        if relaxation.refutes(node) {
            return None;
        }

        let line = self.tightest_line(node)?;
        let on_line = node.cells.iter().copied().filter(|cell| cell.lines().contains(&line));
        // A weighted draw in one pass. Squaring favours the safer squares but leaves variety.
        let (mut drawn, mut total) = (None, 0.0);
        for cell in on_line {
            let share = self.branch[depth].share(cell);
            let weight = share * share;
            total += weight;
            if drawn.is_none() || self.random.fraction() * total < weight {
                drawn = Some(cell);
            }
        }
        drawn
    }

    fn blame(&mut self, line: Line) {
        self.failures[line] += 1;
    }
}
