//! Who may compute. There are three gates, each for `max-jobs`.
//!
//! | Gate | Held by |
//! | --- | --- |
//! | Newcomers | A job on trial. Most end there, so long jobs never keep cheap ones out. |
//! | Places | A job that has outgrown its trial |
//! | Streams | A long answer, while its reader keeps up |

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::OwnedSemaphorePermit;

use super::gate::Gate;
use super::job::{Job, Trial};
use super::stats::Place;
use super::{Engine, Failure};
use crate::ops::Executor;
use crate::solver::Progress;

/// How long to wait to begin, which lets a burst through.
const PATIENCE: Duration = Duration::from_secs(2);

/// How long to wait for a place. Whoever does keeps a newcomer out.
const PATIENCE_FOR_PLACE: Duration = Duration::from_millis(500);

/// How long a stream may go on while others wait for the gate. On busy cores a short turn would end
/// before the searches that it began had paid off.
const STREAM_TURN: Duration = Duration::from_secs(2);

pub struct Gates {
    newcomers: Gate,
    places: Gate,
    streams: Gate,
}

/// A stream's right to compute, and to hold what that takes.
pub struct Turn {
    pub executor: Executor,
    engine: Arc<Engine>,
    began: Instant,
    _held: (OwnedSemaphorePermit, Place),
}

impl Gates {
    pub fn new(max_jobs: usize) -> Self {
        let gate = || Gate::new(max_jobs);
        Self { newcomers: gate(), places: gate(), streams: gate() }
    }
}

impl Engine {
    /// Does one request's work, unless there is no room to begin it or to go on with it.
    pub async fn admit<F: Future>(
        self: Arc<Self>,
        progress: Arc<Progress>,
        work: impl FnOnce(Executor) -> F,
    ) -> Result<F::Output, Failure> {
        let newcomer = self.gates.newcomers.enter(PATIENCE).await.ok_or(Failure::Overloaded)?;
        let _admitted = self.stats.admitted.enter();
        self.stats.started.add_one();

        let trial = if self.gates.places.is_full() { Trial::Brief } else { Trial::HeadStart };
        let job = Job::new(&self, trial);
        let mut work = pin!(work(job.executor(progress)));
        let place = async {
            job.outgrown.cancelled().await;
            self.gates.places.enter(PATIENCE_FOR_PLACE).await
        };
        let _place = tokio::select! {
            biased;
            answer = &mut work => return Ok(answer),
            place = place => place.ok_or(Failure::Overloaded)?,
        };
        drop(newcomer);
        job.placed.cancel();
        Ok(work.await)
    }

    /// A new stream's first turn, which may be refused.
    pub async fn admit_stream(self: &Arc<Self>) -> Result<Turn, Failure> {
        Ok(self.turn(self.gates.streams.enter(PATIENCE).await.ok_or(Failure::Overloaded)?))
    }

    /// A later turn, which never is.
    pub async fn resume_stream(self: &Arc<Self>) -> Turn {
        self.turn(self.gates.streams.wait().await)
    }

    /// Whether a job that takes long may well be refused.
    pub fn is_full(&self) -> bool {
        self.gates.places.is_full() || self.gates.newcomers.is_full()
    }

    fn turn(self: &Arc<Self>, permit: OwnedSemaphorePermit) -> Turn {
        let executor = Job::new(self, Trial::Passed).executor(Arc::default());
        let _held = (permit, self.stats.admitted.enter());
        Turn { executor, engine: self.clone(), began: Instant::now(), _held }
    }
}

impl Turn {
    pub fn is_over(&self) -> bool {
        self.engine.gates.streams.has_line() && self.began.elapsed() >= STREAM_TURN
    }
}
