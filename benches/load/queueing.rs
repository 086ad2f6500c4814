//! Long requests that overlap: at full rate, past capacity, and against the deadline.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::process::Service;
use crate::scenarios::report;
use crate::support::{published, quantile, timed};

/// Different long requests whose answers are known. Blocking a square takes away the solutions
/// that the empty board's hints give for it.
pub struct Requests(HashMap<usize, Value>);

impl Requests {
    pub fn new() -> Self {
        let service = Service::start("");
        let hints = |n| service.time(&format!("/hints/{n}"), None, "squares").0.parse();
        Self((15..=18).map(|n| (n, hints(n).expect("JSON"))).collect())
    }

    /// The path of a request, and what its answer must contain.
    pub fn get(&self, route: &str, n: usize, index: usize) -> (String, String) {
        let square = index * 101 % (n * n);
        let (row, column) = (square / n, square % n);
        let lost = self.0[&n]["squares"][row][column].as_u64().expect("a count");
        (
            format!("/{route}/{n}?blocked={row}:{column}"),
            format!("\"count\":{}", published(n) - lost),
        )
    }
}

/// The seconds in which this many clients get through the requests between them.
fn seconds_for(
    clients: usize,
    count: usize,
    request: impl Fn(usize) -> (String, String) + Sync,
) -> f64 {
    let (service, next) = (Service::start("--cache-size 0"), AtomicUsize::new(0));
    let client = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for (path, expected) in indexes.take_while(|&index| index < count).map(&request) {
            service.time(&path, None, &expected);
        }
    };
    timed(|| scope(|scope| (0..clients).for_each(|_| drop(scope.spawn(client))))).1
}

pub fn many_clients() {
    const CLIENTS: [usize; 4] = [1, 2, 8, 32];
    let requests = Requests::new();
    let round = || {
        CLIENTS.map(|clients| seconds_for(clients, 32, |index| requests.get("count", 18, index)))
    };
    let rounds = [round(), round()];
    let best = |which: usize| rounds[0][which].min(rounds[1][which]);
    for (which, clients) in CLIENTS.into_iter().enumerate() {
        println!(
            "  32 counts from {clients} clients: {:.2} s, {:.2}×",
            best(which),
            best(which) / best(0)
        );
    }
}

struct Outcome {
    status: u16,
    millis: f64,
    /// When it came, in seconds since the first request.
    at: f64,
}

/// Sends requests at random times, whether or not the earlier ones have been answered.
fn at_rate(
    service: &Service,
    rate: f64,
    seconds: f64,
    request: impl Fn(usize) -> (String, String) + Sync,
) -> Vec<Outcome> {
    let (start, mut random) = (Instant::now(), fastrand::Rng::with_seed(1));
    let ask = &|index| {
        let (path, expected) = request(index);
        let (response, taken) = timed(|| service.fetch(&path, None));
        let (status, body) = response.expect("a response");
        assert!(status != 200 || String::from_utf8_lossy(&body).contains(&expected), "{path}");
        Outcome { status, millis: taken * 1000.0, at: start.elapsed().as_secs_f64() }
    };
    let arrivals =
        std::iter::successors(Some(0.0), |at| Some(at - (1.0 - random.f64()).ln() / rate));
    scope(|scope| {
        let arrive = |(index, at)| {
            sleep(Duration::from_secs_f64(at).saturating_sub(start.elapsed()));
            scope.spawn(move || ask(index))
        };
        let requests =
            Vec::from_iter(arrivals.take_while(|&at| at < seconds).enumerate().map(arrive));
        Vec::from_iter(requests.into_iter().map(|one| one.join().expect("a right answer")))
    })
}

pub fn equal_overload() {
    let requests = Requests::new();
    overload(12, |index| requests.get("hints", 18, index));
}

pub fn mixed_overload() {
    let requests = Requests::new();
    overload(48, |index| requests.get("count", 15 + index % 4, index / 4));
}

/// Capacity is the rate at which one client gets its first `sample` requests answered.
fn overload(sample: usize, request: impl Fn(usize) -> (String, String) + Sync) {
    for (timeout, seconds, times) in
        [(2, 20.0, 2.0), (2, 20.0, 10.0), (30, 40.0, 2.0), (30, 40.0, 10.0)]
    {
        let capacity = sample as f64 / seconds_for(1, sample, &request);
        let service = &Service::start(&format!("--cache-size 0 --timeout {timeout}s"));
        let cheap = |seed| (format!("/puzzle/9?seed={seed}"), "\"solution\":".to_owned());
        let (costly, cheap) = scope(|scope| {
            let cheap = scope.spawn(|| at_rate(service, 50.0, seconds, cheap));
            (at_rate(service, times * capacity, seconds, &request), cheap.join().expect("answers"))
        });
        let count = |test: &dyn Fn(&Outcome) -> bool| costly.iter().filter(|one| test(one)).count();
        // Two requests that shared a computation count once.
        let shared = service.metric("jobs_shared_total") as usize;
        let answered = count(&|one| one.status == 200 && one.at <= seconds).saturating_sub(shared);
        println!(
            "  {times}× {capacity:.1} a second, timeout {timeout} s: 200s at {:.0}% of capacity; \
            {} of {} refusals are 503s within a second, and {} are 504s",
            100.0 * answered as f64 / seconds / capacity,
            count(&|one| one.status == 503 && one.millis <= 1000.0),
            count(&|one| one.status != 200),
            count(&|one| one.status == 504),
        );
        let refused = cheap.iter().filter(|one| one.status != 200).count();
        let millis = Vec::from_iter(cheap.iter().map(|one| one.millis));
        report(&format!("  cheap requests, {refused} refused"), &millis);
    }
}

pub fn short_behind_long() {
    let (requests, service) =
        (Requests::new(), Service::start("--max-n 21 --cache-size 0 --timeout 1m"));
    let short = |index| {
        sleep(Duration::from_secs(1));
        let (path, expected) = requests.get("count", 18, index);
        service.time(&path, None, &expected).1
    };
    let alone = quantile(&Vec::from_iter((0..10).map(short)), 0.5);
    scope(|scope| {
        let long = scope.spawn(|| service.time("/count/21", None, &published(21).to_string()).1);
        report(
            &format!("a count of {alone:.0} ms behind /count/21"),
            &Vec::from_iter((0..10).map(short)),
        );
        println!("  /count/21: {:.1} s", long.join().expect("a right answer") / 1000.0);
    });
}

/// Each request is timed, and then sent with a timeout of twice and of a tenth of that time.
pub fn deadlines() {
    let ask = |path: &str, timeout: f64| {
        let service = Service::start(&format!("--max-n 24 --max-classic-n 14 --timeout {timeout}"));
        timed(|| service.fetch(path, None).expect("a response"))
    };
    for path in [
        "/count/20",
        "/hints/19?blocked=3:4",
        "/count/22?queens=3:4,9:1,15:12",
        "/count/13?algorithm=mask",
        "/solutions/19?sample=10&seed=1",
        "/solutions/19?offset=2000000000&limit=1",
        "/puzzles/18?limit=4000&seed=1",
        "/repair/1000?runs=500&seed=1",
    ] {
        let (answer, seconds) = ask(path, 600.0);
        assert!(answer.0 == 200 && ask(path, 2.0 * seconds).0 == answer, "{path}");
        let ((status, _), refused) = ask(path, seconds / 10.0);
        let share = 100.0 * refused / (seconds / 10.0);
        println!(
            "  {path}, {seconds:.1} s: 200 in twice that; {status} after {share:.0}% of a tenth"
        );
    }
    for path in [
        "/repair/1000?runs=100000",
        "/count/23",
        "/hints/22",
        "/solutions/22?offset=1000000000000&limit=1",
    ] {
        let ((status, _), seconds) = ask(path, 30.0);
        println!("  {path}, with 30 s: {status} after {seconds:.1} s");
    }
}
