//! Depth-first search that can stop after any amount of work, and go on later.
//!
//! At each fork a [`Guide`] names a square. One branch puts a queen there and the other closes it,
//! so the search is exact whichever squares the guide names.

use super::board::{Board, DeadLine};
use super::lines::{Cell, Line};
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// Decides where a search forks.
pub trait Guide<B> {
    /// The work of choosing, for each open square, in the pacer's units.
    const COST_PER_CELL: usize;

    /// One of the open squares of `node`, or `None` on proof that it has no completion.
    /// `depth` counts the queens that were placed by choice.
    fn choose(&mut self, node: &Node<B>, depth: usize) -> Option<Cell>;

    /// Hears that a branch has failed for want of a square on this row or column.
    fn blame(&mut self, _line: Line) {}
}

#[derive(Clone)]
pub struct Node<B> {
    pub board: B,
    /// The open squares. Guides sweep this flat list, as loops over masks mispredict their ends.
    pub cells: Vec<Cell>,
}

impl<B: Board> Node<B> {
    pub fn new(board: B, mut cells: Vec<Cell>, random: &mut Random) -> Self {
        // Neighbours in the list then seldom add to the same sum, and ties fall at random.
        random.shuffle(&mut cells);
        Self { board, cells }
    }

    /// Plays the forced moves and forgets the squares that have closed.
    pub fn settle(&mut self, reach: &B::Reach) -> Result<(), DeadLine> {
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

pub struct Search<'a, B: Board> {
    reach: &'a B::Reach,
    /// The branches still to explore, the deepest last.
    stack: Vec<Node<B>>,
}

impl<'a, B: Board> Search<'a, B> {
    pub fn new(root: &Node<B>, reach: &'a B::Reach) -> Self {
        Self { reach, stack: vec![root.clone()] }
    }

    /// Searches on, and returns `None` if `budget` units of work were not enough.
    pub async fn run(
        &mut self,
        guide: &mut impl Guide<B>,
        mut budget: u64,
        pacer: &mut Pacer,
    ) -> Option<Verdict> {
        while budget > 0 {
            let mut work = 0;
            if let Some(verdict) = self.step(guide, &mut work) {
                return Some(verdict);
            }
            budget = budget.saturating_sub(work as u64);
            pacer.spend(work).await;
        }
        None
    }

    /// Forks or discards the deepest branch, and adds the effort to `work`.
    fn step<G: Guide<B>>(&mut self, guide: &mut G, work: &mut usize) -> Option<Verdict> {
        let Some((node, ancestors)) = self.stack.split_last_mut() else {
            return Some(Verdict::Unsolvable);
        };
        *work += node.board.step_cost();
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
