//! Pair tables: which placements of a strip survive each two queens of a probe.

use super::sieve::Strip;
use crate::solver::join::cells::{Cells, MAX_SIDE, Placement, Row};
use crate::solver::simd::{Backend, Kernel, Line, Simd};

/// Indexed by a byte of a [`Placement`].
type PairTable = [Line; MAX_SIDE * MAX_SIDE];

/// Narrow strips have code of their own for probes of up to this many queens.
pub const MOST_NARROW_QUEENS: usize = 6;

#[derive(Default)]
pub struct Tables(Vec<PairTable>);

/// A loop over probes, to compile for each back end and each kind of [`Tester`].
pub trait Probing<const STRIPS: usize> {
    /// Must be `#[inline(always)]`, as [`Kernel::run`] must.
    fn run<S: Simd, const PAIRS: usize, const NARROW: bool>(
        self,
        simd: S,
        tester: Tester<STRIPS, PAIRS, NARROW>,
    );
}

/// Tests probes of `PAIRS` bytes against one strip, or against two [narrow](Strip::is_narrow) ones
/// at once. The second of those is in the high half of each byte of the tables.
#[derive(Clone, Copy)]
pub struct Tester<'a, const STRIPS: usize, const PAIRS: usize, const NARROW: bool>(&'a [PairTable]);

impl<const STRIPS: usize, const PAIRS: usize, const NARROW: bool>
    Tester<'_, STRIPS, PAIRS, NARROW>
{
    /// Adds the fits of a probe to a tally for each strip, in the vector of lanes from `lane` on.
    #[inline(always)]
    pub fn tally<S: Simd>(
        self,
        simd: S,
        tallies: &mut [S::Vector; STRIPS],
        probe: &Placement,
        lane: usize,
    ) {
        let mut alive = simd.splat(u32::MAX);
        for (table, &pair) in self.0[..PAIRS].iter().zip(probe) {
            alive = simd.and(alive, simd.load(&table[usize::from(pair)].0[lane..]));
        }
        for (strip, tally) in tallies.iter_mut().enumerate() {
            let own = simd.and(simd.shift_right(alive, 4 * strip as u32), simd.splat(0x0f0f_0f0f));
            *tally = match (NARROW, STRIPS) {
                (false, _) => simd.tally_ones(*tally, alive),
                (true, 1) => simd.tally_low_nibbles(*tally, alive),
                (true, _) => simd.tally_low_nibbles(*tally, own),
            };
        }
    }
}

impl Tables {
    /// Fills the tables for the rows of `probes`, and lends them to `probing`. Two strips must be
    /// narrow, and their probes have at most [`MOST_NARROW_QUEENS`].
    pub fn test<const STRIPS: usize>(
        &mut self,
        backend: Backend,
        probes: &Cells,
        strips: [Strip; STRIPS],
        probing: impl Probing<STRIPS>,
    ) {
        let pairs = probes.bytes().max(1);
        if self.0.len() < pairs {
            self.0.resize(pairs, [Line::default(); _]);
        }
        backend.run(TestStrips { tables: &mut self.0[..pairs], probes, strips, probing });
    }
}

struct TestStrips<'a, P, const STRIPS: usize> {
    tables: &'a mut [PairTable],
    probes: &'a Cells,
    strips: [Strip<'a>; STRIPS],
    probing: P,
}

impl<P: Probing<STRIPS>, const STRIPS: usize> Kernel for TestStrips<'_, P, STRIPS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { tables, probes, strips, probing } = self;
        let present = merged(simd, &strips, |strip| [strip.present; 2]);
        tables[0][0] = present;
        for (table, rows) in tables.iter_mut().zip(probes.rows.chunks(2)) {
            fill(simd, table, rows, probes.width, &present, &strips);
        }
        match (tables.len(), strips[0].is_narrow) {
            (1, true) => probing.run(simd, Tester::<_, 1, true>(tables)),
            (2, true) => probing.run(simd, Tester::<_, 2, true>(tables)),
            (3, true) => probing.run(simd, Tester::<_, 3, true>(tables)),
            _ if const { STRIPS > 1 } => unreachable!("only narrow strips share tables"),
            (1, _) => probing.run(simd, Tester::<_, 1, false>(tables)),
            (2, _) => probing.run(simd, Tester::<_, 2, false>(tables)),
            (3, _) => probing.run(simd, Tester::<_, 3, false>(tables)),
            (4, _) => probing.run(simd, Tester::<_, 4, false>(tables)),
            (5, _) => probing.run(simd, Tester::<_, 5, false>(tables)),
            (6, _) => probing.run(simd, Tester::<_, 6, false>(tables)),
            (7, _) => probing.run(simd, Tester::<_, 7, false>(tables)),
            _ => probing.run(simd, Tester::<_, 8, false>(tables)),
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    table: &mut PairTable,
    rows: &[Row],
    width: usize,
    present: &Line,
    strips: &[Strip],
) {
    let (firsts, rest) = table[..width * width].split_at_mut(width);
    for (square, entry) in firsts.iter_mut().enumerate() {
        *entry = without(simd, present, &attacked_from(simd, strips, rows[0], square));
    }
    let Some(&second) = rows.get(1) else { return };
    for (square, entries) in (1..).zip(rest.chunks_exact_mut(width)) {
        let attacked = attacked_from(simd, strips, second, square);
        for (entry, first) in entries.iter_mut().zip(&*firsts) {
            *entry = without(simd, first, &attacked);
        }
    }
    // Last, because the entries for square 0 overwrite the first row's own.
    let attacked = attacked_from(simd, strips, second, 0);
    for entry in firsts {
        *entry = without(simd, entry, &attacked);
    }
}

/// The placements that a queen on this square attacks.
#[inline(always)]
fn attacked_from<S: Simd>(simd: S, strips: &[Strip], row: Row, square: usize) -> Line {
    let (rising, falling) = (row.rising + square, row.falling + square);
    merged(simd, strips, |strip| [&strip.rising[rising], &strip.falling[falling]])
}

/// The union of two lines of each strip, with those of a second strip in the high nibbles.
#[inline(always)]
fn merged<'a, S: Simd>(
    simd: S,
    strips: &[Strip<'a>],
    lines: impl Fn(&Strip<'a>) -> [&'a Line; 2],
) -> Line {
    let mut merged = Line::default();
    for lane in (0..Line::LANES).step_by(S::LANES) {
        let mut all = simd.splat(0);
        for (index, [one, other]) in (0..).zip(strips.iter().map(&lines)) {
            let either = simd.or(simd.load(&one.0[lane..]), simd.load(&other.0[lane..]));
            all = simd.or(all, simd.shift_left(either, 4 * index));
        }
        simd.store(all, &mut merged.0[lane..]);
    }
    merged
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
