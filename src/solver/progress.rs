//! How far a count has come, for its workers to report and anyone to read.

use std::sync::Mutex;

#[derive(Debug, Default)]
pub struct Progress(Mutex<f64>);

impl Progress {
    /// Records a further fraction as done.
    pub fn add(&self, fraction: f64) {
        *self.0.lock().expect("adding does not panic") += fraction;
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.0.lock().expect("adding does not panic").min(1.0)
    }
}
