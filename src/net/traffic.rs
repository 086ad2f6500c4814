//! How far a connection is through its request and response, which hyper does not tell.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

#[derive(Default)]
pub struct Traffic(Mutex<State>);

#[derive(Clone, Copy, Default)]
pub struct State {
    /// When a request's first bytes came, until its head is whole.
    pub head_began: Option<Instant>,
    /// A request is being handled, and its response has not begun.
    pub is_awaited: bool,
    pub is_unflushed: bool,
    /// How much of the next response was sent ahead.
    pub ahead: usize,
    pub writes: u64,
}

impl Traffic {
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("counting does not panic")
    }

    pub fn note_input(&self) {
        let mut state = self.lock();
        if !state.is_awaited {
            state.head_began.get_or_insert_with(Instant::now);
        }
    }

    pub fn begin_request(&self) {
        let mut state = self.lock();
        (state.head_began, state.is_awaited) = (None, true);
    }

    /// Resolves once the head of a request has been arriving for this long.
    pub async fn head_late_by(&self, time: Duration) {
        loop {
            let began = self.lock().head_began;
            sleep_until(began.unwrap_or_else(Instant::now) + time).await;
            if began.is_some() && self.lock().head_began == began {
                return;
            }
        }
    }

    /// Resolves once bytes have waited for this long and the client has taken none of them.
    pub async fn stalled_for(&self, time: Duration) {
        loop {
            let before = *self.lock();
            sleep(time).await;
            if before.is_unflushed && self.lock().writes == before.writes {
                return;
            }
        }
    }
}
