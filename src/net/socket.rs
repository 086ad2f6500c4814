//! A TCP stream whose writes fail once the reader has stalled.
//!
//! The timer has to be here: hyper stops polling a body that it can't send, so a timeout on the
//! body would never fire.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::sleep;

use super::traffic::Traffic;
use crate::engine::UNCOUNTED;
use crate::http::App;

/// How much unsent data the kernel may hold. Without this it takes megabytes for each reader.
#[cfg(target_os = "linux")]
const UNSENT_BYTES: u32 = 32 << 10;

pub struct Socket<'a> {
    stream: &'a TcpStream,
    traffic: &'a Traffic,
    app: &'a App,
    /// Whether what waits to be sent draws on the pool of memory.
    holds_memory: bool,
    /// Resolves, with the reason, when a stalled reader must be disconnected.
    stall: Option<BoxFuture<'static, Stall>>,
}

enum Stall {
    TooLong,
    Evicted,
}

impl<'a> Socket<'a> {
    pub fn new(stream: &'a TcpStream, traffic: &'a Traffic, app: &'a App) -> Self {
        // Setting an option fails only if the peer has gone, which the first read will report.
        let _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        let _ = SockRef::from(stream).set_tcp_notsent_lowat(UNSENT_BYTES);
        Self { stream, traffic, app, holds_memory: false, stall: None }
    }

    fn poll_send(&self, cx: &mut Context, bufs: &[IoSlice]) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.stream.poll_write_ready(cx))?;
            match self.stream.try_write_vectored(bufs) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                sent => return Poll::Ready(sent),
            }
        }
    }

    fn poll_stall(&mut self, cx: &mut Context, bufs: &[IoSlice]) -> Poll<io::Result<usize>> {
        let stall = self.stall.get_or_insert_with(|| {
            let timeout = self.app.config.timeout;
            let holds_memory = self.holds_memory;
            let eviction = self.app.engine.eviction();
            Box::pin(async move {
                tokio::select! {
                    () = sleep(timeout) => Stall::TooLong,
                    () = eviction, if holds_memory => Stall::Evicted,
                }
            })
        });
        let stall = ready!(stall.poll_unpin(cx));
        // The kernel wakes a writer only once much of its buffer is free, but it accepts bytes as
        // soon as any of it is. So one more write tells a slow reader from a stalled one.
        Poll::Ready(SockRef::from(self.stream).send_vectored(bufs).map_err(|_| {
            let cause = match stall {
                Stall::TooLong => "the client stopped reading",
                Stall::Evicted => {
                    self.app.engine.stats.clients_shed.inc();
                    "the client stalled while other requests needed its memory"
                }
            };
            io::Error::new(ErrorKind::TimedOut, cause)
        }))
    }
}

/// Makes closing the socket send a reset, unless it is shut down in good order first. An orderly
/// close would look like the end of the body to an HTTP/1.0 client, such as nginx by default.
pub fn reset_on_close(stream: &TcpStream) {
    let _ = SockRef::from(stream).set_linger(Some(Duration::ZERO));
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        loop {
            ready!(self.stream.poll_read_ready(cx))?;
            let before = buf.filled().len();
            let outcome = self.stream.try_io(Interest::READABLE, || {
                // A short read has emptied the socket. Saying so saves a call to find that out.
                let is_short = self.stream.try_read_buf(buf)? > 0 && buf.remaining() > 0;
                if is_short && cfg!(unix) { Err(ErrorKind::WouldBlock.into()) } else { Ok(()) }
            });
            match outcome {
                _ if buf.filled().len() > before => {
                    self.traffic.note_input();
                    return Poll::Ready(Ok(()));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                ending => return Poll::Ready(ending),
            }
        }
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, buf: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bufs: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        {
            let mut state = self.traffic.lock();
            // Input that arrived meanwhile was the rest of a body, or a request that has to wait
            // for this response. Either way, no head is late.
            (state.is_unflushed, state.head_began) = (true, None);
            if state.ahead > 0 {
                // Reports the bytes that were sent ahead as written. They begin the first buffer.
                return Poll::Ready(Ok(std::mem::take(&mut state.ahead)));
            }
        }
        self.holds_memory |= bufs.iter().any(|buf| buf.len() > UNCOUNTED);
        let sent = match self.poll_send(cx, bufs) {
            Poll::Ready(sent) => sent,
            Poll::Pending => ready!(self.poll_stall(cx, bufs)),
        };
        self.stall = None;
        self.traffic.lock().writes += 1;
        Poll::Ready(sent)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes when it has nothing left to send.
    fn poll_flush(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        (self.traffic.lock().is_unflushed, self.holds_memory) = (false, false);
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        // These fail only if the peer has gone, and then there is nothing to shut.
        let socket = SockRef::from(self.stream);
        let _ = socket.set_linger(None);
        let _ = socket.shutdown(std::net::Shutdown::Write);
        Poll::Ready(Ok(()))
    }
}
