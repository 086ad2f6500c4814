//! The steps of a classic search, or its solutions alone, from any offset.

use std::collections::VecDeque;

use super::{Failure, Job, Source};
use crate::solver::classic::{Step, Steps};
use crate::solver::pace::Pacer;

/// A refill ends after this many steps, once it has found anything.
const STEPS_PER_REFILL: usize = 20_000;
const MAX_BUFFERED: usize = 1_000;

#[derive(Clone)]
pub struct Replay {
    steps: Steps,
    solutions_only: bool,
    /// How many items come before the next one to pop.
    offset: u128,
    /// How many items the search has passed. No shortcut leads to an offset but to search again.
    passed: u128,
    buffered: VecDeque<Step>,
    popped: Option<Step>,
}

impl Replay {
    pub fn all(steps: Steps, offset: u128) -> Self {
        Self {
            steps,
            solutions_only: false,
            offset,
            passed: 0,
            buffered: VecDeque::new(),
            popped: None,
        }
    }

    pub fn solutions(steps: Steps, offset: u128) -> Self {
        Self { solutions_only: true, ..Self::all(steps, offset) }
    }

    /// The offset of the next item.
    pub fn offset(&self) -> u128 {
        self.offset
    }

    async fn filled(mut self) -> Self {
        let mut pacer = Pacer::default();
        for (taken, step) in self.steps.by_ref().enumerate() {
            if !self.solutions_only || matches!(step, Step::Solution(_)) {
                self.passed += 1;
                self.buffered.extend((self.passed > self.offset).then_some(step));
            }
            if self.buffered.len() >= if taken < STEPS_PER_REFILL { MAX_BUFFERED } else { 1 } {
                break;
            }
            pacer.spend(Steps::WORK).await;
        }
        self
    }
}

impl Source for Replay {
    type Item = Step;

    async fn refill(&mut self, job: &Job) -> Result<bool, Failure> {
        if self.buffered.is_empty() {
            *self = job.run(self.clone().filled()).await?;
        }
        Ok(!self.buffered.is_empty())
    }

    fn pop(&mut self) -> Option<&Step> {
        self.popped = self.buffered.pop_front();
        self.popped.as_ref().inspect(|_| self.offset += 1)
    }

    fn bookmark(&self) -> Self {
        self.clone()
    }
}
