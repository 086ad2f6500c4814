//! The board with queens that can be split: each open square holds a share of one.
//!
//! The shares must add up to 1 on each vacant row and column, and to at most 1 on each diagonal.
//! They are found by iterative scaling (Sinkhorn, 1964): a share is the product of a factor for
//! each of its four lines, and each line in turn adjusts its factor to get its own total right.
//!
//! If such shares exist, they tell where a queen is likely to fit. If not, the factors diverge and
//! become a proof of that. It settles counting arguments that take a tree search for ever, such as
//! twenty rows confined to nineteen columns, or too few long diagonals left.

use super::board::Board;
use super::lines::{Cell, Lines};
use super::search::Node;

/// Within these bounds a product of four factors is finite and not zero.
const MIN_FACTOR: f64 = 1e-70;
const MAX_FACTOR: f64 = 1e70;

/// The work of one [`Relaxation::balance`] for each open square, in the pacer's units.
pub const BALANCE_COST: usize = 8;

#[derive(Clone)]
pub struct Relaxation<B: Board> {
    factors: B::PerLine<f64>,
}

impl<B: Board> Relaxation<B> {
    pub fn new(board: &B) -> Self {
        Self { factors: board.per_line(1.0) }
    }

    pub fn share(&self, cell: Cell) -> f64 {
        let [row, column, rising, falling] = cell.lines().map(|line| self.factors[line]);
        (row * column) * (rising * falling)
    }

    /// Adjusts every line's factor once.
    pub fn balance(&mut self, node: &Node<B>) {
        let Lines { rows, columns, rising, falling } = node.board.lines();
        // A diagonal may hold less than a queen, so its factor only ever holds shares down.
        let families = [(rows, MAX_FACTOR), (columns, MAX_FACTOR), (rising, 1.0), (falling, 1.0)];
        let mut totals = node.board.per_line(0.0f64);
        for (family, (lines, max_factor)) in families.into_iter().enumerate() {
            for &cell in &node.cells {
                totals[cell.lines()[family]] += self.share(cell);
            }
            for line in lines {
                // Overshooting a little converges in fewer rounds.
                let overshoot = totals[line].clamp(0.5, 2.0).sqrt();
                let factor = self.factors[line] / (totals[line] * overshoot);
                self.factors[line] = factor.clamp(MIN_FACTOR, max_factor);
            }
        }
    }

    /// How the factors have moved since `earlier`. When they diverge, the direction is a proof
    /// long before the factors themselves are.
    pub fn drift_since(&self, earlier: &Self, board: &B) -> Self {
        let mut drift = Self::new(board);
        for line in board.lines().all_but_rows() {
            drift.factors[line] = self.factors[line] / earlier.factors[line];
        }
        drift
    }

    /// Whether the factors prove that `node` has no completion.
    ///
    /// Give each column and diagonal a price, not negative for a diagonal, and let each queen pay
    /// for her three lines. No line is paid for twice, so a completion pays at most the sum of all
    /// prices. There is none if even the cheapest square of every row comes to more. This holds for
    /// any prices and is checked in integers, so rounding in the factors cannot make it wrong.
    pub fn refutes(&self, node: &Node<B>) -> bool {
        let lines = node.board.lines();
        let mut prices = node.board.per_line(0);
        for column in node.board.vacant_columns() {
            prices[column] = price(self.factors[column]);
        }
        for diagonal in lines.diagonals() {
            prices[diagonal] = price(self.factors[diagonal]).max(0);
        }
        let on_offer: i64 = lines.all_but_rows().map(|line| prices[line]).sum();

        let mut cheapest = node.board.per_line(i64::from(i32::MAX));
        for cell in &node.cells {
            let [row, column, rising, falling] = cell.lines();
            cheapest[row] = cheapest[row].min(prices[column] + prices[rising] + prices[falling]);
        }
        node.board.vacant_rows().map(|row| cheapest[row]).sum::<i64>() > on_offer
    }
}

/// About -log2(factor), in 65,536ths.
///
/// `f64::log2` may differ between platforms. The bits of a float are its logarithm joined up by
/// straight lines between powers of two, and a parabola makes up most of the difference.
fn price(factor: f64) -> i64 {
    const ONE: i64 = 1 << 16;
    let fixed_point = |value: f64| (value.to_bits() >> 36) as i64;
    let linear = fixed_point(factor) - fixed_point(1.0);
    let fraction = linear.rem_euclid(ONE);
    -(linear + fraction * (ONE - fraction) / (3 * ONE))
}
