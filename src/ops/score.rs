//! The sum of many verdicts.

use super::{Mistake, Verdict};

#[derive(Default)]
pub struct Score {
    pub answers: u64,
    pub correct: u64,
    pub unreadable: u64,
    pub moved_given: u64,
    pub conflict: u64,
    pub incomplete: u64,
}

impl Score {
    pub fn add(&mut self, verdict: &Verdict) {
        self.answers += 1;
        *match verdict.reason {
            None => &mut self.correct,
            Some(Mistake::Unreadable) => &mut self.unreadable,
            Some(Mistake::MovedGiven) => &mut self.moved_given,
            Some(Mistake::Conflict) => &mut self.conflict,
            Some(Mistake::Incomplete) => &mut self.incomplete,
        } += 1;
    }
}
