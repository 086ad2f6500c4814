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
//! # An example
//!
//! For n = 8, take `a` = rows {0, 2}, `b` = rows {3, 5}, `c` = columns {0, 4} and `d` = columns
//! {3, 7}. Dark gets the other lines. Each quarter has two placements, here as (row, column):
//!
//! ```text
//! light           b × d: (3,3) (5,7)   (3,7) (5,3)
//! a × c: (0,0) (2,4)       clash           fit
//!        (0,4) (2,0)        fit           clash            light = 2
//!
//! dark          ¬a × ¬d: (4,1) (6,5)   (4,5) (6,1)
//! ¬b × ¬c: (1,2) (7,6)     clash          clash
//!          (1,6) (7,2)      fit           clash            dark = 1
//! ```
//!
//! So this choice of lines has 2 × 1 of the 92 solutions. No table is filled in pair by pair,
//! though. The placements across the top are transposed, into a bit each for every diagonal, and
//! those down the side are the probes. For the first probe:
//!
//! ```text
//! survive a queen on (0,0)    0 1     (3,3) is on its diagonal
//! survive a queen on (2,4)    0 1     and on this one's other diagonal
//! AND                         0 1     one fit
//! ```
//!
//! Only `c` and `d` vary within one such test: a vector holds placements for many sets `d`, and
//! the probes of many sets `c` go past it.
//!
//! # Words
//!
//! | Word | Meaning |
//! | --- | --- |
//! | line | A row or a column. (The type `simd::Line` is a cache line.) |
//! | placement | Queens on given rows of one quarter, none attacking another |
//! | cell | The placements on one set of rows and one set of columns |
//! | fit | Two placements, from the two quarters of a colour, that share no diagonal |
//! | probe | A placement that is tested against many others at once |
//! | sieve, tree | Those others, transposed: in order of cell, or sorted by diagonal |
//! | pair table | For every two squares in two of the probes' rows, the placements that survive |
//! | family | The choices of lines in which `a`, `b`, `c` and `d` have given sizes |
//! | leader | A set `a`. By symmetry it needs only the other sets that rank no higher. |
//! | band | Some consecutive leaders of a family |
//! | tile | Some sets `c` and `d` of a band. It has one tile unless the count has many shards. |
//! | unit | A tile or a block with one set `b`: the least that a shard or a thread takes |
//! | piece | Consecutive units of a tile |
//! | block | The part of a tile that a thread has in memory at one time |
//! | task | A block of a piece, with the units that threads have still to take |
//! | half | The two quarters of a block on the even rows, or on the odd rows |
//! | pool | Leaders that share one even half, and so one tree |
//! | share | The solutions that a placement is part of |
//! | window | One of the choices of rows that come from sliding another, as [`translates`] does |
//! | slice | The cells of probes that share one table of the sparse method |
//!
//! # Files
//!
//! Each of these uses only what is listed before it.
//!
//! - Placements: [`cells`], their [`diagonals`], and the [`frontier`] that finds them for a
//!   [`quarter`].
//! - What to sum: choices of [`lines`], less those that [`symmetry`], [`necklaces`] and [`spread`]
//!   spare, make a [`plan`]. A [`placer`] gives their cells, and [`translates`] reuses them.
//! - [`schemes`] deal the plan out to shards, as [`pieces`].
//! - How to sum it: [`tuning`] chooses a [`method`], [`dense`] or [`sparse`]. The sparse one also
//!   finds hints, and the [`census`] for samples builds on the dense one.
//! - Threads take the pieces as [`tasks`], and each thread's [`worker`] gives them to the method.

mod cells;
mod census;
mod dense;
mod diagonals;
mod frontier;
mod lines;
mod method;
mod necklaces;
mod pieces;
mod placer;
mod plan;
mod quarter;
mod schemes;
mod sparse;
mod spread;
mod symmetry;
mod tasks;
mod translates;
mod tuning;
mod worker;

pub use census::{Census, RowSets};
pub use plan::line_choices;
#[cfg(test)]
pub use tuning::{Threshold, Tuning};
pub use worker::Join;
