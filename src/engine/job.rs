//! One request's work as the queue sees it: how long it has run, and how much seems to be left.
//!
//! Work is measured in seconds on one thread.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::SetOnce;
use tokio::time::Instant;

use super::memory::Reservation;
use crate::solver::Progress;

/// How long a search runs before its worker looks for a more urgent one.
pub const SLICE: Duration = Duration::from_millis(1);

/// A job that needs no more than this is quick. It goes first, and needs no admission.
const QUICK: f64 = 0.005;

/// Until this fraction of a count is done, setting up distorts its pace.
const WARMED_UP: f64 = 0.1;

/// A count seldom takes more than this many times its prediction.
const PREDICTION_ERROR: f64 = 3.0;

pub struct Job {
    pub arrival: Instant,
    pub is_stream: bool,
    pub status: Arc<Status>,
    pub refusal: SetOnce<Refusal>,
    /// Set once nobody waits for its answer.
    pub ended: SetOnce<()>,
    usage: Mutex<Usage>,
    /// Each search keeps its job, so the memory stays reserved until the last one has stopped.
    _memory: Arc<Reservation>,
}

/// What the requests that wait for a job can see of it.
#[derive(Default)]
pub struct Status {
    pub admitted: SetOnce<()>,
    pub progress: Arc<Progress>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// Too much work is ahead of the job.
    Overloaded,
    /// The job would miss its deadline even alone.
    TooLong,
}

#[derive(Default)]
struct Usage {
    busy: f64,
    /// Like `busy`, but a slice that overran counts as one slice, since its thread was most likely
    /// interrupted.
    charged: f64,
    count: Option<Count>,
}

/// The count that a job is making on all threads. Some jobs make several in a row.
struct Count {
    predicted: f64,
    progress: Arc<Progress>,
    busy_before: f64,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub left: f64,
    /// The work that is left plus the work that has been done.
    pub total: f64,
    /// The work over which the job's pace was observed.
    pub observed: f64,
    /// The work that is left at that pace, or 0 if the job can't tell its progress.
    pub left_at_this_pace: f64,
}

/// What finished jobs have shown about this machine and its traffic.
pub struct Calibration {
    /// How many times as long as predicted a count takes.
    slowdown: f64,
    /// The length of a long job that can't tell its progress.
    typical: f64,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { slowdown: 1.0, typical: 4.0 * QUICK }
    }
}

impl Job {
    pub fn new(arrival: Instant, status: Arc<Status>, memory: Arc<Reservation>) -> Self {
        Self {
            arrival,
            is_stream: false,
            status,
            refusal: SetOnce::new(),
            ended: SetOnce::new(),
            usage: Mutex::default(),
            _memory: memory,
        }
    }

    pub fn stream(memory: Arc<Reservation>) -> Self {
        Self { is_stream: true, ..Self::new(Instant::now(), Arc::default(), memory) }
    }

    pub fn charge(&self, slice: Duration) {
        let mut usage = self.usage();
        usage.busy += slice.as_secs_f64();
        usage.charged += slice.min(SLICE).as_secs_f64();
    }

    pub fn begin_count(&self, predicted: f64, progress: Arc<Progress>) {
        let mut usage = self.usage();
        usage.count = Some(Count { predicted, progress, busy_before: usage.busy });
    }

    pub fn is_parallel(&self) -> bool {
        self.usage().count.is_some()
    }

    pub fn has_begun(&self) -> bool {
        self.usage().busy > 0.0
    }

    pub fn is_quick(&self) -> bool {
        let Usage { charged, ref count, .. } = *self.usage();
        let expected = match (count, self.status.progress.fraction()) {
            (Some(count), _) => count.predicted,
            (None, 0.0) => 0.0,
            (None, done) => charged / done,
        };
        charged.max(expected) <= QUICK
    }

    pub fn estimate(&self, calibration: &Calibration) -> Estimate {
        let usage = self.usage();
        let (observed, done) = self.observed_and_done(&usage);
        let at_this_pace = observed * (1.0 - done) / done;
        // A search that can't tell its progress is taken to be two thirds done.
        let blind = |busy: f64| busy / 2.0;
        let (left, left_at_this_pace) = match &usage.count {
            _ if done > 1.0 - 1e-6 => (blind(usage.busy), 0.0),
            None if done == 0.0 => (blind(usage.busy).max(calibration.typical - usage.busy), 0.0),
            None => (at_this_pace, at_this_pace),
            Some(count) => {
                // While a count is setting up, its pace is slow, so the prediction caps the
                // estimate.
                let predicted = (count.predicted * calibration.slowdown).max(observed);
                let most = if done < WARMED_UP { predicted } else { f64::INFINITY };
                let left = at_this_pace.min(most).max(blind(count.busy_before));
                (left, at_this_pace.min(PREDICTION_ERROR * most))
            }
        };
        Estimate { left, total: usage.busy + left, observed, left_at_this_pace }
    }

    /// Learns from a job that has ended. The step is small, so that one odd job can't spoil the
    /// estimates.
    pub fn calibrate(&self, calibration: &mut Calibration, is_finished: bool) {
        let adjust =
            |value: &mut f64, seen: f64| *value *= (seen / *value).clamp(0.25, 4.0).powf(0.25);
        let usage = self.usage();
        let (observed, done) = self.observed_and_done(&usage);
        match &usage.count {
            Some(count) if done >= WARMED_UP && count.predicted > QUICK => {
                adjust(&mut calibration.slowdown, observed / done / count.predicted);
            }
            None if done == 0.0 && (is_finished || observed > calibration.typical) => {
                adjust(&mut calibration.typical, observed);
            }
            _ => {}
        }
    }

    /// The work and the progress of the latest count, or else of the whole job.
    fn observed_and_done(&self, usage: &Usage) -> (f64, f64) {
        match &usage.count {
            Some(count) => (usage.busy - count.busy_before, count.progress.fraction()),
            None => (usage.busy, self.status.progress.fraction()),
        }
    }

    fn usage(&self) -> MutexGuard<'_, Usage> {
        self.usage.lock().expect("adding does not panic")
    }
}
