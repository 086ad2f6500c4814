//! Draws different solutions with equal chances.
//!
//! Every solution has the same number of tickets. They are drawn without putting any back, and a
//! solution counts when its first ticket comes up. What a seed gives is fixed by the order of the
//! tickets alone, and not by how many are looked up at once.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::pace::Pacer;
use super::random::Random;
use crate::board::{Boards, Symmetry};

/// A draw under way, from solutions that are numbered from 0.
pub struct Draw {
    solutions: u128,
    /// What may be done to a numbered solution. Each gives it one ticket.
    symmetries: Vec<Symmetry>,
    wanted: usize,
    urn: Urn,
    seen: HashSet<Vec<u8>>,
    pub boards: Boards,
}

/// Tickets that were drawn together.
#[derive(Default)]
pub struct Round {
    tickets: Vec<(u128, Symmetry)>,
    /// The solution for each of their numbers, to be filled in.
    pub boards: BTreeMap<u128, Vec<u8>>,
}

impl Draw {
    /// The numbers give each class under `symmetries` its due, but not each member of it.
    pub fn new(
        n: usize,
        solutions: u128,
        symmetries: Vec<Symmetry>,
        wanted: usize,
        seed: u64,
    ) -> Self {
        let tickets = solutions * symmetries.len() as u128;
        let urn = Urn { left: tickets, moved: HashMap::new(), random: Random::new(seed) };
        let wanted = solutions.min(wanted as u128) as usize;
        let (seen, boards) = (HashSet::with_capacity(wanted), Boards::with_capacity(n, wanted));
        Self { solutions, symmetries, wanted, urn, seen, boards }
    }

    pub fn is_done(&self) -> bool {
        self.boards.len() == self.wanted
    }

    /// About as many tickets as it takes to find the solutions that are still missing.
    pub async fn round(&mut self) -> Round {
        let copies = self.symmetries.len() as u128;
        let useful = (self.solutions - self.boards.len() as u128) * copies;
        let missing = (self.wanted - self.boards.len()) as u128;
        let tickets = (missing * (self.urn.left / useful).max(1)).min(self.urn.left);
        let (mut round, mut pacer) = (Round::default(), Pacer::default());
        for _ in 0..tickets {
            let ticket = self.urn.take();
            round.tickets.push((ticket / copies, self.symmetries[(ticket % copies) as usize]));
            round.boards.insert(ticket / copies, Vec::new());
            pacer.spend(300).await;
        }
        round
    }

    pub async fn keep(mut self, round: Round) -> Self {
        let mut pacer = Pacer::default();
        for (number, symmetry) in round.tickets {
            let board = symmetry.of_board(&round.boards[&number]);
            if !self.is_done() && !self.seen.contains(&board) {
                self.boards.push(&board);
                self.seen.insert(board);
            }
            pacer.spend(300).await;
        }
        self
    }
}

/// The shuffle of Fisher and Yates, which stores only the places that it has changed.
struct Urn {
    left: u128,
    moved: HashMap<u128, u128>,
    random: Random,
}

impl Urn {
    fn take(&mut self) -> u128 {
        let place = self.random.exactly_below(self.left);
        self.left -= 1;
        let last = self.moved.remove(&self.left).unwrap_or(self.left);
        if place == self.left { last } else { self.moved.insert(place, last).unwrap_or(place) }
    }
}
