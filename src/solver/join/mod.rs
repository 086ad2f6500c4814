//! Counts solutions without visiting them, by joining placements on four quarter boards.
//!
//! The parities of row and column split the board into four interleaved quarters. Choose the
//! lines whose queens stand on light squares: `a` among the even rows, `b` the odd rows, `c` the
//! even columns and `d` the odd columns. That tells each quarter which lines it must fill:
//!
//! ```text
//!              even columns      odd columns
//!            +-----------------+-----------------+
//! even rows  | light   a × c   | dark   ¬a × ¬d  |
//!            +-----------------+-----------------+
//! odd rows   | dark   ¬b × ¬c  | light   b × d   |
//!            +-----------------+-----------------+
//! ```
//!
//! A diagonal keeps its colour, so the two colours are now independent, and
//!
//! ```text
//! count = Σ light(a, b, c, d) · dark(a, b, c, d)
//! ```
//!
//! This colour split is Sergey Chere's (ColorSplit). Each factor is the number of pairs of
//! placements, one from each quarter of that colour, that share no diagonal. Testing such pairs
//! in bulk against transposed bitsets follows Evgeny Kluev's N-Queens-Count-Sol.
//!
//! - [`plan`] lists the choices of lines, and [`symmetry`] weighs them.
//! - [`cost`] estimates their work, and [`pieces`] deals it out to shards and threads.
//! - [`quarter`] backtracks over one quarter, and [`sieve`] transposes what it finds.
//! - [`matches`] is the vector kernel, and [`worker`] sums the products.

mod cost;
mod dense;
mod method;
mod pieces;
mod plan;
mod quarter;
mod sparse;
mod symmetry;
mod tuning;
mod worker;

pub use pieces::Shard;
pub use plan::line_choices;
#[cfg(test)]
pub use tuning::{Threshold, Tuning};
pub use worker::Join;
