//! Replays a count on more cores than the machine has.
//!
//! ```sh
//! cargo bench --bench cores
//! ```
//!
//! One thread runs all the count's workers, and keeps a clock for each. It always runs the worker
//! whose clock is furthest behind, so the workers take the pieces that they would take with a core
//! each. The count would then last as long as the latest clock. Real cores would also compete for
//! memory, but they would not evict each other's tables from their caches, as these workers do.

#[expect(dead_code, reason = "the binary and the quantiles are for the other benchmarks")]
mod support;

use std::task::{Context, Poll, Waker};
use std::time::Instant;

use support::published;

/// How many turns a worker gets, roughly. More would keep better order, but miss the cache more.
const TURNS: f64 = 20.0;

fn main() {
    for n in [20, 21] {
        let alone = clocks(n, 1, f64::INFINITY)[0];
        println!("n = {n} on 1 core: {alone:.2} s");
        for cores in [16, 64, 192] {
            let clocks = clocks(n, cores, alone / cores as f64 / TURNS);
            let latest = clocks.iter().copied().fold(0.0, f64::max);
            println!(
                "n = {n} on {cores} cores: {latest:.3} s, {:.1} times as fast, for {:.2} times the work",
                alone / latest,
                clocks.iter().sum::<f64>() / alone
            );
        }
    }
}

/// The seconds that each worker runs for.
fn clocks(n: usize, cores: usize, turn: f64) -> Vec<f64> {
    let workers = nqueens::count_workers(n, cores).into_iter();
    let mut running = Vec::from_iter(workers.map(|worker| (0.0_f64, Box::pin(worker))));
    let (mut ended, mut count) = (Vec::new(), 0);
    while let Some(next) = (0..running.len()).min_by(|&a, &b| running[a].0.total_cmp(&running[b].0))
    {
        let (clock, worker) = &mut running[next];
        let start = Instant::now();
        let outcome = loop {
            let outcome = worker.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            if outcome.is_ready() || start.elapsed().as_secs_f64() >= turn {
                break outcome;
            }
        };
        *clock += start.elapsed().as_secs_f64();
        if let Poll::Ready(sum) = outcome {
            count += sum;
            ended.push(running.swap_remove(next).0);
        }
    }
    assert_eq!(count, published(n).into());
    ended
}
