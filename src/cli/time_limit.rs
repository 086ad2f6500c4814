//! `--timeout` for commands. It ends the process, so it also holds while reading or printing.

use std::io::{self, Write};
use std::time::Duration;
use std::{process, thread};

use clap::Args;

use super::{Failure, Outcome};
use crate::config::duration;

/// The exit code that timeout(1) uses.
const TIMED_OUT: i32 = 124;

#[derive(Args)]
pub struct TimeLimit {
    /// Give up after this long, such as 30s or 2h, with exit code 124
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
}

impl TimeLimit {
    pub fn enforce(self) -> Outcome {
        let Some(timeout) = self.timeout else { return Ok(()) };
        let watchdog = thread::Builder::new().spawn(move || {
            thread::sleep(timeout);
            let time = humantime::format_duration(timeout);
            let _ = writeln!(io::stderr(), "error: not finished within {time}");
            process::exit(TIMED_OUT)
        });
        watchdog.map(drop).map_err(Failure::no_thread)
    }
}
