//! The life of one connection, and the ways in which it is made to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

use super::Service;
use super::socket::Socket;

/// Bounds the head of a request, and what is queued for a reader beyond one chunk.
const BUFFER_BYTES: usize = 128 << 10;

/// A new connection has this long to send a request before it can be asked to make room.
const GRACE: Duration = Duration::from_secs(1);

/// How long the rest of a refused upload is read and dropped. Closing on unread data would reset
/// the connection, and the client might never see the refusal.
const LINGER: Duration = Duration::from_secs(2);

/// What all connections share.
pub struct Connections {
    service: Service,
    patience: Duration,
    /// Asks the oldest connection to close as soon as it is idle.
    pub make_room: Notify,
    /// Asks all of them to.
    pub draining: CancellationToken,
    /// Ends all of them now.
    pub out_of_time: CancellationToken,
}

impl Connections {
    pub fn new(service: Service, patience: Duration) -> Arc<Self> {
        let (make_room, draining, out_of_time) = Default::default();
        Arc::new(Self { service, patience, make_room, draining, out_of_time })
    }

    pub async fn serve(&self, stream: TcpStream) {
        let used = AtomicBool::new(false);
        let service = service_fn(|request| {
            used.store(true, Relaxed);
            self.service.clone().oneshot(request)
        });
        let mut connection = http1::Builder::new()
            .timer(TokioTimer::new())
            // This timer starts when the last response ends, so it closes idle connections too.
            .header_read_timeout(self.patience)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(Socket::new(stream, self.patience)), service);

        let mut linger = LINGER;
        let outcome = tokio::select! {
            biased;
            outcome = &mut connection => Some(outcome),
            () = self.asked_to_close() => {
                if !used.load(Relaxed) {
                    return;
                }
                linger = Duration::ZERO;
                std::pin::Pin::new(&mut connection).graceful_shutdown();
                self.out_of_time.run_until_cancelled(&mut connection).await
            }
        };

        let mut socket = connection.into_parts().io.into_inner();
        match outcome {
            Some(Err(error)) if error.is_timeout() => {}
            Some(Err(error)) if !error.is_parse() => {
                let cause = std::error::Error::source(&error).map(ToString::to_string);
                tracing::info!(%error, cause, "connection aborted");
                socket.abort();
            }
            Some(_) => {
                let mut sink = tokio::io::sink();
                let discard = timeout(linger, tokio::io::copy(&mut socket, &mut sink));
                self.draining.run_until_cancelled(discard).await;
            }
            None => socket.abort(),
        }
    }

    async fn asked_to_close(&self) {
        let crowded = async {
            sleep(GRACE).await;
            self.make_room.notified().await;
        };
        self.draining.run_until_cancelled(crowded).await;
    }
}
