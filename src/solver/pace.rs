//! How a search is cut into small pieces.
//!
//! Every search is an `async fn` that waits for nothing: it only calls [`pause`] between pieces
//! of work, so the compiler writes the resumable state machine. Whoever holds the future runs one
//! piece by polling it, and cancels the search by dropping it.

use std::future::{Future, poll_fn};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Ends the current piece. A piece should take well under a millisecond.
pub async fn pause() {
    let mut paused = false;
    poll_fn(|_| match std::mem::replace(&mut paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

/// Pauses a loop whose turns are too short to be pieces of their own.
#[derive(Clone, Default)]
pub struct Pacer {
    spent: usize,
}

impl Pacer {
    const PIECE: usize = 100_000;

    /// Records work, in units of roughly a nanosecond, and pauses once it adds up to a piece.
    pub async fn spend(&mut self, work: usize) {
        self.spent += work;
        if self.spent >= Self::PIECE {
            self.spent = 0;
            pause().await;
        }
    }
}

/// Runs one piece of a search, and returns the answer if that was the last.
pub fn advance<F: Future + ?Sized>(search: Pin<&mut F>) -> Option<F::Output> {
    match search.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(answer) => Some(answer),
        Poll::Pending => None,
    }
}

/// Runs a search to its end on this thread.
pub fn finish<F: Future>(search: F) -> F::Output {
    let mut search = pin!(search);
    loop {
        if let Some(answer) = advance(search.as_mut()) {
            return answer;
        }
    }
}
