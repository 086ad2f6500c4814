//! Progress on standard error: a bar on a terminal, and elsewhere lines, if they are asked for. A
//! quick job shows neither.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::ops::Runner;

const QUICK: Duration = Duration::from_millis(200);
const STEPS_PER_PART: u64 = 1_000_000_000;
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {elapsed} so far, {eta} left";

/// The time between lines doubles from the first of these to the second.
const LINE_GAPS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(300)];

#[derive(Args)]
pub struct Reporting {
    /// Where standard error is no terminal, write a line of progress to it now and then
    #[arg(long)]
    progress: bool,
}

pub struct Bar {
    bar: ProgressBar,
    /// When the next line is due, counted from the start.
    next_line: Arc<Mutex<Duration>>,
}

impl Reporting {
    pub fn of_parts(&self, parts: usize) -> Bar {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(parts as u64 * STEPS_PER_PART).with_style(style);
        let first_line =
            if self.progress && bar.is_hidden() { LINE_GAPS[0] } else { Duration::MAX };
        Bar {
            bar: bar.with_finish(ProgressFinish::AndClear),
            next_line: Arc::new(first_line.into()),
        }
    }
}

impl Bar {
    /// Has `runner` report on one part, which comes after `done` others.
    pub fn following(&self, runner: Runner, done: usize) -> Runner {
        let (bar, next_line) = (self.bar.clone(), self.next_line.clone());
        let show = move |fraction: f64| {
            let (elapsed, steps) =
                (bar.elapsed(), (done as f64 + fraction) * STEPS_PER_PART as f64);
            if elapsed >= QUICK {
                bar.set_position(steps as u64);
            }
            let mut next_line = next_line.lock().expect("writing does not panic");
            if elapsed >= *next_line {
                *next_line = elapsed + elapsed.min(LINE_GAPS[1]);
                let whole = bar.length().unwrap_or_default() as f64;
                let _ = writeln!(io::stderr(), "{}", line(steps / whole, elapsed));
            }
        };
        // A part may end before its first report.
        show(0.0);
        runner.on_progress(show)
    }

    /// Writes a line of its own to standard error.
    pub fn print(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }
}

fn line(done: f64, elapsed: Duration) -> String {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done);
    let left = left.map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)));
    format!("progress: {:.2}% after {}{left}", 100.0 * done, HumanDuration(elapsed))
}
