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
    (1_000_000 - count..1_000_000).map(stall).collect()
}

#[test]
fn waiting_for_memory_keeps_nobody_out() {
    let service = Service::start("--max-memory 192MiB --timeout 1h");
    let _stalled = stalled_on_huge_boards(&service, 6);
    let _waiting =
        Vec::from_iter((0..70).map(|n| service.begin(&format!("/solve/{}", 900_000 + n))));
    for n in 1..=11 {
        assert_eq!(service.get(&format!("/count/{n}")).status, 200);
        assert_eq!(service.get(&format!("/solutions/{n}")).status, 200);
        assert!(service.metric("held_bytes") <= 78 << 20);
    }
}

#[test]
fn the_longest_stalled_reader_is_shed_when_its_memory_is_needed() {
    let service = Service::start("--max-memory 176MiB --cache-size 0 --timeout 1h");
    let mut stalled = stalled_on_huge_boards(&service, 8);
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

#[test]
fn readers_of_one_huge_board_share_its_memory() {
    let service = Service::start("--timeout 1h --threads 1 --max-n 32");
    // Keeps the search for the board waiting until all have asked.
    let rivals =
        Vec::from_iter((10..32).map(|n| service.begin(&format!("/count/32?queens=0:{n}"))));
    service.await_jobs(22);
    let mut readers = [(); 16].map(|()| service.begin("/solve/1000000?seed=1"));
    eventually(|| service.metric("jobs_shared_total") == 15);
    drop(rivals);
    assert!(readers.iter_mut().all(|reader| status_of(reader) == 200));
    assert!(service.metric("held_bytes") < 8_000_000);
}

#[test]
fn a_stalled_upload_is_shed_when_its_memory_is_needed() {
    let service = Service::start("--timeout 1h --threads 2");
    let mut stalled = [(); 7].map(|()| {
        let mut stream =
            service.send("POST /check/8 HTTP/1.1\r\nHost: test\r\nContent-Length: 8000000\r\n\r\n");
        stream.write_all(&vec![b' '; 100_000]).unwrap();
        stream
    });
    eventually(|| service.metric("held_bytes") == 56_000_000);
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
    let refused = service.post("/check/1000?echo=true", full_of_queens(1_000));
    assert_eq!(refused.problem(422, "limit_exceeded")["max"], 21 << 20);
    assert_eq!(service.post("/check/1000", full_of_queens(1_000)).status, 200);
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
