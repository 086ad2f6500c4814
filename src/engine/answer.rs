//! Finds an answer in the cache, shares it with an identical request, or computes it.
//!
//! A request reserves its memory before it asks for admission, so that it takes no place among the
//! jobs while it waits for memory.

use std::sync::Arc;

use axum::body::Bytes;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::Instant;

use super::cache::{Flight, Weigh};
use super::gzip::{self, Gzip};
use super::job::Job;
use super::memory::owning;
use super::stream::Chunks;
use super::{Engine, HeldQuestion};
use crate::api::{Cost, Document, Problem};
use crate::encode::{MAX_CHUNK, Page};
use crate::ops::Executor;
use crate::solver::Progress;

/// A bookmark holds fewer bytes than this at the default caps.
const BOOKMARK: usize = 8 << 10;

pub struct Answer {
    pub content: Content,
    pub is_gzipped: bool,
    /// The next page, for formats that have no place for it in the body.
    pub link: Option<String>,
}

pub enum Content {
    Whole(Bytes),
    Stream(Chunks),
}

/// A document, and whether it is compressed.
pub type Key = (Arc<Document>, bool);

pub const WEIGHT: Weigh<Key, Reply> = (|(document, _)| document.cost.held, Reply::heap_bytes);

/// A whole answer or its first chunk, which all the requests for it share.
#[derive(Clone)]
pub struct Reply {
    question: Arc<HeldQuestion>,
    bytes: Bytes,
    /// A bookmark for the rest of a long answer, which is computed separately for each reader.
    rest: Option<Arc<dyn Page>>,
    link: Option<String>,
}

impl Engine {
    pub async fn answer(
        self: &Arc<Self>,
        question: HeldQuestion,
        wants_gzip: bool,
    ) -> Result<Answer, Problem> {
        let mut deadline = self.deadline(question.document.spec);
        let reply = match self.answers.get(&(question.document.clone(), false)) {
            Some(outcome) => outcome?,
            None => deadline.wait(self.flight(question).answer).await?,
        };
        let link = reply.link.clone();
        if let Some(rest) = reply.rest {
            let stream = self.stream(reply.question, reply.bytes, rest.bookmark(), wants_gzip);
            let content = Content::Stream(Box::pin(deadline.wait(stream)).await?);
            return Ok(Answer { content, is_gzipped: wants_gzip, link });
        }
        let gzipped = match wants_gzip && reply.bytes.len() >= gzip::MIN_BYTES {
            true => Box::pin(deadline.wait(self.gzipped(reply.clone()).map(Ok))).await?,
            false => None,
        };
        let is_gzipped = gzipped.is_some();
        Ok(Answer { content: Content::Whole(gzipped.unwrap_or(reply.bytes)), is_gzipped, link })
    }

    /// Returns as soon as the job has been admitted, with its progress and its future answer.
    pub async fn watch(
        self: &Arc<Self>,
        question: HeldQuestion,
    ) -> Result<(Arc<Progress>, BoxFuture<'static, Result<Bytes, Problem>>), Problem> {
        if let Some(outcome) = self.answers.get(&(question.document.clone(), false)) {
            let done = Progress::default();
            done.add(1.0);
            return Ok((done.into(), async { Ok(outcome?.bytes) }.boxed()));
        }
        let (engine, spec) = (self.clone(), question.document.spec);
        let Flight { answer, status } = self.flight(question);
        let bytes = async move { Ok(engine.deadline(spec).wait(answer).await?.bytes) }.shared();
        tokio::select! {
            outcome = bytes.clone() => drop(outcome?),
            _ = status.admitted.wait() => {}
        }
        Ok((status.progress.clone(), bytes.boxed()))
    }

    fn flight(self: &Arc<Self>, question: HeldQuestion) -> Flight<Reply> {
        let engine = self.clone();
        self.answers.join((question.document.clone(), false), async move |status| {
            let arrival = Instant::now();
            let HeldQuestion { document, mut memory } = question;
            let Cost { held, working } = document.cost;
            memory.resize(held.saturating_add(working)).await?;
            // The memory stays reserved until the finished answer has been charged in its place.
            let memory = Arc::new(memory);
            let job = Job::new(arrival, status, memory.clone());
            let work = |executor| begin(&document, executor);
            let (bytes, rest, link) = engine.run(job, document.spec, work).await??;
            let question = Arc::new(HeldQuestion { document, memory: engine.memory.charge(held) });
            Ok(Reply { question, bytes: engine.counted(bytes), rest, link })
        })
    }

    /// `None` if there is no room to compress it, which is no reason to withhold an answer.
    async fn gzipped(self: &Arc<Self>, plain: Reply) -> Option<Bytes> {
        let key = (plain.question.document.clone(), true);
        if let Some(outcome) = self.answers.get(&key) {
            return Some(outcome.ok()?.bytes);
        }
        let engine = self.clone();
        let flight = self.answers.join(key, async move |status| {
            let memory = engine.memory.try_reserve(plain.bytes.len()).ok_or(Problem::Overloaded)?;
            let compress =
                |on: Executor| on.run(Gzip::default().compress(plain.bytes.clone(), true));
            let job = Job::new(Instant::now(), status, memory.into());
            let (_, gzipped) = engine.run(job, plain.question.document.spec, compress).await?;
            Ok(Reply { bytes: engine.counted(gzipped), ..plain })
        });
        Some(flight.answer.await.ok()?.bytes)
    }

    /// Charges the bytes to the pool once, for as long as the cache or any reader holds them.
    fn counted(&self, bytes: Vec<u8>) -> Bytes {
        let memory = self.memory.charge(bytes.len());
        owning(bytes.into_boxed_slice(), memory)
    }
}

/// Computes the first chunk, so that a failure up to there can still be an error status, and a page
/// that fits it is sent whole, with its length.
async fn begin(
    document: &Document,
    executor: Executor,
) -> Result<(Vec<u8>, Option<Arc<dyn Page>>, Option<String>), Problem> {
    let (bytes, page) = document.begin(MAX_CHUNK, &executor).await?;
    let Some(mut page) = page else { return Ok((bytes, None, None)) };
    let rest = (!page.has_ended()).then(|| page.bookmark().into());
    let has_envelope = document.format.has_envelope();
    Ok((bytes, rest, if has_envelope { None } else { page.next_page(&executor).await }))
}

impl Reply {
    fn heap_bytes(&self) -> usize {
        let link = self.link.as_ref().map_or(0, String::len);
        self.bytes.len() + link + self.rest.as_ref().map_or(0, |_| BOOKMARK)
    }
}
