//! A long answer, computed a chunk ahead of its reader.
//!
//! Each stream has a task, because hyper does not poll a body that it can't send. When the reader
//! falls behind, the task parks: it drops its searches and its compressor and keeps a bookmark.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use futures_util::stream::{BoxStream, poll_fn};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::gzip::Gzip;
use super::job::Job;
use super::memory::{UNCOUNTED, owning};
use super::{Engine, HeldQuestion};
use crate::api::Problem;
use crate::encode::{MAX_CHUNK, MIN_CHUNK, Page, chunk_after};
use crate::ops::Executor;

/// How long a reader may take over a chunk before its stream parks. Resuming costs about a
/// millisecond.
const PARK_AFTER: Duration = Duration::from_millis(50);

/// How long a stream may go on while others wait. On busy cores a short turn would end before the
/// searches that it began had paid off.
const TURN: Duration = Duration::from_secs(2);

pub type Chunks = BoxStream<'static, Result<Bytes, Problem>>;

struct Stream {
    engine: Arc<Engine>,
    question: Arc<HeldQuestion>,
    page: Box<dyn Page>,
    gzip: Option<Gzip>,
    /// `None` while parked.
    turn: Option<Turn>,
    sent: usize,
}

/// A stream's right to compute, with the executor and the memory that it needs for that.
struct Turn {
    executor: Executor,
    began: Instant,
    _permit: OwnedSemaphorePermit,
}

impl Engine {
    /// Waits for a first turn, since a cached beginning must not let a stream slip past admission.
    pub(super) async fn stream(
        self: &Arc<Self>,
        question: Arc<HeldQuestion>,
        beginning: Bytes,
        page: Box<dyn Page>,
        is_gzipped: bool,
    ) -> Result<Chunks, Problem> {
        let turn = Some(self.turn(&question, self.config.longest_quick_wait()).await?);
        let gzip = is_gzipped.then(Gzip::default);
        let stream = Stream { engine: self.clone(), question, page, gzip, turn, sent: 0 };
        let (sender, mut receiver) = mpsc::channel(1);
        tokio::spawn(async move {
            let outcome = tokio::select! {
                outcome = stream.send_all(beginning, &sender) => outcome,
                () = sender.closed() => Ok(()),
            };
            if let Err(problem) = outcome {
                let _ = sender.send(Err(problem)).await;
            }
        });
        Ok(Box::pin(poll_fn(move |context| receiver.poll_recv(context))))
    }

    async fn turn(
        self: &Arc<Self>,
        question: &HeldQuestion,
        longest_wait: Duration,
    ) -> Result<Turn, Problem> {
        // Each chunk reserves its own memory, so the chunk's share is left out here.
        let working = question.document.cost.working.saturating_sub(MAX_CHUNK);
        // With a larger reservation, the stream would wait for memory that its own question holds.
        let room = self.memory.largest - question.memory.bytes();
        let memory = self.memory.reserve(working.min(room)).await?;
        let permit = timeout(longest_wait, self.streams.clone().acquire_owned()).await;
        let Ok(Ok(_permit)) = permit else { return Err(Problem::Overloaded) };
        let executor = self.workers.executor(Job::stream(memory.into()).into());
        Ok(Turn { executor, began: Instant::now(), _permit })
    }
}

impl Stream {
    async fn send_all(
        mut self,
        beginning: Bytes,
        sender: &mpsc::Sender<Result<Bytes, Problem>>,
    ) -> Result<(), Problem> {
        let (engine, mut beginning) = (self.engine.clone(), Some(beginning));
        // The stream gets a new deadline, or a request that had waited long would be cut off at
        // once.
        let mut deadline = engine.deadline(self.question.document.spec);
        // All chunks share one timer. Postponing it is free, but a new timer wakes another thread.
        let mut park_timer = pin!(sleep(PARK_AFTER));
        loop {
            // The future is boxed, so that a parked stream takes little memory.
            let chunk = Box::pin(deadline.wait(self.chunk(beginning.take()))).await?;
            let sent = CancellationToken::new();
            let chunk = owning(chunk, sent.clone().drop_guard());
            if sender.send(Ok(chunk)).await.is_err() || self.page.has_ended() {
                return Ok(());
            }
            let is_long = |turn: &Turn| turn.began.elapsed() >= TURN;
            let must_yield =
                engine.streams.available_permits() == 0 && self.turn.as_ref().is_some_and(is_long);
            park_timer.as_mut().reset(Instant::now() + PARK_AFTER);
            if must_yield || sent.run_until_cancelled(&mut park_timer).await.is_some() {
                self.park();
                tokio::select! {
                    () = sent.cancelled() => {}
                    () = engine.eviction(), if self.question.memory.bytes() > UNCOUNTED => {
                        engine.stats.clients_shed.inc();
                        return Err(Problem::Overloaded);
                    }
                }
            }
        }
    }

    async fn chunk(&mut self, ready_made: Option<Bytes>) -> Result<Bytes, Problem> {
        let Self { engine, question, page, gzip, turn, sent } = self;
        let Turn { executor, .. } = loop {
            match turn {
                Some(turn) => break turn,
                // A stream that has begun is never refused, so it tries until its deadline.
                None => *turn = engine.turn(question, engine.config.timeout).await.ok(),
            }
        };
        // A chunk shrinks a lot when it is compressed, so it may start out larger.
        let wanted = (chunk_after(*sent) * if gzip.is_some() { 4 } else { 1 }).min(MAX_CHUNK);
        // If there is no memory for a large chunk, the stream goes on in small chunks.
        let memory = engine.memory.try_reserve(wanted);
        let wanted = if memory.is_some() { wanted } else { MIN_CHUNK };
        let mut chunk = match ready_made {
            Some(ready_made) => ready_made,
            None => page.chunk(wanted, executor).await.into(),
        };
        if let Some(compressor) = gzip.take() {
            let (compressor, gzipped) =
                executor.run(compressor.compress(chunk, page.has_ended())).await;
            (*gzip, chunk) = (Some(compressor), gzipped.into_boxed_slice().into());
        }
        *sent += chunk.len();
        Ok(owning(chunk, memory))
    }

    fn park(&mut self) {
        self.page = self.page.bookmark();
        self.gzip.iter_mut().for_each(Gzip::rest);
        self.turn = None;
    }
}
