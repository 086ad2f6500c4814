//! Pair tables: which of a strip's 512 placements survive each two queens of a probe.

use super::sieve::Strip;
use crate::solver::join::cells::{Cells, MAX_SIDE, Placement, Row};
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// Indexed by a byte of a [`Placement`].
type PairTable = [Line; MAX_SIDE * MAX_SIDE];

#[derive(Default)]
pub struct Tables(Vec<PairTable>);

/// A loop over probes, to compile for each back end and each kind of [`Tester`].
pub trait Probing {
    /// Must be `#[inline(always)]`, as [`Kernel::run`] must.
    fn run<S: Simd, const PAIRS: usize, const NARROW: bool>(
        self,
        simd: S,
        tester: Tester<PAIRS, NARROW>,
    );
}

/// Tests probes of `PAIRS` bytes against one strip, which may be [narrow](Strip::is_narrow).
#[derive(Clone, Copy)]
pub struct Tester<'a, const PAIRS: usize, const NARROW: bool>(&'a [PairTable]);

impl<const PAIRS: usize, const NARROW: bool> Tester<'_, PAIRS, NARROW> {
    /// Adds the fits of a probe to a tally, for the vector of lanes from `lane` on.
    #[inline(always)]
    pub fn tally<S: Simd>(
        self,
        simd: S,
        tally: S::Vector,
        probe: &Placement,
        lane: usize,
    ) -> S::Vector {
        let mut alive = simd.splat(u32::MAX);
        for (table, &pair) in self.0[..PAIRS].iter().zip(probe) {
            alive = simd.and(alive, simd.load(&table[usize::from(pair)].0[lane..]));
        }
        if NARROW { simd.tally_low_nibbles(tally, alive) } else { simd.tally_ones(tally, alive) }
    }
}

impl Tables {
    /// Fills the tables for the rows of `probes`, and lends them to `probing`.
    pub fn test(&mut self, backend: Backend, probes: &Cells, strip: Strip, probing: impl Probing) {
        let pairs = probes.rows.len().div_ceil(2).max(1);
        if self.0.len() < pairs {
            self.0.resize(pairs, [Line::default(); _]);
        }
        backend.run(TestStrip { tables: &mut self.0[..pairs], probes, strip, probing });
    }
}

struct TestStrip<'a, P> {
    tables: &'a mut [PairTable],
    probes: &'a Cells,
    strip: Strip<'a>,
    probing: P,
}

impl<P: Probing> Kernel for TestStrip<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { tables, probes, strip, probing } = self;
        tables[0][0] = *strip.present;
        for (table, rows) in tables.iter_mut().zip(probes.rows.chunks(2)) {
            fill(simd, table, rows, probes.width, strip);
        }
        match (tables.len(), strip.is_narrow) {
            (1, true) => probing.run(simd, Tester::<1, true>(tables)),
            (2, true) => probing.run(simd, Tester::<2, true>(tables)),
            (3, true) => probing.run(simd, Tester::<3, true>(tables)),
            (1, _) => probing.run(simd, Tester::<1, false>(tables)),
            (2, _) => probing.run(simd, Tester::<2, false>(tables)),
            (3, _) => probing.run(simd, Tester::<3, false>(tables)),
            (4, _) => probing.run(simd, Tester::<4, false>(tables)),
            (5, _) => probing.run(simd, Tester::<5, false>(tables)),
            (6, _) => probing.run(simd, Tester::<6, false>(tables)),
            (7, _) => probing.run(simd, Tester::<7, false>(tables)),
            _ => probing.run(simd, Tester::<8, false>(tables)),
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, table: &mut PairTable, rows: &[Row], width: usize, strip: Strip) {
    let (firsts, rest) = table[..width * width].split_at_mut(width);
    for (square, entry) in firsts.iter_mut().enumerate() {
        *entry = without(simd, strip.present, &attacked_from(simd, strip, rows[0], square));
    }
    let Some(&second) = rows.get(1) else { return };
    for (square, entries) in (1..).zip(rest.chunks_exact_mut(width)) {
        let attacked = attacked_from(simd, strip, second, square);
        for (entry, first) in entries.iter_mut().zip(&*firsts) {
            *entry = without(simd, first, &attacked);
        }
    }
    // Last, because the entries for square 0 overwrite the first row's own.
    let attacked = attacked_from(simd, strip, second, 0);
    for entry in firsts {
        *entry = without(simd, entry, &attacked);
    }
}

/// The placements that a queen on this square attacks.
#[inline(always)]
fn attacked_from<S: Simd>(simd: S, strip: Strip, row: Row, square: usize) -> Line {
    let (rising, falling) =
        (&strip.rising[row.rising + square], &strip.falling[row.falling + square]);
    let mut attacked = Line::default();
    for lane in (0..Line::LANES).step_by(S::LANES) {
        let either = simd.or(simd.load(&rising.0[lane..]), simd.load(&falling.0[lane..]));
        simd.store(either, &mut attacked.0[lane..]);
    }
    attacked
}

#[inline(always)]
fn without<S: Simd>(simd: S, alive: &Line, attacked: &Line) -> Line {
    let mut left = Line::default();
    for lane in (0..Line::LANES).step_by(S::LANES) {
        let survivors = simd.and_not(simd.load(&alive.0[lane..]), simd.load(&attacked.0[lane..]));
        simd.store(survivors, &mut left.0[lane..]);
    }
    left
}
