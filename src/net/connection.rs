//! The life of one connection, and the ways in which it is made to end.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::http::{HeaderValue, Request, Version, header};
use axum::response::Response;
use http_body::Body as _;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;

use super::departure::departure;
use super::socket::{Socket, reset_on_close};
use super::traffic::Traffic;
use crate::http::{App, Service};

/// Bounds the head of a request, and what is queued for a reader beyond one chunk.
const BUFFER_BYTES: usize = 128 << 10;

/// A connection has this long to send its first request, or to take more of a response, before it
/// can be closed to make room. A connection that has lost a packet needs that long.
const GRACE: Duration = Duration::from_secs(1);

/// How long the rest of a refused upload is read and dropped. Closing on unread data would reset
/// the connection, and the client might never see the refusal.
const LINGER: Duration = Duration::from_secs(2);

/// What all connections share.
pub struct Connections {
    pub service: Service,
    pub app: Arc<App>,
    /// Asks the oldest connection to close as soon as it is idle or stalled.
    pub make_room: Notify,
    /// Asks all connections to close as soon as they are idle.
    pub draining: CancellationToken,
    /// Ends all connections now.
    pub out_of_time: CancellationToken,
}

impl Connections {
    pub async fn serve(&self, mut stream: TcpStream, client: SocketAddr) {
        let _open = self.app.engine.stats.connections.enter();
        match self.converse(&stream, client).await {
            Ending::Close => {}
            Ending::Reset => reset_on_close(&stream),
            Ending::Linger(linger) => {
                let mut sink = tokio::io::sink();
                let discard = timeout(linger, tokio::io::copy(&mut stream, &mut sink));
                self.draining.run_until_cancelled(discard).await;
            }
        }
    }

    async fn converse(&self, stream: &TcpStream, client: SocketAddr) -> Ending {
        let (used, traffic) = (AtomicBool::new(false), Traffic::default());
        let service = service_fn(|request| {
            used.store(true, Relaxed);
            self.respond(request, stream, client, &traffic)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            // This timer starts when the last response ends.
            .header_read_timeout(self.app.config.idle_timeout)
            .max_buf_size(BUFFER_BYTES)
            .half_close(true)
            .serve_connection(TokioIo::new(Socket::new(stream, &traffic, &self.app)), service);

        let served = async {
            let mut connection = std::pin::pin!(connection);
            tokio::select! {
                biased;
                outcome = &mut connection => return Ending::after(outcome, LINGER, client),
                () = self.asked_to_close() => {}
            }
            if !used.load(Relaxed) {
                return Ending::Close;
            }
            connection.as_mut().graceful_shutdown();
            tokio::select! {
                outcome = connection => Ending::after(outcome, Duration::ZERO, client),
                () = self.out_of_time.cancelled() => Ending::Reset,
                () = traffic.stalled_for(GRACE), if !self.draining.is_cancelled() => {
                    self.app.engine.stats.clients_shed.inc();
                    Ending::Reset
                }
            }
        };
        tokio::select! {
            biased;
            ending = served => ending,
            () = departure(stream, &traffic) => Ending::Reset,
            () = traffic.head_late_by(self.app.config.timeout) => Ending::Close,
        }
    }

    async fn respond(
        &self,
        mut request: Request<Incoming>,
        stream: &TcpStream,
        client: SocketAddr,
        traffic: &Traffic,
    ) -> Result<Response, Infallible> {
        let version = request.version();
        traffic.begin_request();
        request.extensions_mut().insert(ConnectInfo(client));
        let Ok(mut response) = self.service.clone().oneshot(request).await;
        traffic.lock().is_awaited = false;

        // HTTP/1.0 can end a stream only by closing. hyper would promise keep-alive all the same.
        let closes = || response.headers().contains_key(header::CONNECTION);
        if version == Version::HTTP_10 && (closes() || response.size_hint().exact().is_none()) {
            // If the process dies meanwhile, the client must not take that for the end of the body.
            reset_on_close(stream);
            *response.version_mut() = version;
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        Ok(response)
    }

    async fn asked_to_close(&self) {
        let crowded = async {
            sleep(GRACE).await;
            self.make_room.notified().await;
        };
        self.draining.run_until_cancelled(crowded).await;
    }
}

enum Ending {
    Close,
    Reset,
    Linger(Duration),
}

impl Ending {
    fn after(outcome: hyper::Result<()>, linger: Duration, client: SocketAddr) -> Self {
        match outcome {
            Err(error) if error.is_timeout() => Self::Close,
            Err(error) if !error.is_parse() => {
                let cause = std::error::Error::source(&error).map(ToString::to_string);
                tracing::info!(%client, %error, cause, "connection aborted");
                Self::Reset
            }
            _ => Self::Linger(linger),
        }
    }
}
