//! A long answer that is computed only as fast as it is read.

use std::future::Future;

use super::{Failure, Job};

pub trait Source: Send + Sync + 'static {
    type Item: ?Sized;

    /// Computes until [`Source::pop`] has an item. Returns false if there are no more.
    fn refill(&mut self, job: &Job) -> impl Future<Output = Result<bool, Failure>> + Send;

    /// The next item, if it has been computed.
    fn pop(&mut self) -> Option<&Self::Item>;

    /// A small, idle copy that goes on from the same item.
    fn bookmark(&self) -> Self;
}
