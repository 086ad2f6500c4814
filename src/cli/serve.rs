//! `nqueens serve`: logging, the runtime and signals.

use std::io::{self, IsTerminal};

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::Outcome;
use crate::config::{Config, LogFormat};
use crate::http::Server;

pub fn run(config: Config) -> Outcome {
    start_logging(config.log_format);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        // One more for reading large bodies.
        .max_blocking_threads(config.solver.threads + 1)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(serve(config));
    // Dropping the runtime would wait for any piece of work that is still running.
    runtime.shutdown_background();
    outcome
}

async fn serve(config: Config) -> Outcome {
    let mut signals = Signals::listen()?;
    let (bind, solver) = (config.address.bind, config.solver);
    let server = Server::bind(config).map_err(|error| {
        format!("cannot listen on {bind}: {error}; choose another address with --bind or PORT")
    })?;
    tracing::info!(
        address = %format_args!("http://{}", server.address()?),
        threads = solver.threads,
        simd = %solver.simd,
        max_connections = server.max_connections(),
        version = %env!("CARGO_PKG_VERSION"),
        "listening",
    );
    let (stop, stopped) = tokio::sync::oneshot::channel();
    let second_signal = async {
        let _ = stop.send(signals.next().await);
        signals.next().await;
    };
    // On a worker thread, so that accepting a connection and serving it need no wake-up between.
    let running = tokio::spawn(server.run(async { stopped.await == Ok(Signal::Terminate) }));
    tokio::select! {
        ended = running => Ok(ended?),
        () = second_signal => Err("stopped by a second signal before all requests had finished".into()),
    }
}

fn start_logging(format: LogFormat) {
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_target(false)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => logs.with_ansi(io::stdout().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(cause = panic.to_string(), "panic")));
}

#[derive(PartialEq, Eq)]
enum Signal {
    Interrupt,
    Terminate,
}

/// As process 1 of a container, a program ignores SIGTERM unless it has a handler.
#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn listen() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) -> Signal {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => Signal::Interrupt,
            _ = terminate.recv() => Signal::Terminate,
        }
    }
}

#[cfg(not(unix))]
struct Signals;

#[cfg(not(unix))]
impl Signals {
    fn listen() -> io::Result<Self> {
        Ok(Self)
    }

    async fn next(&mut self) -> Signal {
        let _ = tokio::signal::ctrl_c().await;
        Signal::Interrupt
    }
}
