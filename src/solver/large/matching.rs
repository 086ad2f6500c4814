//! Pairs every row with a column on an open square, as if the new queens were rooks.
//!
//! A completion is such a matching, so where there is none the position is refuted. That catches
//! any set of rows confined to too few columns, or of columns confined to too few rows.

use super::Refuted;
use super::vacancies::{Side, VISIT_COST, Vacancies};
use crate::solver::pace::Pacer;

pub async fn match_rows_to_columns(vacancies: &mut Vacancies<'_>) -> Result<(), Refuted> {
    let mut paths = Paths::new(vacancies.len()).await;
    for pair in 0..vacancies.len() {
        if !is_matched(vacancies, pair) {
            let end = paths.find(vacancies, pair).await.ok_or(Refuted)?;
            paths.trade_along(vacancies, pair, end).await;
        }
        paths.pacer.spend(vacancies.try_cost()).await;
    }
    Ok(())
}

fn is_matched(vacancies: &Vacancies, pair: usize) -> bool {
    vacancies.is_open(vacancies.square(pair))
}

/// A breadth-first search for augmenting paths: each row on one can take the next pair's column.
struct Paths {
    /// Every pair: first those whose column has been reached, in that order.
    queue: Vec<u32>,
    /// For each of those, the pair whose row reached it.
    reached_from: Vec<u32>,
    pacer: Pacer,
}

impl Paths {
    async fn new(pairs: usize) -> Self {
        let mut pacer = Pacer::default();
        let mut queue = Vec::with_capacity(pairs);
        for pair in 0..pairs as u32 {
            queue.push(pair);
            pacer.spend(VISIT_COST).await;
        }
        Self { queue, reached_from: vec![0; pairs], pacer }
    }

    /// An unmatched pair whose column is at the end of a path from the row of `start`.
    async fn find(&mut self, vacancies: &Vacancies<'_>, start: usize) -> Option<usize> {
        let (mut from, mut expanded, mut reached) = (start, 0, 0);
        loop {
            let unreached = reached..self.queue.len();
            for index in unreached {
                self.pacer.spend(2 * vacancies.try_cost()).await;
                let pair = self.queue[index] as usize;
                if vacancies.is_open(vacancies.crossing(from, Side::Row, pair)) {
                    self.reached_from[pair] = from as u32;
                    if !is_matched(vacancies, pair) {
                        return Some(pair);
                    }
                    self.queue.swap(reached, index);
                    reached += 1;
                }
            }
            from = *self.queue[..reached].get(expanded)? as usize;
            expanded += 1;
        }
    }

    /// Gives each row of the path the column that it reached, working back from the end.
    async fn trade_along(&mut self, vacancies: &mut Vacancies<'_>, start: usize, end: usize) {
        let mut pair = end;
        loop {
            pair = self.reached_from[pair] as usize;
            vacancies.trade(pair, end);
            if pair == start {
                return;
            }
            self.pacer.spend(VISIT_COST).await;
        }
    }
}
