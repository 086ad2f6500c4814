//! Answers as bytes, for routes and commands alike.

mod format;
mod items;
mod page;

pub use format::{BoardStyle, Format};
use items::{BoardWriter, StepWriter};
pub use page::{MAX_CHUNK, MIN_CHUNK, Page, Paging, chunk_after};
use serde::Serialize;
use serde_json::json;

use crate::board::{Position, Square};
use crate::ops::{Check, Count, Error, Executor, Hint, List, MakePuzzle, Question, Solve, Trace};

/// An answer that needs more memory than this takes too long to write between two awaits.
const BULKY: usize = 256 << 10;

/// A question and the way to write its answer. Equal documents have the same bytes, so this is the
/// key of the cache and the input of the ETag.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Document {
    Solutions(List, BoardStyle, Paging),
    Trace(Trace, Paging),
    Count(Count),
    Solve(Solve),
    Check(Check),
    Hints(Hint),
    Puzzle(MakePuzzle),
}

pub enum Content {
    Whole(Vec<u8>),
    /// Computed as it is read.
    Paged(Box<dyn Page>),
}

impl Document {
    pub async fn open(&self, executor: &Executor) -> Result<Content, Error> {
        match self {
            Self::Solutions(list, style, paging) => {
                let writer = BoardWriter::new(paging.format, *style, list.size());
                Ok(paging.of(list.source(), writer, json!({"n": list.size(), "solutions": []})))
            }
            Self::Trace(trace, paging) => {
                let head = json!({"n": trace.size, "algorithm": trace.algorithm, "steps": []});
                Ok(paging.of(trace.source(), StepWriter::new(paging.format), head))
            }
            Self::Count(question) => self.json(question, executor).await,
            Self::Solve(question) => self.json(question, executor).await,
            Self::Check(question) => self.json(question, executor).await,
            Self::Hints(question) => self.json(question, executor).await,
            Self::Puzzle(question) => self.json(question, executor).await,
        }
    }

    pub fn format(&self) -> Format {
        self.paging().map_or(Format::Json, |paging| paging.format)
    }

    /// Whether it follows from a seed, which is chosen at random if none is given.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Puzzle(_))
    }

    /// The memory that the question holds, roughly.
    pub fn held_bytes(&self) -> usize {
        /// A grid and a board to start after.
        const SMALL_PARTS: usize = 300;
        let squares = self.position().map_or(0, Position::squares_named);
        let url = self.paging().map_or(0, |paging| paging.url.len());
        size_of::<Self>() + SMALL_PARTS + url + squares * size_of::<Square>()
    }

    /// The most memory that it takes to make the answer, or its first chunk, where that is much.
    pub fn working_bytes(&self) -> usize {
        const CONFLICT: usize = 70;
        match self {
            Self::Solutions(list, _, paging) => paging.first_chunk((list.size().get() + 2).pow(2)),
            Self::Trace(_, paging) => paging.first_chunk(StepWriter::MAX_BYTES),
            Self::Solve(solve) => solve.working_bytes(),
            Self::Check(check) => CONFLICT * check.most_conflicts_listed(),
            Self::Count(_) | Self::Hints(_) | Self::Puzzle(_) => 0,
        }
    }

    fn paging(&self) -> Option<&Paging> {
        match self {
            Self::Solutions(.., paging) | Self::Trace(_, paging) => Some(paging),
            _ => None,
        }
    }

    fn position(&self) -> Option<&Position> {
        match self {
            Self::Solve(solve) => Some(solve.position()),
            Self::Check(check) => Some(check.position()),
            _ => None,
        }
    }

    async fn json<Q>(&self, question: &Q, executor: &Executor) -> Result<Content, Error>
    where
        Q: Question<Answer: Serialize + Send + 'static>,
    {
        let answer = question.answer(executor).await?;
        let write = move || serde_json::to_vec(&answer).expect("answers have only string keys");
        Ok(Content::Whole(match self.working_bytes() {
            ..=BULKY => write(),
            _ => executor.run_unbroken(write).await,
        }))
    }
}
