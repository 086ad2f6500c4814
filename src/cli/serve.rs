//! `nqueens serve`: the runtime and signals.

use std::io;
use std::sync::Arc;

use super::logging::Log;
use super::{Failure, Outcome, variables};
use crate::config::{Config, memory_limit};
use crate::http::{self, App, hidden_route};
use crate::net::Server;

pub fn run(mut config: Config) -> Outcome {
    config.max_memory = config.max_memory.or_else(memory_limit);
    if let Some(route) = hidden_route(&config.base_path) {
        return Err(Failure::Refused(format!(
            "--base-path must not begin with the route /{route}"
        )));
    }
    let asked = config.clone();
    let mut config = config.within_memory();
    config.caps = config.caps.within(config.budget.work.most_alone);
    let log = Log::start(config.log_format).map_err(Failure::no_thread)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        // The engine uses the solver's threads, and as many again (at least two) for work that
        // can't pause. One more thread compresses the pages.
        .max_blocking_threads(2 * config.solver.threads + 2)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(serve(App::new(config, log.dropped.clone()), &asked));
    // Dropping the runtime would wait for any piece of work that is still running.
    runtime.shutdown_background();
    log.finish();
    outcome
}

async fn serve(app: Arc<App>, asked: &Config) -> Outcome {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    tokio::spawn(return_freed_memory(app.config.max_memory.unwrap_or(usize::MAX)));
    let mut signals = Signals::listen()?;
    let Config { solver, max_memory, budget, ref base_path, .. } = app.config;
    let bind = app.config.address.bind;
    let service = http::service(http::routes(&app.config), app.clone());
    let server = Server::bind(service, app.clone()).map_err(|error| {
        let advice = "choose another address with --bind or PORT";
        Failure::Other(format!("cannot listen on {bind}: {error}; {advice}"))
    })?;
    let address = server.address()?;
    // A browser can't go to "every address".
    let site = match address.ip().is_unspecified() {
        true => format!("http://localhost:{}{base_path}", address.port()),
        false => format!("http://{address}{base_path}"),
    };
    tracing::info!(
        address = %format_args!("http://{address}"),
        playground = %format_args!("{site}/"),
        reference = %format_args!("{site}/docs"),
        threads = solver.threads,
        simd = %solver.simd,
        max_memory,
        max_jobs = budget.max_jobs,
        max_connections = server.max_connections,
        version = %env!("CARGO_PKG_VERSION"),
        digest = %env!("SOURCE_DIGEST"),
        "listening",
    );
    warn_of_lowered(asked, &app.config);
    variables::warn_of_unknown();

    let (stop, stopped) = tokio::sync::oneshot::channel();
    let second_signal = async {
        let _ = stop.send(signals.next().await);
        signals.next().await;
    };
    // The server runs on a worker thread, so that it can serve a connection that it has accepted
    // without waking another thread.
    let running = tokio::spawn(server.run(async { stopped.await == Ok(Signal::Terminate) }));
    tokio::select! {
        ended = running => ended.or(Err(Failure::Reported)),
        () = second_signal => {
            // This is logged and not printed, as standard error may be stalled too.
            tracing::error!("stopped by a second signal before all requests had finished");
            Err(Failure::Reported)
        }
    }
}

fn warn_of_lowered(asked: &Config, used: &Config) {
    let settings = |config: &Config| {
        [
            ("threads", config.solver.threads),
            ("max-body", config.caps.max_body),
            ("max-solve-n", config.caps.max_solve_n),
            ("max-limit", config.caps.max_limit),
        ]
    };
    for ((setting, from), (_, to)) in settings(asked).into_iter().zip(settings(used)) {
        if to < from {
            tracing::warn!(setting, from, to, "lowered to fit the memory");
        }
    }
}

/// The allocator that `main` chooses keeps freed memory for a second, and for ever if it is idle.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
async fn return_freed_memory(limit: usize) {
    use mimalloc::sys::{mi_option_arena_purge_immediate_size, mi_option_purge_delay};
    /// Freed memory is kept for long enough that a stream can reuse its chunks.
    const KEPT_MILLIS: std::ffi::c_long = 25;
    mimalloc::option_set(mi_option_purge_delay, KEPT_MILLIS);
    // Blocks that are large beside the limit go back at once, or a few requests could pile them up.
    let large_kib = (limit / 128).min(32 << 20) >> 10;
    mimalloc::option_set(mi_option_arena_purge_immediate_size, large_kib as std::ffi::c_long);
    loop {
        // Once a second is soon enough for any monitor, and costs next to nothing.
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        mimalloc::collect(true);
    }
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
