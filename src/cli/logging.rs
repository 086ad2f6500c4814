//! Logs go to standard output from a thread of their own, so that a reader who stops reading loses
//! lines and holds nothing up. tracing-appender does much the same, but blocks when it is dropped.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use crate::config::LogFormat;

/// How many lines wait for the reader before new ones are dropped.
const BACKLOG: usize = 8192;

/// How long lines gather before they are written. Waking a thread for each would cost more than
/// answering a cached request.
const GATHER: Duration = Duration::from_millis(5);

/// How long the last lines may hold up the exit.
const LAST_LINES: Duration = Duration::from_millis(500);

pub struct Log {
    lines: SyncSender<Vec<u8>>,
    unwritten: Arc<AtomicUsize>,
    pub dropped: Counter,
}

impl Log {
    pub fn start(format: LogFormat) -> io::Result<Arc<Self>> {
        let log = Arc::new(Self::with_thread()?);
        let filter =
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
        let logs = tracing_subscriber::fmt()
            .with_writer(log.clone())
            .with_env_filter(filter)
            .with_target(false)
            .log_internal_errors(false);
        match format {
            LogFormat::Text => logs.with_ansi(io::stdout().is_terminal()).init(),
            LogFormat::Json => logs.json().flatten_event(true).with_span_list(false).init(),
        }
        std::panic::set_hook(Box::new(|panic| tracing::error!(cause = panic.to_string(), "panic")));
        Ok(log)
    }

    pub fn finish(&self) {
        let start = Instant::now();
        while self.unwritten.load(Relaxed) > 0 && start.elapsed() < LAST_LINES {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn with_thread() -> io::Result<Self> {
        let (lines, waiting) = sync_channel::<Vec<u8>>(BACKLOG);
        let unwritten = Arc::default();
        let log = Self { lines, unwritten: Arc::clone(&unwritten), dropped: Counter::default() };
        thread::Builder::new().spawn(move || {
            while let Ok(first) = waiting.recv() {
                for line in std::iter::once(first).chain(waiting.try_iter()) {
                    // Each line is one write, so that several processes can share a pipe.
                    let _ = io::stdout().write_all(&line);
                    unwritten.fetch_sub(1, Relaxed);
                }
                thread::sleep(GATHER);
            }
        })?;
        Ok(log)
    }
}

/// The subscriber writes each line in one call.
impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.unwritten.fetch_add(1, Relaxed);
        if self.lines.try_send(line.to_vec()).is_err() {
            self.unwritten.fetch_sub(1, Relaxed);
            self.dropped.inc();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
