//! Five minutes of mixed requests from ten times as many clients as the service admits. Every
//! answer is compared with what an idle service gave to the same request.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use crate::process::Service;

const MAX_JOBS: usize = 16;
const LENGTH: Duration = Duration::from_secs(300);
const SAMPLES: u32 = 10;

/// More requests than the cache can hold, from trivial to beyond the timeout.
fn requests() -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(4);
    let request = |index: usize| {
        let (row, column, any) = (random.usize(..12), random.usize(..12), random.usize(..70_000));
        match index % 8 {
            0 => format!("/count/{}?queens={row}:{column}", random.usize(12..=17)),
            1 => format!("/solutions/13?offset={any}&limit=500"),
            2 => format!("/solutions/12?blocked={row}:{column}"),
            3 => format!("/hints/14?queens={row}:{column}"),
            4 => format!("/solve/{}?seed={any}", 4 + 3 * any),
            5 => format!("/puzzle/18?seed={any}"),
            6 => format!("/trace/10?offset={any}&limit=2000"),
            _ => format!("/count/18?blocked={row}:{column}&queens={}:{}", 12 + any % 6, any % 18),
        }
    };
    (0..400).map(request).collect()
}

pub fn run() {
    let idle = Service::start("");
    let digest = |path: String| (xxh3_64(idle.time(&path, None, "\"n\":").0.as_bytes()), path);
    let expected: Vec<(u64, String)> = requests().into_iter().map(digest).collect();

    let service = Service::start(&format!("--max-jobs {MAX_JOBS} --timeout 3s --cache-size 1MiB"));
    let (start, outcomes) = (Instant::now(), Mutex::new(BTreeMap::<&str, u64>::new()));
    let client = |seed: u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        while start.elapsed() < LENGTH {
            let (digest, path) = &expected[random.usize(..expected.len())];
            let outcome = match service.fetch(path, None) {
                Ok((200, body)) if xxh3_64(&body) == *digest => "right",
                Ok((503, _)) => "503",
                Ok((504, _)) => "504",
                Ok(_) => "WRONG",
                Err(_) => "BROKEN OFF",
            };
            *outcomes.lock().expect("no client panics").entry(outcome).or_default() += 1;
            sleep(Duration::from_millis(if outcome == "503" { 50 } else { 0 }));
        }
    };
    let memory: Vec<String> = scope(|scope| {
        for seed in 0..10 * MAX_JOBS as u64 {
            scope.spawn(move || client(seed));
        }
        let sample = |_| {
            sleep(LENGTH / SAMPLES);
            format!("{:.0}", service.memory("VmRSS"))
        };
        (0..SAMPLES).map(sample).collect()
    });
    let outcomes = outcomes.into_inner().expect("no client panics");
    println!(
        "  {outcomes:?}\n  MB over time: {}; peak {:.0}",
        memory.join(" "),
        service.memory("VmHWM")
    );
    assert!(outcomes.keys().all(|outcome| ["right", "503", "504"].contains(outcome)));
}
