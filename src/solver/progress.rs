//! How far a count has come, for its threads to report and anyone to read.

use std::sync::Mutex;

#[derive(Debug)]
pub struct Progress {
    done: Mutex<f64>,
    parts: f64,
}

impl Progress {
    /// For several counts of about equal cost, each of which reports a progress of 1 in all.
    pub fn of_parts(parts: usize) -> Self {
        Self { done: Mutex::new(0.0), parts: parts.max(1) as f64 }
    }

    /// Records a further fraction of one count as done.
    pub fn add(&self, fraction: f64) {
        *self.done.lock().expect("adding does not panic") += fraction;
    }

    /// How many of `total` equal steps are done.
    pub fn of(&self, total: u64) -> u64 {
        let done = *self.done.lock().expect("adding does not panic");
        ((done / self.parts).min(1.0) * total as f64).round() as u64
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self::of_parts(1)
    }
}
