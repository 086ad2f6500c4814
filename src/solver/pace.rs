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
    poll_fn(|context| {
        if std::mem::replace(&mut paused, true) {
            return Poll::Ready(());
        }
        // An ordinary executor polls again only what has been woken.
        context.waker().wake_by_ref();
        Poll::Pending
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::task::Wake;

    use super::*;

    struct Wakes(AtomicUsize);

    impl Wake for Wakes {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, SeqCst);
        }
    }

    #[test]
    fn a_pause_asks_to_be_polled_again() {
        let wakes = Arc::new(Wakes(AtomicUsize::new(0)));
        let (waker, mut paused) = (Waker::from(wakes.clone()), pin!(pause()));
        assert!(paused.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
        assert_eq!(wakes.0.load(SeqCst), 1);
        assert!(advance(paused).is_some());
    }
}
