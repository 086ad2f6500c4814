//! A search for boards with too many open squares to keep a copy of them at every fork.
//!
//! The [`Scout`] places queens without a way back until few squares are left, and only then
//! searches. A dive that fails proves nothing, but before each one the relaxation may refute the
//! whole board.

use super::board::Board;
use super::lists::{ListBoard, MOST_LISTED_ROWS};
use super::scout::Scout;
use super::search::{Guide, Node, Search, Verdict};
use super::{listed, luby};
use crate::board::Square;
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

pub const MOST_DIVED_ROWS: usize = MOST_LISTED_ROWS;

/// These take 5 MB, and a step takes a few milliseconds.
pub const MOST_DIVED_SQUARES: usize = 100_000;

/// A dive ends when no more squares than this are open.
const SEARCHED_SQUARES: usize = 2_000;

const RESTARTS_PER_DIVE: usize = 6;

/// The work of the shortest search after a dive, in the pacer's units.
const SEARCH_WORK: u64 = 30_000_000;

/// Like [`complete_among`](super::complete_among), but it may never end.
pub async fn dive_among(
    open: Vec<Square>,
    queens: usize,
    mut random: Random,
) -> Option<Vec<Square>> {
    let (numbering, mut root) = listed(&open, queens, &mut random).await?;
    drop(open);
    let reach = root.board.reach(&root.cells);
    root.settle(&reach).ok()?;

    let mut pacer = Pacer::default();
    let mut scout = Scout::new(&root.board, random);
    let mut turn = 0;
    loop {
        turn += 1;
        // A dive costs as much as several restarts, which may refute the board sooner.
        for _ in 0..RESTARTS_PER_DIVE {
            if let Some(Verdict::Unsolvable) = scout.restart(&root, &mut pacer).await {
                return None;
            }
        }
        let Some(node) = dive(root.clone(), &reach, &mut scout, &mut pacer).await else { continue };
        let mut search = Search::new(&node, &reach);
        let verdict = search.run(&mut scout, SEARCH_WORK * luby(turn), &mut pacer).await;
        if let Some(Verdict::Solved(columns)) = verdict {
            return Some(numbering.squares(&columns));
        }
    }
}

async fn dive(
    mut node: Node<ListBoard>,
    reach: &<ListBoard as Board>::Reach,
    scout: &mut Scout<ListBoard>,
    pacer: &mut Pacer,
) -> Option<Node<ListBoard>> {
    while node.cells.len() > SEARCHED_SQUARES {
        pacer.spend(node.cells.len() * Scout::<ListBoard>::COST_PER_CELL).await;
        node.board.place(scout.choose(&node, 0)?, reach);
        node.settle(reach).ok()?;
    }
    Some(node)
}
