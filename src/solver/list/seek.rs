//! Finds the k-th solution by skipping whole subtrees, given their counts.

use super::Batches;
use super::estimate::{branching, nodes, tree_size};
use crate::solver::SolutionSet;
use crate::solver::grid::ones;

/// Listing this many solutions is quicker than counting another subtree.
const LISTED_INSTEAD: u128 = 2_000;

/// A tree of this many nodes is counted in about ten milliseconds.
const QUICK_NODES: f64 = 4e7;

/// Above this, the join counts a tree several times faster than it counts its children.
const JOIN_WINS_NODES: f64 = 5e8;

/// The join counts any number of a subtree's children together in the time that this many take apart.
const CHILDREN_TOGETHER: usize = 3;

/// What a seek needs counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subtrees {
    One(SolutionSet),
    /// One for each square of the top row.
    BelowTopRow(SolutionSet),
}

/// A place in a listing: the first solution at or after `start`, and then `skip` more.
pub struct Seek {
    set: SolutionSet,
    /// `None` is past the end.
    start: Option<Vec<u8>>,
    skip: u128,
    /// While the children of a subtree are passed from the last, because its end is nearer: how
    /// far before the end of `start`'s subtree the place is.
    from_end: Option<u128>,
    top_row: TopRow,
    split: Option<Split>,
    /// With low values of these two, a small board is sought the way a large one is.
    pub listed_instead: u128,
    pub quick_nodes: f64,
}

/// A guess that the place is where one child of `start`'s subtree begins. The children on the
/// narrower side of it are to be counted together.
struct Split {
    column: u8,
    counts_the_right: bool,
    /// Those of both sides.
    solutions: u128,
}

enum TopRow {
    OneByOne,
    ToTally,
    Tallied(Vec<u128>),
}

impl Seek {
    pub fn new(set: SolutionSet, after: Option<&[u8]>, offset: u128) -> Self {
        let start = match after {
            Some(after) => successor(after, set.grid().n()),
            None => Some(Vec::new()),
        };
        let (listed_instead, quick_nodes) = (LISTED_INSTEAD, QUICK_NODES);
        Self {
            set,
            start,
            skip: offset,
            from_end: None,
            top_row: TopRow::OneByOne,
            split: None,
            listed_instead,
            quick_nodes,
        }
    }

    /// What to count next, or `None` once the place is near enough to list from.
    pub fn subtrees(&mut self) -> Option<Subtrees> {
        while self.skip > self.listed_instead {
            let start = self.start.as_deref()?;
            let subtree = self.set.beginning_with(start);
            if let Some(Split { column, counts_the_right, .. }) = self.split {
                let (mut grid, right) = (subtree.grid().clone(), u64::MAX << column);
                grid.restrict(start.len(), if counts_the_right { right } else { !right });
                return Some(Subtrees::One(subtree.of_grid(grid).up_to_mirroring()));
            } else if let TopRow::ToTally = self.top_row {
                return Some(Subtrees::BelowTopRow(self.set.clone()));
            } else if let (TopRow::Tallied(counts), &[column]) = (&self.top_row, start) {
                self.pass_or_enter(counts[usize::from(column)]);
            } else if is_hopeless(&subtree) {
                self.pass_or_enter(0);
            } else if self.is_better_entered(&subtree) {
                let last = self.set.grid().n() as u8 - 1;
                self.start.as_mut()?.push(if self.from_end.is_some() { last } else { 0 });
            } else {
                return Some(Subtrees::One(subtree.up_to_mirroring()));
            }
        }
        None
    }

    /// A count only tells whether to pass the subtree, and which of its ends is nearer. That is
    /// not worth knowing if the place is surely near this end. Nor is it where the count costs
    /// about as much as those of the children, which are cached and serve any later offset.
    fn is_better_entered(&self, subtree: &SolutionSet) -> bool {
        let (grid, is_unique) = (subtree.grid(), subtree.is_unique());
        let branching = branching(grid);
        let (nodes, leaves) = (nodes(&branching), branching.iter().product::<f64>());
        let solutions = if is_unique { leaves / 8.0 } else { leaves };
        let near = if self.may_tally() { self.corner_share() } else { 0.25 };
        let is_near = (self.from_end.unwrap_or(self.skip) as f64) < solutions * near;
        let is_joined = grid.is_empty() || nodes > JOIN_WINS_NODES;
        nodes > self.quick_nodes && (is_near || !is_joined)
    }

    /// Whether the subtree in hand is the empty board. Only there does a tally keep the symmetries
    /// that its subtrees lose. It costs what three of them do, and serves every later offset.
    fn may_tally(&self) -> bool {
        let is_whole = self.start.as_ref().is_some_and(Vec::is_empty);
        is_whole && self.set.grid().is_empty() && !self.set.is_unique()
    }

    /// About this part of all solutions has a queen in a given corner. A place among those needs
    /// no other subtree of the top row.
    fn corner_share(&self) -> f64 {
        0.4 / self.set.grid().n() as f64
    }

    /// Takes the number of solutions in each of the subtrees that were asked for.
    pub fn counted(&mut self, solutions: &[u128]) {
        if let TopRow::ToTally = self.top_row {
            self.top_row = TopRow::Tallied(solutions.to_vec());
            return;
        } else if let (Some(split), Some(start)) = (self.split.take(), &mut self.start) {
            let left =
                if split.counts_the_right { split.solutions - solutions[0] } else { solutions[0] };
            self.from_end = left.checked_sub(self.skip).filter(|&from_end| from_end > 0);
            self.skip = self.skip.checked_sub(left).unwrap_or(self.skip);
            start.push(split.column - u8::from(self.from_end.is_some()));
            return;
        }
        let from_either_end = self.skip.min(solutions[0].saturating_sub(self.skip));
        if self.may_tally() && from_either_end as f64 > solutions[0] as f64 * self.corner_share() {
            self.top_row = TopRow::ToTally;
        }
        self.pass_or_enter(solutions[0]);
    }

    fn pass_or_enter(&mut self, solutions: u128) {
        let Some(start) = &mut self.start else { return };
        let n = self.set.grid().n();
        match self.from_end.take() {
            Some(from_end) if from_end > solutions => {
                self.from_end = Some(from_end - solutions);
                let row =
                    start.iter().rposition(|&column| column > 0).expect("the place is before");
                start.truncate(row + 1);
                start[row] -= 1;
                return;
            }
            Some(from_end) => self.skip = solutions - from_end,
            None => {}
        }
        if self.skip >= solutions {
            self.skip -= solutions;
            self.start = successor(start, n);
        } else if self.skip > self.listed_instead
            && let Some(split) = Split::of(
                &self.set.beginning_with(start),
                start.len(),
                self.skip,
                solutions,
                self.quick_nodes,
            )
        {
            self.split = Some(split);
        } else if self.skip > self.listed_instead.max(solutions / 2) {
            self.from_end = Some(solutions - self.skip);
            start.push(n as u8 - 1);
        } else {
            start.push(0);
        }
    }

    /// Where to list from and how many solutions to drop there, or `None` past the end.
    pub fn found(self) -> Option<(Vec<u8>, usize)> {
        Some((self.start?, self.skip as usize))
    }
}

impl Split {
    /// `None` where counting the children one by one from the nearer end is quicker.
    fn of(
        subtree: &SolutionSet,
        row: usize,
        skip: u128,
        solutions: u128,
        quick_nodes: f64,
    ) -> Option<Self> {
        let grid = subtree.grid();
        let is_joined = !grid.is_empty() && tree_size(grid) > quick_nodes;
        let children = Vec::from_iter(ones(*grid.rows().get(row).filter(|_| is_joined)?));
        let left = (children.len() as f64 * skip as f64 / solutions as f64).round() as usize;
        let right = children.len() - left;
        (left.min(right) >= CHILDREN_TOGETHER).then(|| Self {
            column: children[left] as u8,
            counts_the_right: right < left,
            solutions,
        })
    }
}

fn is_hopeless(set: &SolutionSet) -> bool {
    // Which first rows can begin the least of a class is for the listing to say.
    set.grid().is_dead() || (set.is_unique() && Batches::new(set, &[]).is_empty())
}

/// The first prefix after everything that begins with this one.
fn successor(prefix: &[u8], n: usize) -> Option<Vec<u8>> {
    let row = prefix.iter().rposition(|&column| usize::from(column) + 1 < n)?;
    Some([&prefix[..row], &[prefix[row] + 1]].concat())
}
