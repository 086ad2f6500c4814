//! Receives a request's body and reads it, within the bounds on size, time and memory.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use http_body::Body as _;
use http_body_util::BodyExt;
use tokio::time::Instant;

use super::job::Job;
use super::memory::{UNCOUNTED, owning};
use super::{Engine, HeldQuestion};
use crate::api::{Cost, Problem, Request};
use crate::ops::Executor;

/// This much text is read in less time than it takes to hand it to another thread.
const READ_IN_PLACE: usize = 2 << 10;

/// This much is read within a few milliseconds, whatever it holds.
const READ_QUICKLY: usize = 64 << 10;

impl Engine {
    pub async fn receive(&self, body: Body) -> Result<Bytes, Problem> {
        let timeout = self.config.timeout;
        self.within(timeout, Problem::SlowBody(timeout), self.collect(body)).await
    }

    pub async fn read(&self, request: Request) -> Result<HeldQuestion, Problem> {
        if request.effort() <= READ_IN_PLACE {
            let document = request.document()?.into();
            return Ok(HeldQuestion { document, memory: self.memory.charge(0) });
        }
        // Rare paths are boxed, so that the future of every request is not as large as theirs.
        Box::pin(self.deadline(request.spec).wait(self.read_as_job(request))).await
    }

    async fn read_as_job(&self, request: Request) -> Result<HeldQuestion, Problem> {
        let memory = Arc::new(self.memory.reserve(Cost::of_reading(request.length())).await?);
        let job = Job::new(Instant::now(), Arc::default(), memory.clone());
        let spec = request.spec;
        let read = async |executor: Executor| {
            let is_quick = request.effort() <= READ_QUICKLY;
            executor.run_unbroken(is_quick, move || request.document()).await
        };
        let document = Arc::new(self.run(job, spec, read).await??);
        // The memory for the work stays reserved too. Otherwise the next body could take it, and
        // this request would have to wait for that body.
        let Cost { held, working } = document.cost;
        let kept = held.saturating_add(working).min(memory.bytes()).max(held);
        Ok(HeldQuestion { document, memory: self.memory.charge(kept) })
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
            // All the memory is reserved at once, or bodies with half of theirs could wait for
            // ever.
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
            let broken = |error| Problem::InvalidPosition {
                detail: format!("the body broke off: {error}"),
                line: None,
            };
            bytes.extend_from_slice(&frame.map_err(broken)?.into_data().unwrap_or_default());
            // Only a whole block of new bytes restarts the timer, since a trickle is still a stall.
            eviction.take_if(|_| bytes.len() / UNCOUNTED > before / UNCOUNTED);
        }
    }
}
