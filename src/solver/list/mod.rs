//! Lists solutions in lexicographic order.
//!
//! [`prefixes`] walks the first rows in order and [`Batches`] groups what it finds. The vector
//! search in [`sweep`] finishes a batch in whatever order is fastest, and one sort puts it right.
//! Batches are independent, so any number of threads can solve them at once.

mod batches;
mod estimate;
mod lookahead;
mod prefixes;
mod seek;
mod sweep;

pub use batches::{Batches, SharedBatches};
pub use estimate::tree_size;
pub use seek::{Seek, Subtrees};
