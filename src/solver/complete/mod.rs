//! An exact search for one completion of a position.
//!
//! The problem is NP-complete (Gent, Jefferson and Nightingale, "Complexity of n-Queens
//! Completion", 2017), and boards are hard in two ways. Tight ones need most of the tree searched,
//! so the tree must be small. Loose ones are easy unless an early choice is bad, and then the
//! search must start again. So two searches take turns, and the first verdict stands:
//!
//! - one guided by [`Impact`], which is never restarted and therefore always ends;
//! - a series of short ones guided by a [`Scout`].
//!
//! Turns are measured in work, not time, and floats only meet the operations that IEEE 754 defines
//! exactly, so a seed gives the same answer on every CPU.

mod board;
mod dive;
mod impact;
mod lines;
mod lists;
mod masks;
mod numbering;
mod relaxation;
mod scout;
mod search;
#[cfg(test)]
mod tests;

use self::board::Board;
pub use self::dive::{MOST_DIVED_ROWS, MOST_DIVED_SQUARES, dive_among};
use self::impact::Impact;
use self::lists::ListBoard;
use self::masks::{MaskBoard, open_cells};
use self::numbering::Numbering;
use self::scout::Scout;
use self::search::{Guide, Node, Search};
use super::grid::Grid;
use super::pace::Pacer;
use super::random::Random;
use crate::board::Square;

/// The most rows that [`complete_among`] takes.
pub const MOST_ROWS: usize = board::MOST_ROWS;

/// The most squares that it takes: a step of the search visits them all without a pause.
pub const MOST_SQUARES: usize = 6_000;

/// For this many turns the two searches work equally hard.
const EVEN_TURNS: u64 = 8;

/// After that the board is probably tight, and the long search works this many times harder.
const LONG_SEARCH_FAVOUR: u64 = 16;

/// With more open squares than this the tree is seldom small enough to finish, so turns stay even.
const MOST_CELLS_FAVOURED: usize = 500;

/// Each row's column, or `None` if it is proved that there is no completion.
pub async fn complete(grid: &Grid, seed: Option<u64>) -> Option<Vec<u32>> {
    let mut random = Random::new(seed.unwrap_or(0));
    let root = Node::new(MaskBoard::new(grid), open_cells(grid).collect(), &mut random);
    take_turns(root, grid.n(), random, seed.is_some()).await
}

/// Places `queens` queens on the `open` squares, which lie on at most that many rows and columns of
/// a board of any size. `None` is proof that they do not fit.
pub async fn complete_among(
    open: &[Square],
    queens: usize,
    mut random: Random,
) -> Option<Vec<Square>> {
    // Turns last in proportion to the rows, so with none the search would never take a step.
    if queens == 0 {
        return Some(Vec::new());
    }
    let (numbering, root) = listed(open, queens, &mut random).await?;
    Some(numbering.squares(&take_turns(root, queens, random, true).await?))
}

/// The board that these squares make. `None` if they lie on too few rows or columns.
async fn listed(
    open: &[Square],
    queens: usize,
    random: &mut Random,
) -> Option<(Numbering, Node<ListBoard>)> {
    let mut pacer = Pacer::default();
    let numbering = Numbering::of(open, queens, &mut pacer).await?;
    let cells = numbering.cells(open, &mut pacer).await;
    let root = Node::new(ListBoard::new(numbering.lines(), &cells), cells, random);
    Some((numbering, root))
}

async fn take_turns<B: Board>(
    mut root: Node<B>,
    rows: usize,
    mut random: Random,
    scout_first: bool,
) -> Option<Vec<u32>> {
    let reach = root.board.reach(&root.cells);
    root.settle(&reach).ok()?;

    let mut pacer = Pacer::default();
    let mut impact = Impact::new(&root.board, &mut random);
    let mut scout = Scout::new(&root.board, random);
    let mut long_search = Search::new(&root, &reach);
    // Enough for a scout to reach the last row, with some backtracking.
    let dive = (rows * (root.cells.len() + 100) * Scout::<B>::COST_PER_CELL) as u64;
    let mut turn = 0;
    loop {
        turn += 1;
        let budget = dive * luby(turn);
        // Scouts give the more varied solutions, but the long search is quicker off the mark.
        if turn > 1 || scout_first {
            if let Some(verdict) = scout.restart(&root, &mut pacer).await {
                return verdict.into_solution();
            }
            let mut short_search = Search::new(&root, &reach);
            if let Some(verdict) = short_search.run(&mut scout, budget, &mut pacer).await {
                return verdict.into_solution();
            }
        }
        let tight = turn > EVEN_TURNS && root.cells.len() <= MOST_CELLS_FAVOURED;
        let favour = if tight { LONG_SEARCH_FAVOUR } else { 1 };
        if let Some(verdict) = long_search.run(&mut impact, budget * favour, &mut pacer).await {
            return verdict.into_solution();
        }
    }
}

/// Term `index`, from 1, of 1, 1, 2, 1, 1, 2, 4, 1, …: the restart schedule of Luby, Sinclair and
/// Zuckerman (1993), which is within a logarithm of the best for any distribution of run times.
fn luby(index: u64) -> u64 {
    let power = 1 << index.ilog2();
    if index == 2 * power - 1 { power } else { luby(index - power + 1) }
}
