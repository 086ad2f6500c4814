//! Clients that read slowly, stop reading, or stop sending, and the memory that they hold.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::support::{Service, eventually, rest_of, status_of};

#[test]
fn stalled_readers_hold_no_job_and_are_evicted() {
    let service = Service::start("--timeout 3s --max-jobs 1 --threads 1");
    let stalled = [(); 3].map(|()| {
        let mut stream = service.begin("/solutions/14");
        assert_eq!(status_of(&mut stream), 200);
        service.await_jobs(0);
        stream
    });
    assert_eq!(service.json("/solutions/11")["count"], 2680);
    eventually(|| service.log().matches("the client stopped reading").count() == 3);
    let [first, ..] = stalled;
    assert_eq!(rest_of(first).unwrap_err().kind(), ErrorKind::ConnectionReset);
}

#[test]
fn a_slow_but_moving_reader_outlasts_the_timeout() {
    let service = Service::start("--timeout 2s");
    let (mut stream, mut chunk) = (service.begin("/solutions/13"), vec![0; 400_000]);
    for _ in 0..30 {
        stream.read_exact(&mut chunk).unwrap();
        std::thread::sleep(Duration::from_millis(100));
    }
    assert!(rest_of(stream).unwrap().contains(r#""count":73712,"next":null}"#));
}

#[test]
fn a_stream_that_parks_goes_on_with_the_same_bytes() {
    let service = Service::start("--max-limit 1000000");
    for (path, coding) in [
        ("/solutions/13?offset=5000", "gzip"),
        ("/solutions/13?blocked=a1&format=text", "identity"),
        ("/trace/10?limit=300000&offset=7", "identity"),
    ] {
        let mut stream =
            service.send(&format!("GET {path} HTTP/1.0\r\nAccept-Encoding: {coding}\r\n\r\n"));
        let (mut received, mut stops) = (Vec::new(), 0);
        while stops < 4 && (&mut stream).take(150_000).read_to_end(&mut received).unwrap() > 0 {
            service.await_jobs(0);
            stops += 1;
        }
        stream.read_to_end(&mut received).unwrap();
        let start = received.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        let mut body = received.split_off(start);
        if coding == "gzip" {
            let packed = std::mem::take(&mut body);
            flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut body).unwrap();
        }
        assert!(stops == 4 && body == service.get(path).body, "{path}");
    }
}

fn stalled_on_huge_boards(service: &Service, count: usize) -> Vec<TcpStream> {
    let stall = |n: usize| {
        let mut stream = service.begin(&format!("/solve/{n}"));
        assert_eq!(status_of(&mut stream), 200);
        stream
    };
    (400_000 - count..400_000).map(stall).collect()
}

#[test]
fn waiting_for_memory_keeps_nobody_out() {
    let service = Service::start("--max-memory 192MiB --timeout 1h");
    let _stalled = stalled_on_huge_boards(&service, 16);
    let _waiting =
        Vec::from_iter((0..40).map(|n| service.begin(&format!("/solve/{}", 390_000 + n))));
    for n in 1..=11 {
        assert_eq!(service.get(&format!("/count/{n}")).status, 200);
        assert_eq!(service.get(&format!("/solutions/{n}")).status, 200);
        assert!(service.metric("held_bytes") <= 63_000_000);
    }
}

#[test]
fn the_longest_stalled_reader_is_shed_when_its_memory_is_needed() {
    let service = Service::start("--max-memory 176MiB --cache-size 0 --timeout 1h");
    let mut stalled = stalled_on_huge_boards(&service, 17);
    assert!((1..=3).contains(&service.metric("clients_shed_total")));
    assert!(rest_of(stalled.pop().unwrap()).unwrap().ends_with(r#""board":null}"#));
    assert_eq!(rest_of(stalled.remove(0)).unwrap_err().kind(), ErrorKind::ConnectionReset);
    drop(stalled);
    eventually(|| service.metric("held_bytes") == 0);
}

#[test]
fn the_largest_request_leaves_room_for_smaller_ones() {
    let service = Service::start("--max-n 32 --timeout 1h --threads 2");
    let _long = service.begin("/puzzles/32?limit=100000");
    service.await_jobs(1);
    assert_eq!(service.get("/solve/1000000").status, 200);
    assert_eq!(service.metric("clients_shed_total"), 0);
}

#[cfg(unix)]
#[test]
fn readers_of_one_huge_board_share_its_memory() {
    let service = Service::start("--timeout 1h");
    // So that all have asked before the search ends.
    service.signal("STOP");
    let mut readers = [(); 16].map(|()| service.begin("/solve/1000000?seed=1"));
    service.signal("CONT");
    assert!(readers.iter_mut().all(|reader| status_of(reader) == 200));
    assert_eq!(service.metric("jobs_shared_total"), 15);
    eventually(|| (6_000_000..8_000_000).contains(&service.metric("held_bytes")));
}

#[test]
fn a_stalled_upload_is_shed_when_its_memory_is_needed() {
    let service = Service::start("--timeout 1h --threads 2");
    let mut stalled = [(); 4].map(|()| {
        let mut stream =
            service.send("POST /check/8 HTTP/1.1\r\nHost: test\r\nContent-Length: 8000000\r\n\r\n");
        stream.write_all(&vec![b' '; 100_000]).unwrap();
        stream
    });
    eventually(|| service.metric("held_bytes") == 32_000_000);
    assert_eq!(service.post("/check/8", " ".repeat(8_000_000) + "{}").status, 200);
    assert_eq!(service.metric("clients_shed_total"), 1);
    let _others = stalled.each_ref().map(|stream| stream.shutdown(std::net::Shutdown::Write));
    assert!(stalled.iter_mut().any(|stream| status_of(stream) == 408));
}

fn full_of_queens(n: usize) -> String {
    format!("{}\n", "Q".repeat(n)).repeat(n)
}

#[test]
fn a_request_never_waits_for_its_own_memory() {
    let echoed = Service::start("").post("/check/1500?echo=true", full_of_queens(1_500));
    assert!(echoed.status == 200 && echoed.body.ends_with(br#"[1499,1499]],"blocked":[]}"#));

    let service = Service::start("--max-memory 64MiB");
    let refused = service.post("/check/600?echo=true", full_of_queens(600));
    assert!(refused.problem(422, "limit_exceeded")["detail"].to_string().contains("--max-memory"));
    assert_eq!(service.post("/check/600", full_of_queens(600)).status, 200);
}

#[test]
fn every_cap_can_be_met_with_the_memory_that_the_service_has() {
    for mib in [64, 256] {
        let service = Service::start(&format!("--max-memory {mib}MiB --threads 16 --max-n 8"));
        let limits = service.json("/limits");
        let [n, body, limit] = ["max_solve_n", "max_body", "max_limit"]
            .map(|cap| limits[cap].as_u64().unwrap() as usize);
        let solved = service.get(&format!("/solve/{n}?queens=0:0")).body;
        assert_eq!(service.post(&format!("/check/{n}"), solved).json()["solved"], true);
        let side = body.isqrt() - 1;
        assert_eq!(service.post(&format!("/check/{side}"), full_of_queens(side)).status, 200);
        let answer = r#"{"answer":"[1,3,0,2]"}"#;
        assert_eq!(service.post("/grade/4", " ".repeat(body - answer.len()) + answer).status, 200);
        assert_eq!(service.get(&format!("/repair/8?limit={limit}")).status, 200);
        service
            .get(&format!("/puzzles/8?limit={limit}&offset={limit}&givens=7"))
            .problem(422, "too_few");

        let refused = service.get(&format!("/solve/{}", n + 1)).problem(422, "limit_exceeded");
        assert!(refused["detail"].to_string().contains("--max-memory"));
        eventually(|| service.log().contains(r#"fit the memory setting="threads" from=16"#));
    }
}

#[test]
fn a_large_body_blocks_no_other_and_is_not_read_once_its_client_has_left() {
    let service = Service::start("--max-n 32 --timeout 1h --cache-size 0 --threads 2");
    // It reserves so much that the large body has to wait.
    let hog = service.begin("/puzzles/32?limit=60000");
    service.await_jobs(1);
    let body = "?".repeat(8_000_000);
    let head = "POST /check/8 HTTP/1.1\r\nHost: test\r\nContent-Length: 8000000\r\n\r\n";
    let large = service.send(&format!("{head}{body}"));
    assert_eq!(service.post("/check/500", full_of_queens(500)).json()["queen_count"], 250_000);

    let started = service.metric("jobs_started_total");
    drop(large);
    eventually(|| service.metric("jobs_cancelled_total") == 1);
    drop(hog);
    eventually(|| service.metric("held_bytes") == 0);
    assert_eq!(service.metric("jobs_started_total"), started);
}
