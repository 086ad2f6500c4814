//! The verdicts on a whole body of answers, a batch at a time.
//!
//! They can be far longer than the body, so they are made as they are read. The body is gone
//! through once before that, so that a bad object is a refusal and not a broken stream.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::source::{Resume, Source};
use super::{Error, Executor, Grader, Verdict};
use crate::board::PositionError;
use crate::board::notation::decode;

/// The work in a batch, in bytes read and rows checked. A body no larger has no larger piece.
const BATCH: usize = 32 << 10;

/// What any object costs, in the same units.
const OBJECT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grade {
    pub grader: Grader,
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
    objects: u64,
}

impl Grade {
    pub fn new(grader: Grader, body: &[u8]) -> Result<Self, PositionError> {
        Ok(Self { grader, text: decode(body)?.trim_start_matches('\u{feff}').into() })
    }

    pub fn held_bytes(&self) -> usize {
        self.text.len()
    }

    pub async fn source(&self, executor: &Executor) -> Result<Verdicts, Error> {
        let (mut place, open) = (Place::default(), |grader: &Grader, object: &_, number| {
            grader.open(object, number).map(drop)
        });
        while let Some(&((), after)) = self.batch(place, open, executor).await?.back() {
            place = after;
        }
        if place.objects == 0 {
            Err(Error::NothingToGrade)
        } else {
            Ok(self.from(Place::default()))
        }
    }

    fn from(&self, place: Place) -> Verdicts {
        Verdicts { grade: self.clone(), place, waiting: VecDeque::new(), popped: None }
    }

    async fn batch<T: Send + 'static>(
        &self,
        mut place: Place,
        each: fn(&Grader, &RawValue, u64) -> Result<T, Error>,
        executor: &Executor,
    ) -> Result<VecDeque<(T, Place)>, Error> {
        let (Self { grader, text }, n) = (self.clone(), self.grader.size.get());
        let work = move || {
            let (start, mut batch) = (place.bytes, VecDeque::new());
            let mut objects =
                serde_json::Deserializer::from_str(&text[start..]).into_iter::<&RawValue>();
            while objects.byte_offset() + batch.len() * (OBJECT + n) < BATCH
                && let Some(object) = objects.next()
            {
                place = Place { bytes: start + objects.byte_offset(), objects: place.objects + 1 };
                let object = object.map_err(|error| Error::broken_json(place.objects, &error))?;
                batch.push_back((each(&grader, object, place.objects)?, place));
            }
            Ok(batch)
        };
        executor.run_unbroken(self.text.len() + n <= BATCH, work).await
    }
}

impl Source for Verdicts {
    type Item = Verdict;

    async fn refill(&mut self, executor: &Executor) -> bool {
        if self.waiting.is_empty() {
            let batch = self.grade.batch(self.place, Grader::verdict, executor).await;
            self.waiting = batch.expect("every object has been opened once");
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
        Resume::Offset(self.place.objects.into())
    }
}
