//! Solutions in order, found on all threads a few batches ahead of the reader.

use std::collections::VecDeque;

use futures_util::future::RemoteHandle;

use super::Executor;
use super::source::{Resume, Source};
use crate::board::Boards;
use crate::solver::SolutionSet;
use crate::solver::list::{Batches, Seek};

/// One reader can't take more than this many threads can find.
const MAX_THREADS: usize = 16;

pub struct Listing {
    set: SolutionSet,
    is_screened: bool,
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
    started: VecDeque<RemoteHandle<Boards>>,
    /// Grows with each batch read, so that a short page starts no more than it needs.
    ahead: usize,
    skip: usize,
}

impl Listing {
    pub fn new(set: SolutionSet, after: Option<Vec<u8>>, offset: u128) -> Self {
        let (boards, is_screened) =
            (Boards::with_capacity(set.grid().n(), 0), set.grid().is_empty());
        Self { set, is_screened, after, offset, boards, taken: 0, pipeline: None }
    }

    /// The last solution that was popped.
    fn last(&self) -> Option<&[u8]> {
        self.taken.checked_sub(1).map_or(self.after.as_deref(), |last| self.boards.get(last))
    }

    async fn open(&mut self, executor: &Executor) -> Pipeline {
        if !self.is_screened {
            self.set = executor.run(self.set.clone().screened()).await;
            self.is_screened = true;
        }
        let mut seek = Seek::new(self.set.clone(), self.after.as_deref(), self.offset);
        while let Some(subtrees) = seek.subtrees() {
            let aside = executor.without_progress();
            seek.counted(&executor.scheduler.clone().count_subtrees(subtrees, aside).await);
        }
        let (batches, skip) = match seek.found() {
            Some((start, skip)) => (Some(Batches::new(&self.set, &start)), skip),
            None => (None, 0),
        };
        Pipeline { batches, started: VecDeque::new(), ahead: 1, skip }
    }
}

impl Source for Listing {
    type Item = [u8];

    async fn refill(&mut self, executor: &Executor) -> bool {
        while self.taken == self.boards.len() {
            let pipeline = match &mut self.pipeline {
                Some(pipeline) => pipeline,
                None => {
                    let opened = self.open(executor).await;
                    self.pipeline.insert(opened)
                }
            };
            let Some(boards) = pipeline.next(executor).await else { return false };
            let skipped = pipeline.skip.min(boards.len());
            pipeline.skip -= skipped;
            self.after = self.last().map(<[u8]>::to_vec);
            (self.boards, self.taken) = (boards, skipped);
        }
        true
    }

    fn pop(&mut self) -> Option<&[u8]> {
        self.boards.get(self.taken).inspect(|_| self.taken += 1)
    }

    fn bookmark(&self) -> Self {
        let offset = self.pipeline.as_ref().map_or(self.offset, |pipeline| pipeline.skip as u128);
        let idle = Self::new(self.set.clone(), self.last().map(<[u8]>::to_vec), offset);
        Self { is_screened: self.is_screened, ..idle }
    }

    fn resume(&self) -> Resume<'_> {
        Resume::After(self.last().unwrap_or_default())
    }
}

impl Pipeline {
    async fn next(&mut self, executor: &Executor) -> Option<Boards> {
        let wanted = self.ahead.saturating_sub(self.started.len());
        if let Some(mut batches) = self.batches.take_if(|_| wanted >= self.started.len()) {
            let cut = async move { (Vec::from_iter(batches.by_ref().take(wanted)), batches) };
            let (cut, rest) = executor.run(cut).await;
            self.batches = (cut.len() == wanted).then_some(rest);
            let solving =
                cut.into_iter().map(|batch| executor.spawn(batch.solve(executor.backend)));
            self.started.extend(solving);
        }
        let share = executor.threads.min(MAX_THREADS).div_ceil(executor.scheduler.requests());
        self.ahead = (self.ahead + 1).min(2 * share);
        Some(self.started.pop_front()?.await)
    }
}
