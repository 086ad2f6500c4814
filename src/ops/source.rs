//! A long answer that is computed only as fast as it is read.

use super::Executor;

pub trait Source: Send + Sync + 'static {
    type Item: ?Sized;

    /// Computes until [`Source::pop`] has an item. Returns false if there are no more.
    fn refill(&mut self, executor: &Executor) -> impl Future<Output = bool> + Send;

    /// The next item, if it has been computed.
    fn pop(&mut self) -> Option<&Self::Item>;

    /// A small, idle copy that goes on from the same item.
    fn bookmark(&self) -> Self;

    /// How a new question would go on from the same item.
    fn resume(&self) -> Resume<'_>;
}

pub enum Resume<'a> {
    After(&'a [u8]),
    Offset(u128),
}
