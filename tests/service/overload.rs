//! Heavy requests: fairness, admission, deadlines, sharing and cancellation.

use std::io::Read;

use crate::support::{Service, eventually};

/// Work of every kind that would take hours.
const ENDLESS: [&str; 8] = [
    "/count/24",
    "/count/32",
    "/count/30?unique=true",
    "/count/26?queens=0:0",
    "/count/24?algorithm=scan",
    "/hints/24",
    "/solutions/24?offset=100000000000000&limit=1",
    "/trace/24?offset=100000000000000",
];
const NO_CAPS: &str = "--max-n 32 --max-classic-n 32 --max-list-n 32 --threads 1";

#[test]
fn small_requests_pass_heavy_ones_and_all_work_stops_when_clients_leave() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 1h"));
    let clients = ENDLESS.map(|path| service.begin(path));
    service.await_jobs(8);
    assert_eq!(service.json("/count/9")["count"], 352);
    assert_eq!(service.json("/solutions/10")["count"], 724);
    drop(clients);
    service.await_jobs(0);
    eventually(|| service.metric("jobs_cancelled_total") == 8);
}

#[test]
fn every_kind_of_work_ends_at_the_deadline() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 200ms"));
    for path in ENDLESS {
        let problem = service.get(path).problem(504, "timed_out");
        assert!(problem["detail"].as_str().unwrap().contains("--timeout"));
    }
    service.await_jobs(0);
    assert_eq!(service.metric("jobs_timed_out_total"), 8);
}

/// hyper does not notice that a client has left while it holds a pipelined request.
#[test]
fn the_deadline_also_ends_work_for_a_client_that_pipelined_and_left() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 1s"));
    let client = service.send(&"GET /count/24 HTTP/1.1\r\nHost: test\r\n\r\n".repeat(2));
    eventually(|| service.metric("jobs_started_total") > 0);
    drop(client);
    service.await_jobs(0);
}

#[test]
fn a_full_service_sheds_new_work_but_answers_from_the_cache() {
    let service = Service::start(&format!("{NO_CAPS} --max-jobs 2 --timeout 1h"));
    service.json("/count/8");
    service.json("/solutions/12");
    let [first, _second] = [ENDLESS[0], ENDLESS[5]].map(|path| service.begin(path));
    service.await_jobs(2);

    for path in ["/count/9", "/solutions/12", "/puzzle/8"] {
        let shed = service.get(path);
        shed.problem(503, "overloaded");
        assert_eq!(shed.header("retry-after"), Some("1"));
    }
    assert_eq!(service.json("/count/8")["count"], 92);
    assert_eq!((service.get("/healthz").status, service.metric("jobs_shed_total")), (200, 3));
    drop(first);
    eventually(|| service.get("/count/9").status == 200);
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
fn streams_that_share_a_beginning_are_still_admitted_one_by_one() {
    let service = Service::start("--max-jobs 1 --threads 1 --max-n 22 --max-list-n 22");
    let mut streams: Vec<_> = (0..20).map(|_| service.begin("/solutions/22")).collect();
    let shed = streams.iter_mut().any(|stream| {
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        status.ends_with(b"503")
    });
    assert!(shed);
}

#[test]
fn a_failure_in_mid_stream_resets_the_connection() {
    let service = Service::start(&format!("{NO_CAPS} --timeout 1s"));
    for request in ["HTTP/1.1\r\nHost: test", "HTTP/1.0", "HTTP/1.0\r\nAccept-Encoding: gzip"] {
        let mut stream = service.send(&format!("GET /solutions/17 {request}\r\n\r\n"));
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert!(status.ends_with(b" 200"));
        let ending = std::io::copy(&mut stream, &mut std::io::sink());
        assert_eq!(ending.unwrap_err().kind(), std::io::ErrorKind::ConnectionReset);
    }
}
