//! Progress on standard error: a bar on a terminal, and elsewhere lines, if they are asked for. A
//! quick job shows neither.

use std::io::{self, Write};
use std::ops::Range;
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
    /// If standard error is not a terminal, write a line of progress to it now and then
    #[arg(long)]
    progress: bool,
}

pub struct Bar {
    bar: ProgressBar,
    parts: Range<usize>,
    /// When the next line is due, counted from the start.
    next_line: Arc<Mutex<Duration>>,
}

impl Reporting {
    /// A bar for work in equal parts. The parts before the range were done in an earlier run.
    pub fn of_parts(&self, parts: Range<usize>) -> Bar {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(parts.end as u64 * STEPS_PER_PART).with_style(style);
        let bar = bar.with_position(parts.start as u64 * STEPS_PER_PART);
        // Otherwise the earlier parts would seem to have taken no time.
        bar.reset_eta();
        let first_line =
            if self.progress && bar.is_hidden() { LINE_GAPS[0] } else { Duration::MAX };
        Bar {
            bar: bar.with_finish(ProgressFinish::AndClear),
            parts,
            next_line: Arc::new(first_line.into()),
        }
    }
}

impl Bar {
    /// Has `runner` report on one part, which comes after `done` others of this run.
    pub fn following(&self, runner: Runner, done: usize) -> Runner {
        let (bar, next_line) = (self.bar.clone(), self.next_line.clone());
        let (earlier, all) = (self.parts.start as f64, self.parts.end as f64);
        let show = move |fraction: f64| {
            let elapsed = bar.elapsed();
            let done = earlier + done as f64 + fraction;
            if elapsed >= QUICK {
                bar.set_position((done * STEPS_PER_PART as f64) as u64);
            }
            let mut next_line = next_line.lock().expect("writing does not panic");
            if elapsed >= *next_line {
                *next_line = elapsed + elapsed.min(LINE_GAPS[1]);
                let _ = writeln!(io::stderr(), "{}", line(earlier / all, done / all, elapsed));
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

/// The work has gone from the fraction `earlier` to the fraction `done` in the time `elapsed`.
fn line(earlier: f64, done: f64, elapsed: Duration) -> String {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / (done - earlier));
    let left = left.map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)));
    format!("progress: {:.2}% after {}{left}", 100.0 * done, HumanDuration(elapsed))
}

#[test]
fn the_time_left_follows_the_pace_of_this_run() {
    let line = line(0.5, 0.75, Duration::from_secs(20));
    assert_eq!(line, "progress: 75.00% after 20 seconds, about 20 seconds left");
}
