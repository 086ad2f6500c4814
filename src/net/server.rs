//! The accept loop, and shutdown.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};
use tokio_util::task::TaskTracker;

use super::connection::Connections;
use crate::http::{App, Service};

const BACKLOG: u32 = 4096;

/// The file descriptors that are kept for everything but connections.
const SPARE_FILES: usize = 32;

/// How often a full server asks another connection to close. It gives the last one time to do so.
const RETRY: Duration = Duration::from_millis(5);

/// How long a service that is no longer ready goes on accepting, so that a load balancer can notice.
const UNREADY_NOTICE: Duration = Duration::from_secs(1);

/// How long it may take to send the last 503s, and then to reset the connections that are left.
const CLOSING_TIME: Duration = Duration::from_millis(500);

pub struct Server {
    listener: TcpListener,
    connections: Arc<Connections>,
    pub max_connections: usize,
    tasks: TaskTracker,
}

impl Server {
    pub fn bind(service: Service, app: Arc<App>) -> io::Result<Self> {
        let config = &app.config;
        let listener = listen(config.address.bind)?;
        let wanted = config.budget.max_connections;
        let files = rlimit::increase_nofile_limit((wanted + SPARE_FILES) as u64);
        let fitting = files
            .map_or(wanted, |files| (files as usize).saturating_sub(SPARE_FILES).clamp(1, wanted));
        let max_connections = config.max_connections.unwrap_or(fitting);

        let connections = Arc::new(Connections {
            service,
            app,
            make_room: Default::default(),
            draining: Default::default(),
            out_of_time: Default::default(),
        });
        Ok(Self { listener, connections, max_connections, tasks: TaskTracker::new() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop` resolves, then fails readiness and drains. `stop` says whether to go on
    /// accepting for a moment.
    pub async fn run(self, stop: impl Future<Output = bool>) {
        let app = &self.connections.app;
        let notice = async {
            let give_notice = stop.await;
            tracing::info!("shutting down");
            app.unready.cancel();
            let deadline = Instant::now() + app.config.shutdown_timeout;
            if give_notice {
                sleep_until(deadline.min(Instant::now() + UNREADY_NOTICE)).await;
            }
            deadline
        };
        let deadline = tokio::select! {
            never = self.accept() => match never {},
            deadline = notice => deadline,
        };
        drop(self.listener);

        self.tasks.close();
        self.connections.draining.cancel();
        if timeout_at(deadline, self.tasks.wait()).await.is_err() {
            tracing::warn!(connections = self.tasks.len(), "aborting what did not finish in time");
            app.engine.stopped.cancel();
            let _ = timeout(CLOSING_TIME, self.tasks.wait()).await;
            self.connections.out_of_time.cancel();
            let _ = timeout(CLOSING_TIME, self.tasks.wait()).await;
        }
    }

    async fn accept(&self) -> Infallible {
        let permits = Arc::new(Semaphore::new(self.max_connections));
        let mut failing = false;
        loop {
            let (stream, client) = match self.listener.accept().await {
                Ok(accepted) => accepted,
                // Most likely out of file descriptors, which passes when a connection closes.
                Err(error) => {
                    if !std::mem::replace(&mut failing, true) {
                        tracing::warn!(%error, "cannot accept connections for now");
                    }
                    self.connections.make_room.notify_one();
                    sleep(RETRY).await;
                    continue;
                }
            };
            failing = false;
            let permit = loop {
                if permits.available_permits() == 0 {
                    self.connections.make_room.notify_one();
                }
                if let Ok(permit) = timeout(RETRY, permits.clone().acquire_owned()).await {
                    break permit;
                }
            };
            let client = SocketAddr::new(client.ip().to_canonical(), client.port());
            let connections = self.connections.clone();
            self.tasks.spawn(async move {
                let _permit = permit;
                connections.serve(stream, client).await;
            });
        }
    }
}

/// `::` means every address: those of IPv4 too, and those alone where there is no IPv6.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) if address.ip() != Ipv6Addr::UNSPECIFIED => TcpSocket::new_v6()?,
        SocketAddr::V6(_) => match TcpSocket::new_v6() {
            Ok(socket) => socket2::SockRef::from(&socket).set_only_v6(false).map(|()| socket)?,
            Err(_) => return listen((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        },
    };
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
