//! The queue's rules, with one simulated thread on a paused clock.

use tokio::time::Instant;

use super::*;
use crate::engine::job::SLICE;
use crate::engine::memory::Pool;

/// A request for this many milliseconds of work.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Request {
    /// Its length is predicted as the second number.
    Count(u32, u32),
    /// It can't tell its progress.
    Blind(u32),
    Stream(u32),
}
use Request::{Blind, Count, Stream};

/// The status, and the milliseconds until it was known.
type Outcome = (u16, u32);

/// Plays requests that arrive at these milliseconds. Also returns the most tables held at once.
async fn play(flags: &str, requests: &[(u32, Request)]) -> (Vec<Outcome>, usize) {
    let config = Config::from_flags(&format!("--threads 1 {flags}"));
    let (mut queue, mut open) = (Queue::new(&config), Vec::new());
    let (mut outcomes, mut most_tables) = (vec![(0, 0); requests.len()], 0);
    let mut arrivals = requests.iter().enumerate().peekable();
    for now in 0.. {
        while let Some((index, &(_, request))) = arrivals.next_if(|(_, (at, _))| *at <= now) {
            let memory = Arc::new(Arc::new(Pool::default()).charge(0));
            let job = Arc::new(match request {
                Stream(_) => Job::stream(memory),
                _ => Job::new(Instant::now(), Arc::default(), memory),
            });
            if let Count(_, predicted) = request {
                job.begin_count(f64::from(predicted) / 1000.0, job.status.progress.clone());
            }
            queue.push(Search::new(job.clone(), Box::pin(async {})));
            open.push((index, job, 0));
        }
        let search = std::iter::from_fn(|| queue.pop()).find(|it| !it.job.ended.initialized());
        tokio::time::advance(SLICE).await;
        most_tables = most_tables.max(queue.tables.get());
        if let Some(search) = search {
            let (index, job, done) =
                open.iter_mut().find(|it| Arc::ptr_eq(&it.1, &search.job)).unwrap();
            let request @ (Count(length, _) | Blind(length) | Stream(length)) = requests[*index].1;
            job.charge(SLICE);
            if matches!(request, Count(..)) {
                job.status.progress.add(1.0 / f64::from(length));
            }
            *done += 1;
            if *done < length { queue.push(search) } else { outcomes[*index].0 = 200 }
        }
        if now % 10 == 0 {
            queue.review();
        }
        open.retain(|(index, job, _)| {
            let (status, millis) = &mut outcomes[*index];
            *millis += 1;
            *status = match job.refusal.get() {
                _ if *status == 200 => 200,
                Some(Refusal::Overloaded) => 503,
                Some(Refusal::TooLong) => 504,
                None if Duration::from_millis((*millis).into()) >= config.timeout => 504,
                None => return true,
            };
            queue.remove(job);
            false
        });
        if open.is_empty() && arrivals.peek().is_none() {
            break;
        }
    }
    (outcomes, most_tables)
}

fn count(millis: u32) -> Request {
    Count(millis, millis)
}

#[tokio::test(start_paused = true)]
async fn like_jobs_run_one_after_another_and_only_one_holds_tables() {
    let (outcomes, tables) = play("", &[(0, count(300)), (0, count(200)), (0, count(100))]).await;
    assert_eq!((outcomes, tables), (vec![(200, 300), (200, 500), (200, 600)], 1));
}

#[tokio::test(start_paused = true)]
async fn a_much_shorter_job_overtakes_but_no_third_count_begins() {
    let requests = [(0, count(20_000)), (100, Blind(200)), (1_000, count(200)), (1_050, count(20))];
    let (outcomes, tables) = play("", &requests).await;
    assert_eq!((outcomes, tables), (vec![(200, 20_420), (200, 201), (200, 200), (200, 170)], 2));
}

#[tokio::test(start_paused = true)]
async fn no_flood_of_shorter_jobs_makes_an_admitted_one_late() {
    let flood = (0..3_000).map(|index| (10 * index, count(50)));
    let requests = Vec::from_iter([(0, count(15_000))].into_iter().chain(flood));
    let (status, millis) = play("", &requests).await.0[0];
    assert!(status == 200 && (22_000..=22_500).contains(&millis), "{millis}");
}

#[tokio::test(start_paused = true)]
async fn a_job_that_only_seemed_short_gives_way_again() {
    for liar in [Blind(100_000), Count(100_000, 100)] {
        let (outcomes, _) = play("", &[(0, count(15_000)), (100, liar)]).await;
        assert!(outcomes[0].0 == 200 && outcomes[1].0 != 200, "{liar:?}: {outcomes:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn overload_keeps_the_thread_on_jobs_that_finish_and_refuses_the_rest_at_once() {
    // Predictions are right, three times too low or too high, or missing.
    for request in [count(200), Count(200, 70), Count(200, 600), Blind(200)] {
        for (timeout, gap) in [(2, 100), (2, 20), (30, 100), (30, 20)] {
            let requests = Vec::from_iter((0..60_000 / gap).map(|index| (index * gap, request)));
            let (outcomes, _) = play(&format!("--timeout {timeout}s"), &requests).await;
            let answered = outcomes.iter().filter(|(status, _)| *status == 200).count();
            let prompt =
                outcomes.iter().filter(|&&(status, millis)| status == 503 && millis < 1_000);
            let (prompt, refused) = (prompt.count(), outcomes.len() - answered);
            // A blind job has had its first slices before it can be refused.
            let least = if request == Blind(200) { 200 } else { 290 };
            assert!(
                answered >= least && prompt >= refused * 9 / 10,
                "{request:?} {timeout} {gap}: {answered} {prompt} {refused}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_hopeless_job_is_refused_early_and_a_misjudged_one_is_not() {
    for (request, expected) in [
        (count(300_000), 504),
        (Count(300_000, 40_000), 504),
        (count(29_000), 200),
        (Count(15_000, 15_000_000), 200),
        (Blind(29_000), 200),
    ] {
        let (status, millis) = play("", &[(0, request)]).await.0[0];
        assert!(status == expected && (status == 200 || millis < 1_100), "{status} {millis}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_full_queue_refuses_long_jobs_but_not_quick_ones() {
    let requests =
        [(0, Blind(1_000)), (10, count(1_000)), (20, count(100)), (30, Blind(4)), (40, count(4))];
    let (outcomes, _) = play("--max-jobs 2", &requests).await;
    assert_eq!(Vec::from_iter(outcomes.iter().map(|outcome| outcome.0)), [200, 200, 503, 200, 200]);
    assert!(outcomes[2..].iter().all(|&(_, millis)| millis <= 5));
}

#[tokio::test(start_paused = true)]
async fn quick_jobs_go_before_streams_and_streams_before_long_jobs_but_none_starves() {
    let (outcomes, _) = play("", &[(0, count(100)), (0, Stream(2_000)), (50, Blind(3))]).await;
    assert_eq!([outcomes[0], outcomes[1]], [(200, 800), (200, 2_103)]);
    assert!(outcomes[2].1 <= 4);

    let flood = (0..10_000).map(|at| (at, Blind(4)));
    let requests = Vec::from_iter([(0, Stream(100)), (0, count(100))].into_iter().chain(flood));
    let (outcomes, _) = play("--timeout 2s --max-jobs 8", &requests).await;
    assert!(outcomes[..2].iter().all(|&(status, millis)| status == 200 && millis <= 800));
    assert!(outcomes.iter().filter(|outcome| outcome.0 == 200).count() > 2_300);
}
