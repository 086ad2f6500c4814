//! Logs go to standard output from a thread of their own, so that a reader who stops reading loses
//! lines and holds nothing up.

use std::io::{self, IsTerminal};
use std::sync::mpsc::channel;
use std::time::Duration;

use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use crate::config::LogFormat;

/// How many lines wait for the reader before new ones are dropped.
const BACKLOG: usize = 8192;

/// How long the last of them may hold up the exit.
const LAST_LINES: Duration = Duration::from_millis(500);

pub struct Log {
    pub dropped: ErrorCounter,
    writer: WorkerGuard,
}

impl Log {
    pub fn start(format: LogFormat) -> Self {
        let backlog = NonBlockingBuilder::default().lossy(true).buffered_lines_limit(BACKLOG);
        let (lines, writer) = backlog.thread_name("log").finish(io::stdout());
        let dropped = lines.error_counter();
        let filter =
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
        let logs = tracing_subscriber::fmt()
            .with_writer(lines)
            .with_env_filter(filter)
            .with_target(false)
            .log_internal_errors(false);
        match format {
            LogFormat::Text => logs.with_ansi(io::stdout().is_terminal()).init(),
            LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
        }
        std::panic::set_hook(Box::new(|panic| tracing::error!(cause = panic.to_string(), "panic")));
        Self { dropped, writer }
    }

    pub fn finish(self) {
        // Dropping the writer flushes it, but can block on standard output for ever.
        let (flushing, flushed) = channel::<()>();
        std::thread::spawn(move || drop((self.writer, flushing)));
        let _ = flushed.recv_timeout(LAST_LINES);
    }
}
