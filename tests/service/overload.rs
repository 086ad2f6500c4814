//! Heavy requests: fairness, admission, deadlines, sharing and cancellation.

use std::io::Write;

use crate::support::{Service, eventually, status_of};

/// Work of every kind that takes minutes or more.
const ENDLESS: [&str; 10] = [
    "/count/24",
    "/count/32",
    "/count/30?unique=true",
    "/count/26?queens=0:0",
    "/count/24?algorithm=scan",
    "/hints/24",
    "/solutions/24?offset=100000000000000&limit=1",
    "/trace/24?offset=100000000000000",
    "/puzzles/32?limit=20000&seed=1",
    "/repair/1000?algorithm=hill-climbing&runs=100000&seed=1",
];
const NO_CAPS: &str = "--max-n 32 --max-classic-n 32 --max-list-n 32 --threads 1";

#[test]
fn small_requests_pass_heavy_ones_and_all_work_stops_when_clients_leave() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 365d"));
    for (path, cancelled) in ENDLESS.into_iter().zip(1..) {
        let client = service.begin(path);
        service.await_jobs(1);
        assert_eq!(service.json(&format!("/solve/9?seed={cancelled}"))["solvable"], true);
        assert_eq!(service.json(&format!("/solutions/10?limit={cancelled}"))["count"], cancelled);
        drop(client);
        service.await_jobs(0);
        eventually(|| service.metric("jobs_cancelled_total") == cancelled);
    }
}

#[test]
fn every_kind_of_work_ends_at_the_deadline() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 200ms"));
    for path in ENDLESS {
        let problem = service.get(path).problem(504, "timed_out");
        let detail = problem["detail"].as_str().unwrap();
        assert!(
            detail.contains("--timeout") && detail.contains("offset") == path.contains("offset")
        );
    }
    service.await_jobs(0);
    assert_eq!(service.metric("jobs_timed_out_total"), 10);
}

#[test]
fn work_that_is_far_beyond_the_deadline_does_not_wait_for_it() {
    // The test's client gives up after a minute.
    let service = Service::start(&format!("{NO_CAPS} --timeout 65s"));
    for path in ["/count/24", ENDLESS[6], ENDLESS[9]] {
        service.get(path).problem(504, "timed_out");
    }
}

#[test]
fn a_job_that_would_be_late_is_refused_with_the_backlog_and_a_short_one_overtakes() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 1h"));
    let _long = service.admitted_count(24);
    assert_eq!(service.json("/count/16")["count"], 14_772_512);
    let refused = service.get("/hints/24");
    refused.problem(503, "overloaded");
    let seconds: u64 = refused.header("retry-after").unwrap().parse().unwrap();
    assert!((1_000..=3_600).contains(&seconds), "{seconds}");
}

#[test]
fn work_stops_whatever_followed_the_request() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 1h"));
    let request = "GET /hints/24 HTTP/1.1\r\nHost: test\r\n\r\n";
    for (at_once, later) in [("\r\n", ""), (request, ""), ("", "\r\n"), ("GET", " /")] {
        let mut client = service.send(&format!("{request}{at_once}"));
        service.await_jobs(1);
        client.write_all(later.as_bytes()).unwrap();
        drop(client);
        service.await_jobs(0);
    }
}

#[test]
fn a_full_service_sheds_long_work_but_answers_what_is_cached_or_cheap() {
    let service = Service::start(&format!("{NO_CAPS} --max-jobs 2 --timeout 365d"));
    service.json("/count/16");
    let [first, _second] = [23, 24].map(|n| service.admitted_count(n));
    let mut seeds = (0..).map(|seed| service.get(&format!("/solutions/16?sample=1&seed={seed}")));
    eventually(|| seeds.next().unwrap().status == 503);

    let shed_before = service.metric("jobs_shed_total");
    for (path, accept) in
        [("/count/25", "text/event-stream"), (ENDLESS[6], "*/*"), (ENDLESS[7], "*/*")]
    {
        service.get_with(path, &[("accept", accept)]).problem(503, "overloaded");
    }
    assert_eq!(service.metric("jobs_shed_total"), shed_before + 3);
    assert_eq!(service.json("/count/16")["count"], 14_772_512);
    assert_eq!(service.get("/solve/8?seed=1").status, 200);
    assert_eq!(service.post("/check/8", " ".repeat(70_000) + "{}").status, 200);
    drop(first);
    eventually(|| seeds.next().unwrap().status == 200);
}

#[test]
fn a_burst_of_cheap_requests_is_not_refused() {
    let service = Service::start("--max-jobs 4");
    let mut burst = Vec::from_iter((0..300).map(|_| service.send("")));
    for (seed, client) in burst.iter_mut().enumerate() {
        client.write_all(format!("GET /solve/8?seed={seed} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
    }
    assert!(burst.iter_mut().all(|client| status_of(client) == 200));
}

#[test]
fn identical_requests_share_one_job_until_the_last_leaves() {
    let service = Service::start(&format!("{NO_CAPS} --max-jobs 1 --timeout 1h --cache-size 0"));
    let first = service.begin("/count/24");
    service.await_jobs(1);
    let others: Vec<_> = (0..49).map(|_| service.begin("/count/24?unique=false")).collect();
    eventually(|| service.metric("jobs_shared_total") == 49);
    drop(first);
    eventually(|| service.metric("jobs_cancelled_total") == 1);
    service.await_jobs(1);
    drop(others);
    service.await_jobs(0);
    assert_eq!(service.metric("jobs_started_total"), 1);
}

#[test]
fn no_more_streams_compute_than_max_jobs_and_all_get_their_turn() {
    let service = Service::start("--max-jobs 2 --threads 1");
    let whole = service.get("/solutions/13").body;
    std::thread::scope(|scope| {
        let read = || {
            let mut tries = std::iter::repeat_with(|| service.get("/solutions/13"));
            tries.find(|response| response.status != 503).unwrap().body == whole
        };
        let readers = [(); 5].map(|()| scope.spawn(read));
        while !readers.iter().all(|reader| reader.is_finished()) {
            let metrics = service.get("/metrics").text();
            let jobs = metrics
                .lines()
                .filter(|line| line.starts_with("nqueens_jobs_") && !line.contains("_total"));
            assert!(
                jobs.map(|line| line.rsplit(' ').next().unwrap().parse::<u32>().unwrap())
                    .sum::<u32>()
                    <= 2
            );
        }
        assert!(readers.into_iter().all(|reader| reader.join().unwrap()));
    });
}

#[test]
fn a_failure_in_mid_stream_resets_the_connection() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 1s"));
    for request in ["HTTP/1.1\r\nHost: test", "HTTP/1.0", "HTTP/1.0\r\nAccept-Encoding: gzip"] {
        let mut stream = service.send(&format!("GET /solutions/17 {request}\r\n\r\n"));
        assert_eq!(status_of(&mut stream), 200);
        let ending = std::io::copy(&mut stream, &mut std::io::sink());
        assert_eq!(ending.unwrap_err().kind(), std::io::ErrorKind::ConnectionReset);
    }
}
