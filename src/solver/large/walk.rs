//! A local search that seats a queen on every pair. It never proves that this cannot be done.
//!
//! A greedy pass seats most of them, as on the empty board. There the rest trade columns so that
//! both queens end up safe, but among many given queens such trades are too rare. So a waiting row
//! takes any safe square, and the queen that had its column waits instead, as in cuckoo hashing.
//! Waiting columns do the same. A line with no safe square now and then unseats the queens
//! in its way.

use super::vacancies::{Side, Vacancies};
use crate::board::Square;
use crate::solver::diagonals::{Diagonals, share_a_diagonal};
use crate::solver::pace::Pacer;
use crate::solver::random::Random;

/// The greedy pass draws a column from this many pairs ahead, which stay in cache.
const WINDOW: usize = 1_024;

/// Columns that it tries for a row before leaving it to wait.
const GREEDY_TRIES: usize = 64;

/// Waiting pairs that a line tries before it unseats a queen.
const WAITING_TRIES: usize = 16;

/// A line with no safe square unseats those in its way only one time in this many. Other moves
/// soon make room for it, and each unseating leaves more queens waiting than before.
const PATIENCE: usize = 32;

pub struct Walk<'a, 'b> {
    vacancies: &'a mut Vacancies<'b>,
    random: &'a mut Random,
    /// Those of the seated queens, which never attack each other.
    diagonals: Diagonals,
    /// The pairs that have no queen.
    waiting: Vec<u32>,
    /// For each pair that has none, one more than its index in `waiting`, and 0 for the others.
    tickets: Vec<u32>,
    tries: u64,
    pacer: Pacer,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(vacancies: &'a mut Vacancies<'b>, random: &'a mut Random) -> Self {
        Self {
            diagonals: Diagonals::new(vacancies.n()),
            waiting: Vec::with_capacity(vacancies.len()),
            tickets: vec![0; vacancies.len()],
            tries: 0,
            pacer: Pacer::default(),
            vacancies,
            random,
        }
    }

    /// Whether every pair was seated by about the time that `most_tries` squares were tried.
    pub async fn run(mut self, most_tries: u64) -> bool {
        self.seat_greedily().await;
        while !self.waiting.is_empty() && self.tries < most_tries {
            self.step().await;
        }
        self.waiting.is_empty()
    }

    async fn seat_greedily(&mut self) {
        for pair in 0..self.vacancies.len() {
            let window = WINDOW.min(self.vacancies.len() - pair);
            let ahead = |walk: &mut Self| pair + walk.random.below(window);
            let tries = GREEDY_TRIES.min(4 * window);
            match self.find(pair, Side::Row, tries, ahead, Self::is_safe).await {
                Some(donor) => {
                    self.vacancies.trade(pair, donor);
                    self.diagonals.toggle(self.vacancies.square(pair));
                }
                None => self.enqueue(pair),
            }
        }
    }

    /// Seats a queen on one waiting line, at the least harm that a few tries can find.
    async fn step(&mut self) {
        let pair = self.any_waiting();
        let side = Side::BOTH[self.random.below(2)];
        let (few, many) = (WAITING_TRIES.min(self.waiting.len()), self.vacancies.len());

        let mut found = self.find(pair, side, few, Self::any_waiting, Self::is_safe).await;
        if found.is_none() {
            found = self.find(pair, side, many, Self::any_pair, Self::is_safe).await;
        }
        if found.is_none() && self.random.below(PATIENCE) == 0 {
            found = self.find(pair, side, many, Self::any_pair, Self::is_open).await;
        }
        let Some(other) = found else { return };

        let square = self.vacancies.crossing(pair, side, other);
        if !self.diagonals.are_free(square) {
            self.clear_diagonals(square).await;
        }
        self.unseat(other);
        let met = self.vacancies.meet(pair, side, other);
        self.seat(met);
    }

    /// Draws pairs until one crosses a line of `pair` on a square that `suits`.
    async fn find(
        &mut self,
        pair: usize,
        side: Side,
        most_tries: usize,
        draw: impl Fn(&mut Self) -> usize,
        suits: impl Fn(&Self, Square) -> bool,
    ) -> Option<usize> {
        let cost = self.vacancies.try_cost();
        for _ in 0..most_tries {
            self.tries += 1;
            self.pacer.spend(cost).await;
            let other = draw(self);
            if suits(self, self.vacancies.crossing(pair, side, other)) {
                return Some(other);
            }
        }
        None
    }

    fn any_waiting(&mut self) -> usize {
        self.waiting[self.random.below(self.waiting.len())] as usize
    }

    fn any_pair(&mut self) -> usize {
        self.random.below(self.vacancies.len())
    }

    fn is_open(&self, square: Square) -> bool {
        self.vacancies.is_open(square)
    }

    fn is_safe(&self, square: Square) -> bool {
        self.diagonals.are_free(square) && self.is_open(square)
    }

    /// Unseats the queens on the diagonals of `square`. It is too rare to be worth an index.
    async fn clear_diagonals(&mut self, square: Square) {
        for pair in 0..self.vacancies.len() {
            if share_a_diagonal(self.vacancies.square(pair), square) {
                self.unseat(pair);
            }
            self.pacer.spend(3).await;
        }
    }

    fn seat(&mut self, pair: usize) {
        self.diagonals.toggle(self.vacancies.square(pair));
        let ticket = std::mem::take(&mut self.tickets[pair]);
        self.waiting.swap_remove(ticket as usize - 1);
        if let Some(&moved) = self.waiting.get(ticket as usize - 1) {
            self.tickets[moved as usize] = ticket;
        }
    }

    /// Takes away a pair's queen, if it has one.
    fn unseat(&mut self, pair: usize) {
        if self.tickets[pair] == 0 {
            self.diagonals.toggle(self.vacancies.square(pair));
            self.enqueue(pair);
        }
    }

    fn enqueue(&mut self, pair: usize) {
        self.waiting.push(pair as u32);
        self.tickets[pair] = self.waiting.len() as u32;
    }
}
