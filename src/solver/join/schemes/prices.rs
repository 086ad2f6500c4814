//! What the work on one family costs, in picoseconds, for [`by_tiles`](super::by_tiles).
//!
//! The constants are a least-squares fit to the logarithms of the times of shards, from every
//! family at n = 20 to 29, on one core of a Zen 3. They hold within a factor of two. To see how well they
//! hold, or to try others for a new scheme:
//!
//! ```sh
//! cargo bench --bench count -- --sizes 24 --shards 100000 --sampled 200
//! ```

use crate::solver::join::lines::Family;
use crate::solver::join::plan::placements;

/// For each choice of lines, whatever its cells hold.
const CHOICE: f64 = 700.0;
/// For each pair that the dense method tests, and how many bits of a cell's lanes go unused.
const DENSE_TEST: f64 = 4.5;
const UNUSED_BITS: f64 = 9.5;
/// For each pair of the sparse method at twelve queens, and what each further queen leaves of that.
const SPARSE_TEST: f64 = 0.65;
const LEFT_BY_A_QUEEN: f64 = 0.74;
/// For each fit that it visits, if two queens share a diagonal with a chance of `CLASH / n`.
const FIT: f64 = 900.0;
const CLASH: f64 = 3.3;
/// For each placement on the even rows, which goes into a tree, and each on the odd rows.
const EVEN_PLACEMENT: f64 = 17_500.0;
const ODD_PLACEMENT: f64 = 7_500.0;
/// What a window of sliding rows costs, over the same choice of lines by itself.
const WINDOW: f64 = 0.62;

/// The queens from which the fuller colour is taken to be counted sparsely, and the emptier one.
const SPARSE_FROM: [u32; 2] = [11, 13];

pub struct Prices {
    /// For one choice of lines. Never zero.
    pub choice: u128,
    /// To make one leader's placements for one set `c`, and for one set `d`.
    pub even_half: [u128; 2],
    /// The same for one set `b`.
    pub odd_half: [u128; 2],
}

impl Prices {
    pub fn of(family: &Family, n: usize) -> Self {
        let (a, b) = (family.a[0], family.b[0]);
        let mut colours =
            [[a.light, b.light], [a.dark, b.dark]].map(|rows| rows.map(u32::count_ones));
        colours.sort_by_key(|[even, odd]| std::cmp::Reverse(even + odd));
        let [fuller, emptier] = [0, 1].map(|rank| of_colour(colours[rank], SPARSE_FROM[rank], n));
        let placing = |rows: u32, each: f64| (cell(rows.count_ones(), n) * each) as u128;
        // Where the rows slide, the prices are for all rotations of `a` and `b` together.
        let rotations = (n / 2) as f64;
        let (windows, even, odd) = match family.slides {
            true => (2.0 * rotations * rotations * WINDOW, rotations * 1.5, rotations * 0.6),
            false => (1.0, 1.0, 1.0),
        };
        Self {
            choice: ((CHOICE + fuller + emptier) * windows) as u128,
            even_half: [a.light, a.dark].map(|rows| placing(rows, EVEN_PLACEMENT * even)),
            odd_half: [b.dark, b.light].map(|rows| placing(rows, ODD_PLACEMENT * odd)),
        }
    }
}

/// To count the fits of two cells with these numbers of queens.
fn of_colour([even, odd]: [u32; 2], sparse_from: u32, n: usize) -> f64 {
    let (probes, others) = (cell(even, n), cell(odd, n));
    if even + odd < sparse_from {
        return probes * (others + UNUSED_BITS) * DENSE_TEST;
    }
    let fitting = power(1.0 - CLASH / n as f64, even * odd);
    let tested = power(LEFT_BY_A_QUEEN, even + odd) / power(LEFT_BY_A_QUEEN, 12);
    probes * others * (fitting * FIT + tested * SPARSE_TEST)
}

fn cell(queens: u32, n: usize) -> f64 {
    placements(queens, n) as f64
}

/// `powi` may round differently from one CPU to the next.
fn power(base: f64, exponent: u32) -> f64 {
    (0..exponent).fold(1.0, |power, _| power * base)
}
