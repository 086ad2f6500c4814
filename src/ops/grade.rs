//! The verdicts on a whole body of answers, a batch at a time.
//!
//! The verdicts can be far longer than the body, and then they are made as the client reads them.
//! The whole body is validated first, so that a bad object gets a 400 and not a broken stream.

use std::collections::VecDeque;
use std::sync::Arc;

use super::objects::Objects;
use super::source::{Resume, Source};
use super::{Error, Executor, Grading, Verdict};
use crate::board::PositionError;
use crate::board::notation::decode;

/// The work in a batch, measured in bytes read.
const BATCH: usize = 32 << 10;

/// The fixed cost of each object, in the same units.
const OBJECT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grade {
    pub grading: Grading,
    text: Arc<str>,
}

pub struct Verdicts {
    grade: Grade,
    /// Where the object of the next verdict begins. Each waiting verdict has the cursor after it.
    cursor: Cursor,
    waiting: VecDeque<(Verdict, Cursor)>,
    popped: Option<Verdict>,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    bytes: usize,
    objects: Objects,
}

impl Grade {
    pub fn new(grading: Grading, body: &[u8]) -> Result<Self, PositionError> {
        Ok(Self { grading, text: decode(body)?.into() })
    }

    pub fn is_array(&self) -> bool {
        self.text.trim_ascii_start().starts_with('[')
    }

    pub fn held_bytes(&self) -> usize {
        self.text.len()
    }

    pub async fn source(&self, executor: &Executor) -> Result<Verdicts, Error> {
        let mut cursor = Cursor::default();
        while let Some(&((), after)) = self.batch(cursor, Grading::validate, executor).await?.back()
        {
            cursor = after;
        }
        Ok(self.verdicts_from(Cursor::default()))
    }

    /// Gives `visit` each verdict, with about how many bytes have been read, for as long as it
    /// returns `true`. Returns whether it has had them all.
    pub async fn judge_while(
        &self,
        executor: &Executor,
        mut visit: impl FnMut(&Verdict, usize) -> bool,
    ) -> Result<bool, Error> {
        let mut cursor = Cursor::default();
        loop {
            let batch = self.batch(cursor, Grading::verdict, executor).await?;
            let Some(&(_, after)) = batch.back() else { return Ok(true) };
            if !batch.iter().all(|(verdict, _)| visit(verdict, after.bytes)) {
                return Ok(false);
            }
            cursor = after;
        }
    }

    fn verdicts_from(&self, cursor: Cursor) -> Verdicts {
        Verdicts { grade: self.clone(), cursor, waiting: VecDeque::new(), popped: None }
    }

    async fn batch<T: Send + 'static>(
        &self,
        mut cursor: Cursor,
        each: fn(&Grading, &[u8], u64) -> Result<T, Error>,
        executor: &Executor,
    ) -> Result<VecDeque<(T, Cursor)>, Error> {
        let Self { grading, text } = self.clone();
        let work = move || {
            let (start, mut batch, mut object) = (cursor.bytes, VecDeque::new(), Vec::new());
            let mut rest = &text.as_bytes()[start..];
            while cursor.bytes - start + batch.len() * OBJECT < BATCH
                && cursor.objects.next(&mut rest, &mut object)?
            {
                cursor.bytes = text.len() - rest.len();
                batch.push_back((each(&grading, &object, cursor.objects.count)?, cursor));
            }
            Ok(batch)
        };
        executor.run_unbroken(self.text.len() <= BATCH, work).await
    }
}

impl Source for Verdicts {
    type Item = Verdict;

    async fn refill(&mut self, executor: &Executor) -> bool {
        if self.waiting.is_empty() {
            let batch = self.grade.batch(self.cursor, Grading::verdict, executor).await;
            self.waiting = batch.expect("every object has been validated");
        }
        !self.waiting.is_empty()
    }

    fn pop(&mut self) -> Option<&Verdict> {
        let (verdict, after) = self.waiting.pop_front()?;
        self.cursor = after;
        Some(self.popped.insert(verdict))
    }

    fn bookmark(&self) -> Self {
        self.grade.verdicts_from(self.cursor)
    }

    fn resume(&self) -> Resume<'_> {
        Resume::Offset(self.cursor.objects.count.into())
    }
}
