//! Notices that a client has left, so that the work for it stops.
//!
//! A client that has closed its socket and a client that has only finished sending look the same
//! until something is sent to them, when the first answers with a reset. Every response begins with
//! the same few bytes, so those are sent ahead, one a second, while the rest is computed.

use std::time::Duration;

use futures_util::FutureExt;
use tokio::io::Interest;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::traffic::{State, Traffic};

const EVERY_RESPONSE_BEGINS: &[u8] = b"HTTP/1.";

/// This is longer than a reset takes to come back, and there are only seven bytes to probe with.
const BETWEEN_PROBES: Duration = Duration::from_secs(1);

/// Unread bytes hide the end of the input from a read, so it is polled for at this interval.
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

pub async fn departure(stream: &TcpStream, traffic: &Traffic) {
    if end_of_input(stream).await.is_err() {
        return;
    }
    loop {
        let writes = probe(stream, &mut traffic.lock());
        if timeout(BETWEEN_PROBES, stream.ready(Interest::ERROR)).await.is_ok() || is_shut(stream) {
            return;
        }
        // In the middle of a body nothing can be sent ahead, so an idle client counts as gone.
        let state = traffic.lock();
        if !state.is_awaited && !state.is_unflushed && state.writes == writes {
            return;
        }
    }
}

/// Windows reports a reset like this, and not as an error.
fn is_shut(stream: &TcpStream) -> bool {
    let ready = stream.ready(Interest::WRITABLE).now_or_never();
    ready.is_some_and(|ready| ready.is_ok_and(|ready| ready.is_write_closed()))
}

async fn end_of_input(stream: &TcpStream) -> std::io::Result<()> {
    while stream.peek(&mut [0]).await? > 0
        && !stream.ready(Interest::READABLE).await?.is_read_closed()
    {
        sleep(BETWEEN_LOOKS).await;
    }
    Ok(())
}

fn probe(stream: &TcpStream, state: &mut State) -> u64 {
    if state.is_awaited
        && !state.is_unflushed
        && let Some(&byte) = EVERY_RESPONSE_BEGINS.get(state.ahead)
    {
        state.ahead += stream.try_write(&[byte]).unwrap_or(0);
    }
    state.writes
}
