//! Slow, stalled and surplus connections, and shutdown.

use std::io::{ErrorKind, Read};
use std::net::TcpStream;
use std::time::Duration;

use crate::support::{Service, eventually, nqueens, outcome};

fn rest_of(mut stream: TcpStream) -> std::io::Result<String> {
    let mut received = String::new();
    stream.read_to_string(&mut received).map(|_| received)
}

#[test]
fn silent_slow_and_idle_clients_are_closed_at_the_timeout() {
    let service = Service::start("--timeout 300ms");
    let clients = [
        ("", ""),
        ("GET /count/8 HTTP/1.1\r\nHos", ""),
        ("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n", "200 OK"),
        ("POST /count/4 HTTP/1.1\r\nHost: test\r\nContent-Length: 16\r\n\r\n.Q..", "body_too_slow"),
    ];
    for (stream, expected) in clients.map(|(request, expected)| (service.send(request), expected)) {
        assert!(rest_of(stream).unwrap().contains(expected));
    }
}

#[test]
fn stalled_readers_hold_no_job_and_are_evicted() {
    let service = Service::start("--timeout 3s --max-jobs 1 --threads 1");
    let stalled: Vec<_> = (1..=3)
        .map(|started| {
            let stream = service.begin("/solutions/14");
            eventually(|| {
                service.metric("jobs_started_total") + service.metric("jobs_shed_total") >= started
            });
            service.await_jobs(0);
            stream
        })
        .collect();
    eventually(|| service.get("/count/9").status == 200);
    let streams = 3 - service.log().matches("/solutions/14\"}: answered status=503").count();
    eventually(|| service.log().matches("the client stopped reading").count() == streams);
    let ending = rest_of(stalled.into_iter().next().unwrap());
    assert_eq!(ending.unwrap_err().kind(), ErrorKind::ConnectionReset);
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
fn idle_connections_make_room_for_new_ones() {
    let service = Service::start("--max-connections 3 --timeout 1h");
    for idler in
        ["", "GET /count/8 HTTP/1.1\r\nHos", "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\nGET /co"]
    {
        let _idle: Vec<_> = (0..3).map(|_| service.send(idler)).collect();
        assert_eq!(service.json("/count/8")["count"], 92);
    }
}

#[cfg(unix)]
#[test]
fn running_out_of_file_descriptors_is_survived() {
    let script =
        "ulimit -n 24 && exec \"$0\" --bind 127.0.0.1:0 --max-connections 1000 --timeout 1h";
    let mut shell = std::process::Command::new("sh");
    let service = Service::spawn(
        shell.args(["-c", script, env!("CARGO_BIN_EXE_nqueens")]).env_remove("RUST_LOG"),
    );
    let _idle: Vec<_> = (0..30).map(|_| service.send("")).collect();
    eventually(|| service.log().contains("cannot accept"));
    assert_eq!(service.json("/count/8")["count"], 92);
}

#[cfg(unix)]
#[test]
fn sigterm_fails_readiness_drains_and_exits_whatever_clients_do() {
    let mut service = Service::start("--max-n 24 --timeout 1h --threads 1");
    let health = || outcome(&mut nqueens(&format!("health --bind {}", service.address))).0;
    assert_eq!(health(), 0);
    let _stubborn =
        [service.begin("/count/24"), service.begin("/solutions/14"), service.send("GET /")];
    let patient = service.begin("/solutions/13");
    eventually(|| service.metric("jobs_started_total") == 3);

    service.signal("TERM");
    eventually(|| service.get("/readyz").status == 503);
    eventually(|| TcpStream::connect(&service.address).is_err());
    assert_eq!(health(), 1);
    assert!(rest_of(patient).unwrap().contains(r#""count":73712,"next":null}"#));
    eventually(|| service.process.try_wait().unwrap().is_some());
    assert!(service.process.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_second_signal_ends_the_drain() {
    let mut service = Service::start("--max-n 24 --timeout 1h --threads 1");
    let _client = service.begin("/count/24");
    service.await_jobs(1);
    service.signal("INT");
    eventually(|| service.log().contains("shutting down"));
    service.signal("INT");
    assert_eq!(service.process.wait().unwrap().code(), Some(1));
}
