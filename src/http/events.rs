//! An answer as server-sent events: `progress` until it is known, then `result` or `problem`.

use std::convert::Infallible;
use std::future::Future;
use std::sync::Arc;
use std::time::Duration;

use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, StreamExt, stream};

use super::App;
use super::answer::{Question, Reply};
use super::problem::Problem;
use crate::engine::{Failure, Flight, Job};
use crate::solver::Progress;

const INTERVAL: Duration = Duration::from_millis(250);
const TOTAL: u64 = 10_000;

impl App {
    pub fn answer_with_progress<F>(
        &self,
        headers_only: bool,
        question: Question,
        compute: impl FnOnce(Job, Arc<Progress>) -> F,
    ) -> Result<Response, Problem>
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        let events = if headers_only {
            stream::empty().boxed()
        } else if let Some(reply) = self.replies.cached(&question) {
            stream::iter([progress_event(TOTAL), last_event(Ok(reply))]).boxed()
        } else {
            self.events_of(self.flight(question, compute)?).boxed()
        };
        // nginx holds a response back until its buffer is full, unless it is told not to.
        let headers = [("cache-control", "no-store"), ("x-accel-buffering", "no")];
        Ok((headers, Sse::new(events.map(Ok::<_, Infallible>))).into_response())
    }

    fn events_of(
        &self,
        Flight { answer, progress }: Flight<Reply>,
    ) -> impl stream::Stream<Item = Event> + use<> {
        let mut deadline = self.engine.deadline();
        let outcome = async move { deadline.wait(answer).await }.boxed();
        let first = progress_event(progress.of(TOTAL));
        let later = stream::unfold(Some((outcome, progress)), async |state| {
            let (mut outcome, progress) = state?;
            Some(match tokio::time::timeout(INTERVAL, &mut outcome).await {
                Ok(outcome) => (last_event(outcome), None),
                Err(_) => (progress_event(progress.of(TOTAL)), Some((outcome, progress))),
            })
        });
        stream::iter([first]).chain(later)
    }
}

fn progress_event(done: u64) -> Event {
    Event::default().event("progress").data(format!(r#"{{"done":{done},"total":{TOTAL}}}"#))
}

fn last_event(outcome: Result<Reply, Failure>) -> Event {
    match outcome {
        Ok(reply) => Event::default().event("result").data(String::from_utf8_lossy(&reply.bytes)),
        Err(failure) => Event::default().event("problem").data(Problem::from(failure).to_json()),
    }
}
