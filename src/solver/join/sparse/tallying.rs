//! A method that also learns how many solutions have a queen on each square.
//!
//! A placement's *share* is the number of solutions that it is part of: for each of its fits, the
//! fits of the other colour on the lines that are left.
//!
//! 1. The emptier colour's fits are counted densely.
//! 2. The fuller colour's are visited, which gives both of its quarters their shares, and counts them.
//! 3. With those counts as weights, each quarter of the emptier colour is tested against the other.

use super::batch::Probes;
use super::by_square::{ByByte, Credit};
use super::halves::Prober;
use super::roles::Roles;
use super::table::Table;
use super::tree::{Members, Tree};
use super::walk::Walker;
use super::weigher::Weigher;
use crate::solver::Tally;
use crate::solver::join::cells::Cells;
use crate::solver::join::dense::{Fits, Shares, Sieve, Weights};
use crate::solver::join::lines::{Block, Lines};
use crate::solver::join::method::{Cut, Method};
use crate::solver::join::pieces::Extent;
use crate::solver::join::placer::Placer;
use crate::solver::join::tuning::Tuning;
use crate::solver::pace::Pacer;
use crate::solver::simd::Backend;

/// How many shares are added up between two chances to pause.
const STRETCH: usize = 1 << 14;

pub struct Tallying {
    backend: Backend,
    tuning: Tuning,
    roles: Roles,
    walker: Walker,
    dense_fits: Fits,
    /// The emptier colour's fits, weighted, and the fuller one's.
    tables: [Table; 2],
    /// By row and column of the table, and by column and row.
    weights: [Weights; 2],
    shares: Shares,
    by_byte: Box<ByByte>,
    /// The free queens of the solutions visited, each as often as its choice of lines weighs.
    pub tally: Tally,
}

/// A quarter of the emptier colour, ready for either role.
struct Side {
    cells: Cells,
    sieve: Sieve,
}

struct Leader {
    lines: Lines,
    emptier: Side,
    emptier_shares: Vec<u64>,
    fuller: Cells,
}

pub struct EvenHalf {
    leaders: Vec<Leader>,
    tree: Tree,
    /// In the order of the tree's labels: each member's share, and its number among the leaders'
    /// placements.
    shares: Vec<u64>,
    numbers: Vec<u32>,
}

pub struct OddHalf {
    emptier: Side,
    fuller: Prober,
}

impl Side {
    async fn new(cells: Cells, placer: &mut Placer<'_>) -> Self {
        Self { sieve: Sieve::new(&cells, placer).await, cells }
    }
}

/// A member takes more memory than in a count, and there are two tables.
fn roles_of(extent: &Extent, tuning: Tuning) -> (Roles, Cut) {
    let smaller = Tuning {
        pooled: tuning.pooled / 2,
        sparse_kept: tuning.sparse_kept / 2,
        table_rows: tuning.table_rows / 3,
        ..tuning
    };
    Roles::of(extent, smaller, tuning.slice)
}

impl Method for Tallying {
    type EvenHalf = EvenHalf;
    type OddHalf = OddHalf;

    fn cut(extent: &Extent, tuning: Tuning) -> Cut {
        roles_of(extent, tuning).1
    }

    fn begin(&mut self, extent: &Extent) {
        self.roles = roles_of(extent, self.tuning).0;
    }

    async fn even_half(
        &self,
        pool: &[Lines],
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> EvenHalf {
        let (roles, mut members) = (self.roles, Members::expecting(self.roles.pooled));
        let (rows_per_leader, _) = roles.arrange(block.c.len(), block.d.len());
        let (mut leaders, mut row_starts) = (Vec::new(), Vec::new());
        for (index, &a) in pool.iter().enumerate() {
            let fuller = placer.even(roles.fuller, a, block).await;
            members.add(&fuller, |_, placement| row_starts.len() + placement, placer).await;
            for (row, cell) in (index * rows_per_leader..).zip(fuller.ranges()) {
                row_starts.resize(row_starts.len() + cell.len(), (row * roles.row_len) as u32);
            }
            let emptier =
                Side::new(placer.even(roles.fuller.other(), a, block).await, placer).await;
            let emptier_shares = vec![0; emptier.cells.placements.len()];
            leaders.push(Leader { lines: a, emptier, emptier_shares, fuller });
        }
        let mut tree = Tree::new(members, placer).await;
        let labels = tree.labels.iter().map(|&number| row_starts[number as usize]).collect();
        let numbers = std::mem::replace(&mut tree.labels, labels);
        EvenHalf { leaders, tree, shares: vec![0; numbers.len()], numbers }
    }

    async fn odd_half(&self, b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> OddHalf {
        let emptier =
            Side::new(placer.odd(self.roles.fuller.other(), b, block).await, placer).await;
        OddHalf { emptier, fuller: Prober::new(b, placer.odd(self.roles.fuller, b, block).await) }
    }

    async fn sum(
        &mut self,
        even: &mut EvenHalf,
        odd: &OddHalf,
        block: Block<'_>,
        placer: &mut Placer<'_>,
    ) -> u128 {
        let pacer = &mut placer.scratch.pacer;
        let (rows, _) = self.roles.arrange(block.c.len(), block.d.len());
        for table in &mut self.tables {
            table.resize(even.leaders.len() * rows, self.roles.row_len);
            table.clear();
        }
        let has_turn = |leader: &Leader| leader.lines.rank >= odd.fuller.lines.rank;
        for (index, leader) in even.leaders.iter().enumerate().filter(|(_, it)| has_turn(it)) {
            self.count_emptier(leader, odd, block, index * rows, pacer).await;
        }
        let solutions = self.visit_fuller(even, odd, pacer).await;

        let mut odd_shares = vec![0; odd.emptier.cells.placements.len()];
        for (index, leader) in even.leaders.iter_mut().enumerate().filter(|(_, it)| has_turn(it)) {
            self.weigh_emptier(leader, odd, block, index * rows);
            let (shares, [by_row, by_column]) = (&mut self.shares, &self.weights);
            let Leader { emptier, emptier_shares, .. } = leader;
            shares.add(&odd.emptier.cells, &emptier.sieve, by_row, &mut odd_shares, pacer).await;
            shares.add(&emptier.cells, &odd.emptier.sieve, by_column, emptier_shares, pacer).await;
        }
        self.add_to_tally(&odd.emptier.cells, &odd_shares, pacer).await;
        solutions
    }

    async fn retire(&mut self, even: EvenHalf, pacer: &mut Pacer) {
        let mut by_number = vec![0; even.numbers.len()];
        for (numbers, shares) in even.numbers.chunks(STRETCH).zip(even.shares.chunks(STRETCH)) {
            numbers
                .iter()
                .zip(shares)
                .for_each(|(&number, share)| by_number[number as usize] += share);
            pacer.spend(3 * STRETCH).await;
        }
        let mut first = 0;
        for Leader { emptier, emptier_shares, fuller, .. } in &even.leaders {
            self.add_to_tally(&emptier.cells, emptier_shares, pacer).await;
            self.add_to_tally(fuller, &by_number[first..], pacer).await;
            first += fuller.placements.len();
        }
    }
}

impl Tallying {
    pub fn new(n: usize, backend: Backend, tuning: Tuning) -> Self {
        let (roles, dense_fits, tables, weights) = Default::default();
        Self {
            backend,
            tuning,
            roles,
            walker: Walker::new(backend, tuning.batch),
            dense_fits,
            tables,
            weights,
            shares: Shares::new(backend, tuning.share_bits),
            by_byte: ByByte::new(),
            tally: Tally::zero(n),
        }
    }

    async fn count_emptier(
        &mut self,
        leader: &Leader,
        odd: &OddHalf,
        block: Block<'_>,
        first_row: usize,
        pacer: &mut Pacer,
    ) {
        let weigher = Weigher::new([leader.lines, odd.fuller.lines], block, self.roles);
        let (probes, sieve) = (&odd.emptier.cells, &leader.emptier.sieve);
        self.dense_fits
            .count(self.backend, probes, sieve, [weigher.rows, weigher.columns], pacer)
            .await;
        for row in 0..weigher.rows {
            let entries = &mut self.tables[0].row_mut(first_row + row)[..weigher.columns];
            entries.copy_from_slice(&self.dense_fits.of(row)[..weigher.columns]);
            weigher.weigh(row, entries);
        }
    }

    async fn visit_fuller(
        &mut self,
        even: &mut EvenHalf,
        odd: &OddHalf,
        pacer: &mut Pacer,
    ) -> u128 {
        let columns = even.leaders[even.leaders.len() - 1].emptier.sieve.cells;
        let (Prober { cells, decoder, .. }, [emptier, fuller]) = (&odd.fuller, &mut self.tables);
        let mut credit = Credit {
            emptier_fits: &emptier.entries,
            fuller_fits: &mut fuller.entries,
            members: &mut even.shares,
            probes: &mut self.by_byte,
            probe_bytes: cells.bytes(),
            run: [0; _],
            solutions: 0,
        };
        let probes = Probes::new(cells, decoder, 0..columns);
        self.walker.walk(&probes, &even.tree, &mut credit, pacer).await;
        credit.probes.empty_into(&mut self.tally, cells);
        credit.solutions
    }

    fn weigh_emptier(
        &mut self,
        leader: &Leader,
        odd: &OddHalf,
        block: Block<'_>,
        first_row: usize,
    ) {
        let weigher = Weigher::new([leader.lines, odd.fuller.lines], block, self.roles);
        let (Weigher { rows, columns, .. }, [by_row, by_column]) = (&weigher, &mut self.weights);
        by_row.fill([*rows, *columns], &leader.emptier.sieve, |row, weights| {
            weights.copy_from_slice(&self.tables[1].row_mut(first_row + row)[..*columns]);
            weigher.weigh(row, weights);
        });
        by_column.fill([*columns, *rows], &odd.emptier.sieve, |column, weights| {
            weights
                .iter_mut()
                .zip(by_row.column(column))
                .for_each(|(entry, weight)| *entry = weight);
        });
    }

    async fn add_to_tally(&mut self, cells: &Cells, shares: &[u64], pacer: &mut Pacer) {
        for (placements, shares) in cells.placements.chunks(STRETCH).zip(shares.chunks(STRETCH)) {
            for (placement, &share) in placements.iter().zip(shares) {
                self.by_byte.add(placement, cells.bytes(), share);
            }
            pacer.spend(3 * placements.len()).await;
        }
        self.by_byte.empty_into(&mut self.tally, cells);
    }
}
