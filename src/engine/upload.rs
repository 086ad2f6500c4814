//! Receives a body, within the cap on its size, the timeout and the pool for uploads.

use axum::body::{Body, Bytes};
use http_body::Body as _;
use http_body_util::BodyExt;
use tokio::time::timeout;

use super::Engine;
use super::memory::{UNCOUNTED, owning};
use crate::api::Problem;

impl Engine {
    pub async fn receive(&self, body: Body) -> Result<Bytes, Problem> {
        let arrival =
            timeout(self.config.timeout, self.stopped.run_until_cancelled(self.collect(body)))
                .await;
        let arrival = arrival.map(|ended| ended.unwrap_or(Err(Problem::ShuttingDown)));
        let outcome = arrival.unwrap_or(Err(Problem::SlowBody(self.config.timeout)));
        outcome.inspect_err(|problem| self.stats.count(problem))
    }

    async fn collect(&self, mut body: Body) -> Result<Bytes, Problem> {
        let (cap, mut bytes) = (self.config.caps.on_body(), Vec::new());
        let (mut memory, mut eviction) = (self.uploads.charge(0), None);
        loop {
            // The size hint is the rest of the Content-Length, so most refusals come before any byte.
            let (rest, before) = (body.size_hint(), bytes.len());
            let at_least = before as u128 + u128::from(rest.lower());
            if at_least > cap.max as u128 {
                return Err(Problem::BodyTooLarge { max: cap.max, advice: cap.advice(at_least) });
            }
            // All at once, or bodies that had each got half of their memory would wait for ever.
            if before > UNCOUNTED.max(memory.bytes()) {
                let unknown = cap.max.min(self.uploads.largest).max(before);
                let at_most = if rest.exact().is_some() { at_least as usize } else { unknown };
                memory.resize(at_most).await?;
                bytes.reserve_exact(at_most - before);
            }
            let evicted = eviction.get_or_insert_with(|| Box::pin(self.uploads.clone().eviction()));
            let frame = tokio::select! {
                biased;
                frame = body.frame() => frame,
                () = evicted, if memory.bytes() > 0 => return Err(Problem::StalledBody),
            };
            let Some(frame) = frame else { return Ok(owning(bytes, memory)) };
            let broken = |error| Problem::InvalidPosition(format!("the body broke off: {error}"));
            bytes.extend_from_slice(&frame.map_err(broken)?.into_data().unwrap_or_default());
            // A trickle of bytes is still a stall.
            eviction.take_if(|_| bytes.len() / UNCOUNTED > before / UNCOUNTED);
        }
    }
}
