//! How far a count has come, for its workers to report and anyone to read.

use std::sync::{Arc, Mutex};

#[derive(Debug)]
pub struct Progress {
    done: Arc<Mutex<f64>>,
    /// How much of the whole work is reported here.
    share: f64,
}

impl Default for Progress {
    fn default() -> Self {
        Self { done: Arc::default(), share: 1.0 }
    }
}

impl Progress {
    /// For a step that is this fraction of the work.
    pub fn part(&self, fraction: f64) -> Self {
        Self { done: self.done.clone(), share: self.share * fraction }
    }

    /// Records a further fraction as done.
    pub fn add(&self, fraction: f64) {
        *self.done.lock().expect("adding does not panic") += self.share * fraction;
    }

    /// Of the whole work, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.done.lock().expect("adding does not panic").min(1.0)
    }
}
