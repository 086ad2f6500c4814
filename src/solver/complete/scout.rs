//! The guide for short searches that start afresh, so that no early mistake is fatal.
//!
//! It forks on the line with the fewest squares for how often it has failed, which over the
//! restarts homes in on the tight part of a board (Boussemart, Hemery, Lecoutre and Sais, "Boosting
//! Systematic Search by Weighting Constraints", 2004). On that line it draws a square by its share
//! in the [`Relaxation`], and it abandons any branch that the relaxation refutes.

use super::board::Board;
use super::lines::{Cell, Line};
use super::relaxation::{BALANCE_COST, Relaxation};
use super::search::{Guide, Node, Verdict};
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// Rounds of balancing that the root gets at each restart, on top of all its earlier ones.
const ROUNDS_AT_RESTART: usize = 32;

/// Rounds of balancing at a fork, which starts from its parent's factors and needs only a few.
const ROUNDS_AT_FORK: usize = 3;

pub struct Scout<B: Board> {
    random: Random,
    failures: B::PerLine<u64>,
    root: Relaxation<B>,
    /// The relaxation at each depth of the current branch.
    branch: Vec<Relaxation<B>>,
}

impl<B: Board> Scout<B> {
    pub fn new(board: &B, random: Random) -> Self {
        Self {
            random,
            failures: board.per_line(0),
            root: Relaxation::new(board),
            branch: Vec::new(),
        }
    }

    /// Prepares for a new search from `root`, which may show that none is needed.
    pub async fn restart(&mut self, root: &Node<B>, pacer: &mut Pacer) -> Option<Verdict> {
        let earlier = self.root.clone();
        for _ in 0..ROUNDS_AT_RESTART {
            self.root.balance(root);
            pacer.spend(3 * root.board.step_cost() + root.cells.len() * BALANCE_COST).await;
        }
        self.branch.clear();
        self.root.drift_since(&earlier, &root.board).refutes(root).then_some(Verdict::Unsolvable)
    }

    fn tightest_line(&self, node: &Node<B>) -> Option<Line> {
        let mut counts = node.board.per_line(0u64);
        for line in node.cells.iter().flat_map(|cell| cell.lines()) {
            counts[line] += 1;
        }
        let vacant = node.board.vacant_rows().chain(node.board.vacant_columns());
        vacant.min_by_key(|&line| (counts[line] << 32) / (1 + self.failures[line]))
    }
}

impl<B: Board> Guide<B> for Scout<B> {
    const COST_PER_CELL: usize = (ROUNDS_AT_FORK + 2) * BALANCE_COST;

    fn choose(&mut self, node: &Node<B>, depth: usize) -> Option<Cell> {
        self.branch.resize(depth + 1, self.branch.last().unwrap_or(&self.root).clone());
        let relaxation = &mut self.branch[depth];
        for _ in 0..ROUNDS_AT_FORK {
            relaxation.balance(node);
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
