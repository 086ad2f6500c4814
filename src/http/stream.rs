//! A long answer, computed a chunk ahead of its reader.
//!
//! Each stream has a task, because hyper does not poll a body that it can't send. When the reader
//! falls behind, the task parks: it drops its searches and its compressor and keeps a bookmark.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use futures_util::stream::poll_fn;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::gzip::Gzip;
use crate::encode::{MIN_CHUNK, Page, chunk_after};
use crate::engine::{Deadline, Engine, Failure, Reservation, Turn};

/// How long a reader may take over a chunk before its stream parks. Going on costs about a
/// millisecond.
const PATIENCE: Duration = Duration::from_millis(50);

type Sender = mpsc::Sender<Result<Bytes, Failure>>;

pub struct Stream {
    deadline: Deadline,
    maker: Maker,
}

struct Maker {
    engine: Arc<Engine>,
    page: Box<dyn Page>,
    gzip: Option<Gzip>,
    /// `None` while parked.
    turn: Option<Turn>,
    sent: usize,
}

/// Bytes on their way to a client, which count against the memory allowance until they are sent.
pub struct Held {
    bytes: Bytes,
    _until_sent: (Reservation, DropGuard),
}

impl Held {
    /// Also returns a token that is cancelled once they are sent.
    pub fn bytes(bytes: Bytes, mut reservation: Reservation) -> (Bytes, CancellationToken) {
        let sent = CancellationToken::new();
        reservation.shrink_to(bytes.len());
        let _until_sent = (reservation, sent.clone().drop_guard());
        (Bytes::from_owner(Self { bytes, _until_sent }), sent)
    }
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Stream {
    /// A cached or shared beginning must not let a stream slip past admission.
    pub async fn admit(
        engine: &Arc<Engine>,
        page: Box<dyn Page>,
        is_packed: bool,
        mut deadline: Deadline,
    ) -> Result<Self, Failure> {
        let (turn, gzip) =
            (deadline.wait(engine.admit_stream()).await?, is_packed.then(Gzip::default));
        let maker = Maker { engine: engine.clone(), page, gzip, turn: Some(turn), sent: 0 };
        // A new deadline, or one that had waited long would begin only to be cut off.
        Ok(Self { deadline: engine.deadline(), maker })
    }

    /// `held` covers what even a bookmark keeps, such as a body of answers to grade.
    pub fn start(self, beginning: (Bytes, Reservation), held: Reservation) -> Body {
        let (sender, mut receiver) = mpsc::channel(1);
        tokio::spawn(async move {
            let outcome = tokio::select! {
                outcome = self.send_all(beginning, held, &sender) => outcome,
                () = sender.closed() => Ok(()),
            };
            if let Err(failure) = outcome {
                let _ = sender.send(Err(failure)).await;
            }
        });
        Body::from_stream(poll_fn(move |context| receiver.poll_recv(context)))
    }

    async fn send_all(
        self,
        beginning: (Bytes, Reservation),
        held: Reservation,
        sender: &Sender,
    ) -> Result<(), Failure> {
        let (Self { mut deadline, mut maker }, mut beginning) = (self, Some(beginning));
        // One timer for all chunks. Putting it off is free, but a new one wakes another thread.
        let mut patience = pin!(sleep(PATIENCE));
        loop {
            let (chunk, sent) = deadline.wait(maker.chunk(beginning.take())).await?;
            if sender.send(Ok(chunk)).await.is_err() || maker.page.has_ended() {
                return Ok(());
            }
            let is_turn_over = maker.turn.as_ref().is_some_and(Turn::is_over);
            patience.as_mut().reset(Instant::now() + PATIENCE);
            if is_turn_over || sent.run_until_cancelled(&mut patience).await.is_some() {
                maker.park();
                tokio::select! {
                    () = sent.cancelled() => {}
                    () = maker.engine.memory.clone().wanted_back(), if !held.is_empty() => {
                        maker.engine.stats.clients_shed.add_one();
                        return Err(Failure::Overloaded);
                    }
                }
            }
        }
    }
}

impl Maker {
    async fn chunk(
        &mut self,
        ready_made: Option<(Bytes, Reservation)>,
    ) -> Result<(Bytes, CancellationToken), Failure> {
        let Turn { executor, .. } = match &mut self.turn {
            Some(turn) => turn,
            parked => parked.insert(self.engine.resume_stream().await),
        };
        let (mut chunk, reservation) = match ready_made {
            Some(ready_made) => ready_made,
            None => {
                // A stream never waits for memory. Without any, it goes on in small chunks.
                let (mut reservation, wanted) =
                    (self.engine.memory.nothing(), chunk_after(self.sent));
                let bytes = reservation.try_grow_to(wanted).map_or(MIN_CHUNK, |()| wanted);
                (self.page.chunk(bytes, executor).await.into(), reservation)
            }
        };
        if let Some(gzip) = self.gzip.take() {
            let (gzip, packed) = executor.run(gzip.pack(chunk, self.page.has_ended())).await;
            (self.gzip, chunk) = (Some(gzip), packed.into_boxed_slice().into());
        }
        self.sent += chunk.len();
        Ok(Held::bytes(chunk, reservation))
    }

    fn park(&mut self) {
        self.page = self.page.bookmark();
        self.gzip.iter_mut().for_each(Gzip::rest);
        self.turn = None;
    }
}
