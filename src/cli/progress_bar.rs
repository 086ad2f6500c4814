//! A progress bar on standard error, if that is a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::solver::Progress;

const REDRAW: Duration = Duration::from_millis(200);
const STEPS: u64 = 1_000_000_000;
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {elapsed} so far, {eta} left";

/// Runs `work`, which reports a total progress of `parts`. A quick job never shows the bar.
pub fn showing<T>(parts: usize, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::of_parts(parts);
    if !stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
            let bar = ProgressBar::new(STEPS).with_style(style);
            while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.of(STEPS));
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}
