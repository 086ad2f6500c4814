//! The steps of a classic search, or its solutions alone, from any offset.

use std::collections::VecDeque;

use super::Executor;
use super::source::{Resume, Source};
use crate::solver::classic::{Effort, Step, Steps};
use crate::solver::pace::Pacer;

/// A refill ends after this many steps, once it has found anything.
const STEPS_PER_REFILL: usize = 20_000;
const MAX_BUFFERED: usize = 1_000;

pub struct Replay {
    /// How many items come before the next one to pop.
    offset: u128,
    buffered: VecDeque<Step>,
    popped: Option<Step>,
    /// The search as it was before the buffered items, and as it is after them.
    before: Cursor,
    after: Cursor,
}

#[derive(Clone)]
struct Cursor {
    steps: Steps,
    solutions_only: bool,
    /// How many items the search has passed. The only way to an offset is to search up to it.
    passed: u128,
    effort: Effort,
}

impl Replay {
    pub fn all(steps: Steps, offset: u128) -> Self {
        Self::at(Cursor::new(steps), offset)
    }

    pub fn solutions(steps: Steps, offset: u128) -> Self {
        Self::at(Cursor { solutions_only: true, ..Cursor::new(steps) }, offset)
    }

    /// The effort up to the offset, or of the whole search if that is shorter. Ask before any item.
    pub async fn skipped(&mut self, executor: &Executor) -> Effort {
        self.refill(executor).await;
        self.before.effort
    }

    fn at(cursor: Cursor, offset: u128) -> Self {
        let (before, after) = (cursor.clone(), cursor);
        Self { offset, buffered: VecDeque::new(), popped: None, before, after }
    }

    async fn filled(mut cursor: Cursor, offset: u128) -> Self {
        let mut pacer = Pacer::default();
        while cursor.passed < offset && cursor.step().is_some() {
            pacer.spend(Steps::WORK).await;
        }
        let (mut replay, mut taken) = (Self::at(cursor, offset), 0);
        while replay.buffered.len() < if taken < STEPS_PER_REFILL { MAX_BUFFERED } else { 1 }
            && let Some(item) = replay.after.step()
        {
            replay.buffered.extend(item);
            taken += 1;
            pacer.spend(Steps::WORK).await;
        }
        replay
    }
}

impl Cursor {
    fn new(steps: Steps) -> Self {
        Self { steps, solutions_only: false, passed: 0, effort: Effort::default() }
    }

    /// Takes a step if there is one, and gives it if it is an item.
    fn step(&mut self) -> Option<Option<Step>> {
        let step = self.steps.next()?;
        let is_item = !self.solutions_only || matches!(step, Step::Solution { .. });
        self.effort.add(&step);
        self.passed += u128::from(is_item);
        Some(is_item.then_some(step))
    }
}

impl Source for Replay {
    type Item = Step;

    async fn refill(&mut self, executor: &Executor) -> bool {
        if self.buffered.is_empty() {
            *self = executor.run(Self::filled(self.after.clone(), self.offset)).await;
        }
        !self.buffered.is_empty()
    }

    fn pop(&mut self) -> Option<&Step> {
        self.popped = self.buffered.pop_front();
        self.popped.as_ref().inspect(|_| self.offset += 1)
    }

    fn bookmark(&self) -> Self {
        Self::at(self.before.clone(), self.offset)
    }

    fn resume(&self) -> Resume<'_> {
        Resume::Offset(self.offset)
    }
}
