//! Solutions in order, found on all cores a few batches ahead of the reader.

use std::collections::VecDeque;

use super::job::Spawned;
use super::{Failure, Job, Source};
use crate::board::Boards;
use crate::solver::Search;
use crate::solver::list::{Batches, Seek};

/// One connection can't carry more than this many cores can find.
const MAX_AHEAD: usize = 16;

pub struct Listing {
    search: Search,
    /// The last solution before `boards`, and how many to skip after it.
    after: Option<Vec<u8>>,
    offset: u128,
    boards: Boards,
    taken: usize,
    pipeline: Option<Pipeline>,
}

struct Pipeline {
    /// `None` once every batch has been started.
    batches: Option<Batches>,
    started: VecDeque<Spawned<Boards>>,
    /// Grows with each batch read, so that a short page starts no more than it needs.
    ahead: usize,
    skip: usize,
}

impl Listing {
    pub fn new(search: Search, after: Option<Vec<u8>>, offset: u128) -> Self {
        let boards = Boards::with_capacity(search.grid.n(), 0);
        Self { search, after, offset, boards, taken: 0, pipeline: None }
    }

    /// The last solution that was popped.
    pub fn last(&self) -> Option<&[u8]> {
        self.taken.checked_sub(1).map_or(self.after.as_deref(), |last| self.boards.get(last))
    }

    async fn open(&self, job: &Job) -> Result<Pipeline, Failure> {
        let mut seek = Seek::new(self.search.clone(), self.after.as_deref(), self.offset);
        while let Some(subtree) = seek.subtree() {
            seek.counted(count_subtree(job, subtree).await?);
        }
        let (batches, skip) = match seek.found() {
            Some((start, skip)) => (Some(Batches::new(&self.search, &start)), skip),
            None => (None, 0),
        };
        Ok(Pipeline { batches, started: VecDeque::new(), ahead: 1, skip })
    }
}

async fn count_subtree(job: &Job, subtree: Search) -> Result<u128, Failure> {
    let memo = &job.engine.subtrees;
    if let Some(count) = memo.cached(&subtree) {
        return Ok(count);
    }
    let job = job.clone();
    let flight = memo
        .join(subtree.clone(), |progress| Ok(async move { job.count(subtree, progress).await }));
    flight?.answer.await
}

impl Source for Listing {
    type Item = [u8];

    async fn refill(&mut self, job: &Job) -> Result<bool, Failure> {
        while self.taken == self.boards.len() {
            let pipeline = match &mut self.pipeline {
                Some(pipeline) => pipeline,
                None => {
                    let opened = self.open(job).await?;
                    self.pipeline.insert(opened)
                }
            };
            let Some(boards) = pipeline.next(job).await? else { return Ok(false) };
            let skipped = pipeline.skip.min(boards.len());
            pipeline.skip -= skipped;
            self.after = self.last().map(<[u8]>::to_vec);
            (self.boards, self.taken) = (boards, skipped);
        }
        Ok(true)
    }

    fn pop(&mut self) -> Option<&[u8]> {
        self.boards.get(self.taken).inspect(|_| self.taken += 1)
    }

    fn bookmark(&self) -> Self {
        let offset = self.pipeline.as_ref().map_or(self.offset, |pipeline| pipeline.skip as u128);
        Self::new(self.search.clone(), self.last().map(<[u8]>::to_vec), offset)
    }
}

impl Pipeline {
    async fn next(&mut self, job: &Job) -> Result<Option<Boards>, Failure> {
        let (threads, backend) = (job.engine.threads, job.engine.backend);
        let wanted = self.ahead.saturating_sub(self.started.len());
        if let Some(mut batches) = self.batches.take_if(|_| wanted >= self.started.len()) {
            let cut =
                job.run(async move { (Vec::from_iter(batches.by_ref().take(wanted)), batches) });
            let (cut, rest) = cut.await?;
            self.batches = (cut.len() == wanted).then_some(rest);
            self.started.extend(cut.into_iter().map(|batch| job.spawn(batch.solve(backend))));
        }
        self.ahead = (self.ahead + 1).min(2 * threads.min(MAX_AHEAD));
        match self.started.pop_front() {
            Some(batch) => batch.answer().await.map(Some),
            None => Ok(None),
        }
    }
}
