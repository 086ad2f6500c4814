//! Which search runs next, and which job is refused.
//!
//! Quick jobs go first, then streams, then long jobs. Long jobs run one after another, so the
//! running job has the CPU's caches to itself and the waiting jobs hold no tables. A job overtakes
//! much longer jobs, but never by so much that they miss their deadlines. A job that would be late
//! is refused before it begins.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::job::{Calibration, Estimate, Job, Refusal};
use super::stats::{Gauge, GaugeGuard};
use crate::config::{Config, TABLES_PER_THREAD};
use crate::ops::Work;

/// A job overtakes another that has this many times as much work left.
const MUCH_LONGER: f64 = 4.0;

/// A job is given up once it seems to need this many times the time that it has left.
const HOPELESS: f64 = 3.0;

/// These are fractions of the timeout. The first is how long a job runs before its pace is
/// believed. The second is how long, in all, the jobs that overtake it may delay it.
const PROBATION: f64 = 1.0 / 30.0;
const MOST_DELAY: f64 = 1.0 / 4.0;

/// After this many slices, a stream's search takes turns with those of the other streams.
const SLICES_IN_A_ROW: u32 = 5;

pub struct Search {
    pub job: Arc<Job>,
    pub work: Work,
    slices: u32,
    /// Set when a long count's search begins, and with it its tables.
    tables: Option<GaugeGuard>,
}

pub struct Queue {
    threads: usize,
    max_jobs: usize,
    timeout: f64,
    /// How long a quick job may wait before it needs admission too.
    longest_quick_wait: Duration,
    quick: VecDeque<Search>,
    streams: VecDeque<Search>,
    /// In the order in which they run.
    long: Vec<LongJob>,
    tables: Gauge,
    turn: usize,
    calibration: Calibration,
}

struct LongJob {
    job: Arc<Job>,
    searches: VecDeque<Search>,
    estimate: Estimate,
    /// The work that may still overtake it.
    slack: f64,
    /// Its estimated total when it was given its place.
    claimed: f64,
}

impl Search {
    pub fn new(job: Arc<Job>, work: Work) -> Self {
        Self { job, work, slices: 0, tables: None }
    }
}

impl Queue {
    pub fn new(config: &Config) -> Self {
        Self {
            threads: config.solver.threads,
            max_jobs: config.budget.max_jobs,
            timeout: config.timeout.as_secs_f64(),
            longest_quick_wait: config.longest_quick_wait(),
            quick: VecDeque::new(),
            streams: VecDeque::new(),
            long: Vec::new(),
            tables: Gauge::default(),
            turn: 0,
            calibration: Calibration::default(),
        }
    }

    /// Adds a search that is new, or that has had a slice and is unfinished. A search that has
    /// begun goes first, so that few searches are half done at once.
    pub fn push(&mut self, search: Search) {
        let (line, goes_first) = match self.line_of(&search.job) {
            Some(index) => (&mut self.long[index].searches, search.slices > 0),
            None if search.job.is_stream => {
                (&mut self.streams, (1..SLICES_IN_A_ROW).contains(&search.slices))
            }
            None => (&mut self.quick, search.job.has_begun()),
        };
        if goes_first { line.push_front(search) } else { line.push_back(search) }
    }

    /// The search that gets the next slice. Long jobs and streams each get one slice in eight
    /// whatever else waits, so that they can't starve.
    pub fn pop(&mut self) -> Option<Search> {
        self.turn = (self.turn + 1) % 8;
        let favoured = match self.turn {
            0 => self.pop_long(),
            4 => self.streams.pop_front(),
            _ => None,
        };
        let search = favoured.or_else(|| self.pop_quick()).or_else(|| self.streams.pop_front());
        let mut search = search.or_else(|| self.pop_long())?;
        search.slices = search.slices.saturating_add(1);
        Some(search)
    }

    /// Forgets a job whose request has ended. Its searches end when they are next polled.
    pub fn remove(&mut self, job: &Arc<Job>) {
        let _ = job.ended.set(());
        let Some(index) = self.index_of(job) else { return };
        let LongJob { searches, .. } = self.long.remove(index);
        job.calibrate(&mut self.calibration, searches.is_empty() && !job.refusal.initialized());
        self.quick.extend(searches);
    }

    /// Renews the estimates, and then the order and the refusals that follow from them.
    pub fn review(&mut self) {
        for index in (0..self.long.len()).rev() {
            let long = &mut self.long[index];
            long.estimate = long.job.estimate(&self.calibration);
            // A job that proves longer than it claimed goes back behind the jobs that it overtook.
            if long.estimate.total > 2.0 * long.claimed {
                long.claimed = long.estimate.total;
                let arrival = long.job.arrival;
                let last = self.long[index..].iter().rposition(|it| it.job.arrival < arrival);
                self.long[index..=index + last.unwrap_or(0)].rotate_left(1);
            }
        }
        for index in 0..self.long.len() {
            self.move_up(index, self.place_for(self.long[index].estimate, index));
        }
        for (long, wait) in self.long.iter().zip(self.waits()) {
            let Estimate { left, observed, left_at_this_pace, .. } = long.estimate;
            let (width, time_left) = (self.width(&long.job), self.time_left(&long.job));
            let own = left / width;
            if observed / width >= PROBATION * self.timeout
                && left_at_this_pace / width > HOPELESS * time_left
            {
                let _ = long.job.refusal.set(Refusal::TooLong);
            } else if wait + own.min(wait) > time_left {
                let _ = long.job.refusal.set(Refusal::Overloaded);
            }
        }
    }

    /// The seconds until the long jobs are done.
    pub fn backlog(&self) -> f64 {
        self.waits().last().unwrap_or_default()
    }

    fn pop_quick(&mut self) -> Option<Search> {
        loop {
            let search = self.quick.pop_front()?;
            match self.line_of(&search.job) {
                Some(index) => self.long[index].searches.push_back(search),
                None => return Some(search),
            }
        }
    }

    fn pop_long(&mut self) -> Option<Search> {
        let has_room = self.tables.get() < TABLES_PER_THREAD * self.threads;
        let may_run = |long: &&mut LongJob| {
            let next = long.searches.front();
            next.is_some_and(|search| has_room || search.slices > 0 || !long.job.is_parallel())
        };
        let mut search = self.long.iter_mut().find(may_run)?.searches.pop_front()?;
        if search.job.is_parallel() {
            search.tables.get_or_insert_with(|| self.tables.enter());
        }
        Some(search)
    }

    /// The job's place among the long ones, which it joins once it is no longer quick.
    fn line_of(&mut self, job: &Arc<Job>) -> Option<usize> {
        let is_overdue = !job.has_begun() && job.arrival.elapsed() > self.longest_quick_wait;
        if job.is_stream || job.ended.initialized() {
            return None;
        }
        self.index_of(job).or_else(|| (is_overdue || !job.is_quick()).then(|| self.admit(job)))
    }

    /// A job that is refused still gets the last place, since others may share one of its counts.
    fn admit(&mut self, job: &Arc<Job>) -> usize {
        let estimate = job.estimate(&self.calibration);
        let last = self.long.len();
        let place = self.place_for(estimate, last);
        let wait = self.waits().nth(place).unwrap_or_default();
        // Estimates are rough and others may overtake, so the wait may be at most half of the time.
        let needed = wait + wait.max(estimate.left / self.width(job));
        // A job with almost no wait is admitted, since only running it can show that it is too
        // long.
        let is_late = wait > PROBATION * self.timeout && needed > self.time_left(job);
        let admitted = self.long.iter().filter(|long| !long.job.refusal.initialized()).count();

        let slack = MOST_DELAY * self.timeout * self.threads as f64;
        self.long.push(LongJob {
            job: job.clone(),
            searches: VecDeque::new(),
            estimate,
            slack,
            claimed: estimate.total,
        });
        if is_late || admitted >= self.max_jobs {
            let _ = job.refusal.set(Refusal::Overloaded);
            return last;
        }
        let _ = job.status.admitted.set(());
        self.move_up(last, place);
        place
    }

    /// The best place that a job at `index` can reach by overtaking.
    fn place_for(&self, Estimate { left, .. }: Estimate, index: usize) -> usize {
        let gives_way = |long: &&LongJob| {
            long.job.refusal.initialized()
                || (long.estimate.left > MUCH_LONGER * left && long.slack >= left)
        };
        index - self.long[..index].iter().rev().take_while(gives_way).count()
    }

    fn move_up(&mut self, index: usize, place: usize) {
        let left = self.long[index].estimate.left;
        self.long[place..index].iter_mut().for_each(|overtaken| overtaken.slack -= left);
        self.long[place..=index].rotate_right(1);
    }

    /// The seconds until each long job gets a thread, followed by the wait for a new job.
    fn waits(&self) -> impl Iterator<Item = f64> {
        let threads = self.threads as f64;
        let (mut work, mut taken) = (0.0, 0.0);
        let after_each = self.long.iter().map(move |LongJob { job, estimate, .. }| {
            if !job.refusal.initialized() {
                let width = self.width(job);
                work += estimate.left.min(self.time_left(job) * width);
                taken += width;
            }
            if taken < threads { 0.0 } else { work / threads }
        });
        std::iter::once(0.0).chain(after_each)
    }

    /// How many threads a job keeps busy.
    fn width(&self, job: &Job) -> f64 {
        if job.is_parallel() { self.threads as f64 } else { 1.0 }
    }

    fn time_left(&self, job: &Job) -> f64 {
        (self.timeout - job.arrival.elapsed().as_secs_f64()).max(0.0)
    }

    fn index_of(&self, job: &Arc<Job>) -> Option<usize> {
        self.long.iter().position(|long| Arc::ptr_eq(&long.job, job))
    }
}

#[cfg(test)]
mod tests;
