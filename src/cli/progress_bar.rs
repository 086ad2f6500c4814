//! A progress bar on standard error, if that is a terminal. A quick job never shows it.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::ops::Runner;

const QUICK: Duration = Duration::from_millis(200);
const STEPS_PER_PART: u64 = 1_000_000_000;
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {elapsed} so far, {eta} left";

pub struct Bar(ProgressBar);

impl Bar {
    pub fn of_parts(parts: usize) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::new(parts as u64 * STEPS_PER_PART).with_style(style);
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Has `runner` report on one part, which comes after `done` others.
    pub fn following(&self, runner: Runner, done: usize) -> Runner {
        let bar = self.0.clone();
        let show = move |fraction: f64| {
            if bar.elapsed() >= QUICK {
                bar.set_position(((done as f64 + fraction) * STEPS_PER_PART as f64) as u64);
            }
        };
        // A part may end before its first report.
        show(0.0);
        runner.on_progress(show)
    }
}
