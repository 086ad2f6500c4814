//! An answer as server-sent events: `progress` until it is known, then `result` or `problem`.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::time::timeout;

use super::observe::Ending;
use crate::api::Problem;
use crate::engine::{Engine, HeldQuestion};

/// Often enough for a progress bar to look alive.
const INTERVAL: Duration = Duration::from_millis(250);
const TOTAL: u64 = 10_000;

pub async fn respond(engine: &Arc<Engine>, question: HeldQuestion) -> Result<Response, Problem> {
    let (progress, answer) = engine.watch(question).await?;
    let ending = Ending::default();
    let first = progress_event(progress.fraction());
    let later = stream::unfold(Some((progress, answer, ending.clone())), async |state| {
        let (progress, mut answer, ending) = state?;
        let Ok(outcome) = timeout(INTERVAL, &mut answer).await else {
            return Some((progress_event(progress.fraction()), Some((progress, answer, ending))));
        };
        ending.report(outcome.as_ref().err());
        let last = match outcome {
            Ok(bytes) => event("result", &String::from_utf8_lossy(&bytes)),
            Err(problem) => event("problem", &problem.to_json()),
        };
        Some((last, None))
    });
    let events = stream::iter([first]).chain(later).map(Ok::<_, Infallible>);
    // nginx holds a response back until its buffer is full, unless it is told not to.
    let headers = [("cache-control", "no-store"), ("x-accel-buffering", "no")];
    Ok((headers, Extension(ending), Sse::new(events)).into_response())
}

fn progress_event(fraction: f64) -> Event {
    let done = (fraction * TOTAL as f64) as u64;
    event("progress", &format!(r#"{{"done":{done},"total":{TOTAL}}}"#))
}

fn event(name: &str, data: &str) -> Event {
    Event::default().event(name).data(data)
}
