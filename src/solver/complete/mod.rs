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
mod impact;
mod lines;
mod relaxation;
mod scout;
mod search;
#[cfg(test)]
mod tests;

use self::board::Reach;
use self::impact::Impact;
use self::scout::Scout;
use self::search::{Guide, Node, Search};
use super::grid::Grid;
use super::pace::Pacer;
use super::random::Random;

/// For this many turns the two searches work equally hard.
const EVEN_TURNS: u64 = 8;

/// After that the board is probably tight, and the long search works this many times harder.
const LONG_SEARCH_FAVOUR: u64 = 16;

/// With more open squares than this the tree is seldom small enough to finish, so turns stay even.
const MOST_CELLS_FAVOURED: usize = 500;

/// Each row's column, or `None` if it is proved that there is no completion.
pub async fn complete(grid: &Grid, seed: Option<u64>) -> Option<Vec<u32>> {
    let mut random = Random::new(seed.unwrap_or(0));
    let mut root = Node::new(grid, &mut random);
    let reach = Reach::new(&root.cells);
    root.settle(&reach).ok()?;

    let mut pacer = Pacer::default();
    let mut impact = Impact::new(&mut random);
    let mut scout = Scout::new(random);
    let mut long_search = Search::new(&root, &reach);
    // Enough for a scout to reach the last row, with some backtracking.
    let dive = (grid.n() * (root.cells.len() + 100) * Scout::COST_PER_CELL) as u64;
    let mut turn = 0;
    loop {
        turn += 1;
        let budget = dive * luby(turn);
        // Scouts give the more varied solutions, but the long search is quicker off the mark.
        if turn > 1 || seed.is_some() {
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
