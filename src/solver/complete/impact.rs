//! The guide that keeps a whole search tree small.
//!
//! A queen's impact is the harm she does to other rows and columns. Closing one square of two
//! forces a move, while closing one of ten hardly matters. The more impact, the smaller the tree
//! below her, so the best line to fork on is the one whose squares' trees add up to the least.
//!
//! SAT solvers of the look-ahead kind weigh shortened clauses in the same way (Heule and van
//! Maaren, "Look-Ahead Based SAT Solvers", 2009). They play each move to see; here a sum along each
//! line prices all the moves at once.

use super::board::{Board, MOST_ROWS};
use super::lines::Cell;
use super::search::{Guide, Node};
use crate::solver::random::Random;

/// Harm done along the queen's own row and column, relative to her diagonals.
const STRAIGHT_WEIGHT: f32 = 0.7;

/// How much a square is preferred for leaving a large tree, which is likelier to hold a solution.
const OPTIMISM: f32 = 0.3;

pub struct Impact<B: Board> {
    /// The harm of closing one square of a line, by how many it has.
    harm_by_count: [f32; MOST_ROWS + 1],
    /// A factor near 1 for each line, so that seeds lead to different solutions.
    bias: B::PerLine<f32>,
    /// The estimated size of the tree below each open square. A field only to reuse its memory.
    trees: Vec<f32>,
}

impl<B: Board> Impact<B> {
    pub fn new(board: &B, random: &mut Random) -> Self {
        let harm_by_count = std::array::from_fn(|count| match count {
            0 | 1 => 0.0,
            _ => 1.0 / ((count - 1) * (count - 1)) as f32,
        });
        let mut bias = board.per_line(1.0);
        for line in board.lines().straights() {
            bias[line] += 0.1 * random.fraction() as f32;
        }
        Self { harm_by_count, bias, trees: Vec::new() }
    }

    /// The harm of closing one square of each row and column.
    fn harm_per_square(&self, node: &Node<B>) -> B::PerLine<f32> {
        let mut counts = node.board.per_line(0u8);
        for cell in &node.cells {
            let [row, column, ..] = cell.lines();
            counts[row] += 1;
            counts[column] += 1;
        }
        let mut harm = node.board.per_line(0.0);
        for line in node.board.vacant_rows().chain(node.board.vacant_columns()) {
            harm[line] = self.harm_by_count[usize::from(counts[line])] * self.bias[line];
        }
        harm
    }
}

impl<B: Board> Guide<B> for Impact<B> {
    const COST_PER_CELL: usize = 8;

    fn choose(&mut self, node: &Node<B>, _depth: usize) -> Option<Cell> {
        let harm = self.harm_per_square(node);

        // What closing all the squares of a line would do to the lines that cross it.
        let mut harm_along = node.board.per_line(0.0);
        for cell in &node.cells {
            let [row, column, rising, falling] = cell.lines();
            let both = harm[row] + harm[column];
            harm_along[row] += harm[column];
            harm_along[column] += harm[row];
            harm_along[rising] += both;
            harm_along[falling] += both;
        }

        let mut forest = node.board.per_line(0.0f32);
        self.trees.clear();
        self.trees.extend(node.cells.iter().map(|cell| {
            let [row, column, rising, falling] = cell.lines();
            // Each sum includes the queen's own square, where she does no harm.
            let own = harm[row] + harm[column];
            let straight = harm_along[row] + harm_along[column] - own;
            let diagonal = harm_along[rising] + harm_along[falling] - 2.0 * own;
            let shrinkage = 1.0 + STRAIGHT_WEIGHT * straight + diagonal;
            let tree = 1.0 / (shrinkage * shrinkage);
            forest[row] += tree;
            forest[column] += tree;
            tree
        }));

        // Positive floats sort as their bits do, and integers compare faster.
        let ranks = node.cells.iter().zip(&self.trees).zip(0u32..).map(|((cell, tree), index)| {
            let [row, column, ..] = cell.lines();
            let cost = forest[row].min(forest[column]) - OPTIMISM * tree;
            u64::from(cost.to_bits()) << 32 | u64::from(index)
        });
        ranks.min().map(|rank| node.cells[rank as u32 as usize])
    }
}
