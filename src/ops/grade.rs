//! The verdicts on a whole body of answers, a batch at a time.
//!
//! They can be far longer than the body, so they are made as they are read. The body is gone
//! through once before that, so that a bad object is a refusal and not a broken stream.

use std::collections::VecDeque;
use std::sync::Arc;

use super::objects::Objects;
use super::source::{Resume, Source};
use super::{Error, Executor, Grading, Score, Verdict};
use crate::board::PositionError;
use crate::board::notation::decode;

/// The work in a batch, in bytes read. A body no larger has no larger piece.
const BATCH: usize = 32 << 10;

/// What any object costs, in the same units.
const OBJECT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grade {
    pub grading: Grading,
    text: Arc<str>,
}

pub struct Verdicts {
    grade: Grade,
    /// Before the next verdict to pop. Each one waiting has the place after it.
    place: Place,
    waiting: VecDeque<(Verdict, Place)>,
    popped: Option<Verdict>,
}

#[derive(Clone, Copy, Default)]
struct Place {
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
        let mut place = Place::default();
        while let Some(&((), after)) = self.batch(place, Grading::validate, executor).await?.back()
        {
            place = after;
        }
        Ok(self.from(Place::default()))
    }

    pub async fn score(&self, executor: &Executor) -> Result<Score, Error> {
        let mut score = Score::default();
        let mut place = Place::default();
        loop {
            let batch = self.batch(place, Grading::verdict, executor).await?;
            let Some(&(_, after)) = batch.back() else { return Ok(score) };
            batch.iter().for_each(|(verdict, _)| score.add(verdict));
            place = after;
        }
    }

    fn from(&self, place: Place) -> Verdicts {
        Verdicts { grade: self.clone(), place, waiting: VecDeque::new(), popped: None }
    }

    async fn batch<T: Send + 'static>(
        &self,
        mut place: Place,
        each: fn(&Grading, &[u8], u64) -> Result<T, Error>,
        executor: &Executor,
    ) -> Result<VecDeque<(T, Place)>, Error> {
        let Self { grading, text } = self.clone();
        let work = move || {
            let (start, mut batch, mut object) = (place.bytes, VecDeque::new(), Vec::new());
            let mut rest = &text.as_bytes()[start..];
            while place.bytes - start + batch.len() * OBJECT < BATCH
                && place.objects.next(&mut rest, &mut object)?
            {
                place.bytes = text.len() - rest.len();
                batch.push_back((each(&grading, &object, place.objects.count)?, place));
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
            let batch = self.grade.batch(self.place, Grading::verdict, executor).await;
            self.waiting = batch.expect("every object has been validated");
        }
        !self.waiting.is_empty()
    }

    fn pop(&mut self) -> Option<&Verdict> {
        let (verdict, after) = self.waiting.pop_front()?;
        self.place = after;
        Some(self.popped.insert(verdict))
    }

    fn bookmark(&self) -> Self {
        self.grade.from(self.place)
    }

    fn resume(&self) -> Resume<'_> {
        Resume::Offset(self.place.objects.count.into())
    }
}
