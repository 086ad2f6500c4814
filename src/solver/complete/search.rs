//! Depth-first search that can stop after any amount of work, and go on later.
//!
//! At each fork a [`Guide`] names a square. One branch puts a queen there and the other closes it,
//! so the search is exact whichever squares the guide names.

use super::board::{Board, DeadLine, Reach, open_cells};
use super::lines::{Cell, Line};
use crate::solver::grid::Grid;
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// Decides where a search forks.
pub trait Guide {
    /// The work of choosing, for each open square, in the pacer's units.
    const COST_PER_CELL: usize;

    /// One of the open squares of `node`, or `None` on proof that it has no completion.
    /// `depth` counts the queens that were placed by choice.
    fn choose(&mut self, node: &Node, depth: usize) -> Option<Cell>;

    /// Hears that a branch has failed for want of a square on this row or column.
    fn blame(&mut self, _line: Line) {}
}

#[derive(Clone)]
pub struct Node {
    pub board: Board,
    /// The open squares. Guides sweep this flat list, as loops over masks mispredict their ends.
    pub cells: Vec<Cell>,
}

impl Node {
    pub fn new(grid: &Grid, random: &mut Random) -> Self {
        let mut cells: Vec<_> = open_cells(grid).collect();
        // Neighbours in the list then seldom add to the same sum, and ties fall at random.
        random.shuffle(&mut cells);
        Self { board: Board::new(grid), cells }
    }

    /// Plays the forced moves and forgets the squares that have closed.
    pub fn settle(&mut self, reach: &Reach) -> Result<(), DeadLine> {
        self.board.propagate(reach)?;
        // `retain` would branch on each square, unpredictably.
        let cells = self.cells.as_mut_slice();
        let mut kept = 0;
        for index in 0..cells.len() {
            let cell = cells[index];
            cells[kept] = cell;
            kept += usize::from(self.board.is_open(cell));
        }
        self.cells.truncate(kept);
        Ok(())
    }
}

pub enum Verdict {
    Solved(Vec<u32>),
    Unsolvable,
}

impl Verdict {
    pub fn into_solution(self) -> Option<Vec<u32>> {
        match self {
            Self::Solved(columns) => Some(columns),
            Self::Unsolvable => None,
        }
    }
}

pub struct Search<'a> {
    reach: &'a Reach,
    /// The branches still to explore, the deepest last.
    stack: Vec<Node>,
}

impl<'a> Search<'a> {
    /// The work of a step apart from the guide's.
    const STEP_COST: usize = 300;

    pub fn new(root: &Node, reach: &'a Reach) -> Self {
        Self { reach, stack: vec![root.clone()] }
    }

    /// Searches on, and returns `None` if `budget` units of work were not enough.
    pub async fn run(
        &mut self,
        guide: &mut impl Guide,
        mut budget: u64,
        pacer: &mut Pacer,
    ) -> Option<Verdict> {
        while budget > 0 {
            let mut work = Self::STEP_COST;
            if let Some(verdict) = self.step(guide, &mut work) {
                return Some(verdict);
            }
            budget = budget.saturating_sub(work as u64);
            pacer.spend(work).await;
        }
        None
    }

    /// Forks or discards the deepest branch, and adds the guide's effort to `work`.
    fn step<G: Guide>(&mut self, guide: &mut G, work: &mut usize) -> Option<Verdict> {
        let Some((node, ancestors)) = self.stack.split_last_mut() else {
            return Some(Verdict::Unsolvable);
        };
        if let Err(DeadLine(line)) = node.settle(self.reach) {
            guide.blame(line);
            self.stack.pop();
            return None;
        }
        if let Some(columns) = node.board.solution() {
            return Some(Verdict::Solved(columns));
        }
        *work += node.cells.len() * G::COST_PER_CELL;
        match guide.choose(node, ancestors.len()) {
            Some(cell) => {
                let mut with_queen = node.clone();
                with_queen.board.place(cell, self.reach);
                node.board.close(cell);
                self.stack.push(with_queen);
            }
            None => drop(self.stack.pop()),
        }
        None
    }
}
