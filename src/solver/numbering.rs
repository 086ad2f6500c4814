//! The join's numbering of solutions, shared by any number of workers.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::Grid;
use super::join::{Census, Join, RowSets, line_choices};
use super::pace::Pacer;

/// Where the choices of lines outnumber the solutions by this much, listing is the quicker way to
/// number them. Seeded samples depend on it, so it must never be refitted.
const CHOICES_PER_SOLUTION: u128 = 64;

/// Whether the completions of a position are numbered in lexicographic order, and not by the join.
pub fn is_numbered_by_listing(grid: &Grid, solutions: u128) -> bool {
    solutions * CHOICES_PER_SOLUTION < line_choices(grid)
}

pub struct Numbering {
    /// By the number of their first solution.
    row_sets: BTreeMap<u128, RowSets>,
    pub solutions: u128,
}

/// Solutions that are wanted, grouped by their rows.
pub struct Lookup(Mutex<BTreeMap<u128, (RowSets, Vec<u128>)>>);

impl Numbering {
    /// Takes what each worker's [`Join::survey`] gave.
    pub async fn new(parts: Vec<Census>) -> Self {
        let (mut census, mut pacer) = (Census::new(), Pacer::default());
        for (rows, solutions) in parts.into_iter().flatten() {
            *census.entry(rows).or_default() += solutions;
            pacer.spend(100).await;
        }
        let mut numbering = Self { row_sets: BTreeMap::new(), solutions: 0 };
        for (rows, solutions) in census {
            numbering.row_sets.insert(numbering.solutions, rows);
            numbering.solutions += solutions;
            pacer.spend(100).await;
        }
        numbering
    }

    /// `numbers` must rise, and be below [`Numbering::solutions`].
    pub async fn look_up(&self, numbers: impl Iterator<Item = u128>) -> Lookup {
        let (mut groups, mut pacer) = (BTreeMap::new(), Pacer::default());
        for number in numbers {
            let (&first, &rows) = self.row_sets.range(..=number).next_back().expect("one is at 0");
            groups.entry(first).or_insert((rows, Vec::new())).1.push(number - first);
            pacer.spend(200).await;
        }
        Lookup(Mutex::new(groups))
    }
}

impl Lookup {
    /// Takes groups until none is left, and returns their solutions with their numbers.
    pub async fn work(&self, join: &Join) -> Vec<(u128, Vec<u8>)> {
        let (mut finder, mut found) = (join.finder(), Vec::new());
        while let Some((first, (rows, numbers))) = self.take() {
            let boards = finder.find(rows, &numbers).await;
            found.extend(numbers.iter().map(|number| first + number).zip(boards));
        }
        found
    }

    fn take(&self) -> Option<(u128, (RowSets, Vec<u128>))> {
        self.0.lock().expect("popping does not panic").pop_first()
    }
}
