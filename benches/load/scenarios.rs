//! Short scenarios, each on a fresh service.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::process::Service;
use crate::support::{published, quantile};

fn count_of(n: usize) -> String {
    format!("\"count\":{}}}", published(n))
}

pub fn report(what: &str, millis: &[f64]) {
    let [median, p99, slowest] = [0.5, 0.99, 1.0].map(|fraction| quantile(millis, fraction));
    println!(
        "  {what}: median {median:.1} ms, p99 {p99:.1} ms, slowest {slowest:.1} ms, of {}",
        millis.len()
    );
}

pub fn cold_requests() {
    let service = Service::start("");
    let show = |path: &str, expected| {
        let (body, millis) = service.time(path, None, expected);
        println!("  {path}: {millis:.1} ms");
        body
    };
    show("/hints/12", "\"count\":14200,");
    let page: serde_json::Value =
        show("/solutions/18?limit=10", "\"count\":10,").parse().expect("JSON");
    show(page["next"].as_str().expect("a next page"), "\"count\":10,");
    show("/solutions/16?offset=14072510&limit=10", "\"count\":10,");
    show("/solutions/16?offset=9123457&limit=10", "\"count\":10,");
    let mut random = fastrand::Rng::with_seed(16);
    let mut other_offset =
        |_| format!("/solutions/16?offset={}&limit=10", random.u64(..published(16) - 10));
    let millis = (0..200).map(|index| service.time(&other_offset(index), None, "\"count\":10,").1);
    report("other offsets after that", &millis.collect::<Vec<_>>());

    show("/puzzles/18?seed=1&offset=3100&limit=1", "\"count\":1}");
    show("/puzzles/18?seed=1&offset=3101&limit=1", "\"count\":1}");

    for (n, query) in [100_000, 1_000_000].into_iter().flat_map(|n| [(n, ""), (n, "?seed=7")]) {
        let service = Service::start("");
        let idle = service.memory("VmHWM");
        let (solved, solving) =
            service.time(&format!("/solve/{n}{query}"), None, "\"solvable\":true");
        let grown = service.memory("VmHWM") - idle;
        let (_, checking) =
            service.time(&format!("/check/{n}"), Some(solved.as_bytes()), "\"solved\":true");
        println!(
            "  /solve/{n}{query}: {solving:.0} ms and {grown:.1} MB more; /check of it {checking:.0} ms"
        );
    }
}

/// What else rests on the join, on one thread, in turns with the count.
pub fn beside_a_count() {
    let service = Service::start("--threads 1 --cache-size 0");
    // OEIS A002562 gives 83,263,591 unique solutions.
    let requests = [
        ("/count/18", count_of(18)),
        ("/hints/18", count_of(18).replace('}', ",")),
        // A count without subtraction agrees.
        ("/count/18?blocked=5:7", "\"count\":632959992}".to_owned()),
        ("/hints/18?blocked=5:7", "\"count\":632959992,".to_owned()),
        ("/solutions/18?sample=1000", "\"count\":1000,".to_owned()),
        ("/solutions/18?unique=true&offset=83263581&limit=20", "\"count\":10,".to_owned()),
        ("/solutions/18?unique=true&offset=41000000&limit=1", "\"count\":1,".to_owned()),
        ("/solutions/18?offset=300000000&limit=10", "\"count\":10,".to_owned()),
    ];
    let round =
        |_| requests.each_ref().map(|(path, expected)| service.time(path, None, expected).1);
    let rounds = Vec::from_iter((0..5).map(round));
    let median = |index: usize| quantile(&Vec::from_iter(rounds.iter().map(|all| all[index])), 0.5);
    for (index, (path, _)) in requests.iter().enumerate() {
        println!("  {path}: {:.0} ms", median(index));
    }
}

pub fn small_beside_heavy() {
    let service = Service::start("--max-n 27 --cache-size 0 --timeout 365d");
    let heavy: Vec<_> = (20..28).map(|n| service.begin(&format!("/count/{n}"))).collect();
    sleep(Duration::from_millis(500));
    for (path, expected) in [("/count/9", count_of(9)), ("/healthz", "ok".to_owned())] {
        let paced = |_| {
            sleep(Duration::from_millis(5));
            service.time(path, None, &expected).1
        };
        report(&format!("{path} beside 8 heavy counts"), &(0..500).map(paced).collect::<Vec<_>>());
    }
    drop(heavy);
    let (left, window) = (Instant::now(), Duration::from_millis(20));
    let is_idle = |_| {
        let before = service.cpu();
        sleep(window);
        service.cpu() - before < 0.05 * window.as_secs_f64()
    };
    assert!((0..500).any(is_idle), "the service never went idle");
    println!(
        "  idle within {:.0} ms of the clients leaving",
        (left.elapsed() - window).as_secs_f64() * 1000.0
    );
}

pub fn identical_requests() {
    let cpu_for = |clients: usize| {
        let service = Service::start("--cache-size 0");
        scope(|scope| {
            for _ in 0..clients {
                scope.spawn(|| service.time("/count/18", None, &count_of(18)));
            }
        });
        service.cpu()
    };
    let rounds: Vec<[f64; 2]> = (0..3).map(|_| [1, 50].map(cpu_for)).collect();
    let [one, fifty] =
        [0, 1].map(|which| rounds.iter().map(|round| round[which]).fold(f64::MAX, f64::min));
    println!(
        "  /count/18 costs {one:.2} CPU s for one client and {fifty:.2} for 50: {:.2}×",
        fifty / one
    );
}

pub fn memory_by_size() {
    for n in [16, 18, 20, 22, 24, 27, 32] {
        let service = Service::start("--max-n 32 --threads 1");
        let (idle, _client) = (service.memory("VmHWM"), service.begin(&format!("/count/{n}")));
        sleep(Duration::from_secs(if n <= 18 { 1 } else { 5 }));
        println!(
            "  one thread counting n = {n}: {:.1} MB in its first seconds",
            service.memory("VmHWM") - idle
        );
    }
    let service = Service::start("");
    let (idle, (_, millis)) =
        (service.memory("VmHWM"), service.time("/solutions/14", None, "\"count\":365596,"));
    println!(
        "  idle {idle:.1} MB; peak {:.1} MB after /solutions/14 ({millis:.0} ms)",
        service.memory("VmHWM")
    );
}
