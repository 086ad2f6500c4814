//! Slow, half-closed and surplus connections, and shutdown.

use std::io::{ErrorKind, Write};
use std::net::{Shutdown, TcpStream};

use crate::support::{Service, eventually, nqueens, outcome, rest_of, status_of};

#[test]
fn silent_slow_and_idle_clients_are_closed_at_the_timeout() {
    let service = Service::start("--timeout 300ms --idle-timeout 300ms");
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
fn idle_clients_have_a_timeout_of_their_own() {
    let health = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";
    let service = Service::start("--timeout 200ms --idle-timeout 1h");
    let idle = [service.send(""), service.send(health)];
    for _ in 0..3 {
        assert_eq!(rest_of(service.send("GET /count/8 HTTP/1.1\r\nHos")).unwrap(), "");
    }
    for mut client in idle {
        client.write_all(b"GET /count/8 HTTP/1.0\r\n\r\n").unwrap();
        assert!(rest_of(client).unwrap().ends_with(":92}"));
    }

    let service = Service::start("--timeout 1h --idle-timeout 200ms");
    assert!(rest_of(service.send(health)).unwrap().contains("200 OK"));
}

#[test]
fn a_client_that_has_only_finished_sending_gets_its_answer() {
    let service = Service::start("--max-n 24 --timeout 2500ms");
    for (path, status, expected) in [
        ("/count/13", 200, "73712"),
        ("/count/13", 200, "73712"),
        ("/solutions/12", 200, r#""count":14200"#),
        ("/count/24", 504, "timed_out"),
    ] {
        let stream = service.send(&format!("GET {path} HTTP/1.1\r\nHost: test\r\n\r\n"));
        stream.shutdown(Shutdown::Write).unwrap();
        let response = rest_of(stream).unwrap();
        assert!(
            response.starts_with(&format!("HTTP/1.1 {status} ")) && response.contains(expected)
        );
    }
}

#[test]
fn idle_and_stalled_connections_make_room_for_new_ones() {
    let service = Service::start("--max-connections 3 --timeout 1h");
    for idler in [
        "",
        "GET /count/8 HTTP/1.1\r\nHos",
        "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\nGET /co",
        "GET /solutions/14 HTTP/1.1\r\nHost: test\r\n\r\n",
    ] {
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
fn a_request_that_outlasts_the_shutdown_timeout_gets_503_and_a_log_line() {
    let mut service =
        Service::start("--max-n 24 --timeout 365d --threads 1 --shutdown-timeout 200ms");
    let clients = [
        service.begin("/count/24"),
        service.admitted_count(23),
        service.send("POST /count/4 HTTP/1.1\r\nHost: test\r\nContent-Length: 16\r\n\r\n.Q.."),
    ];
    service.await_jobs(2);
    service.signal("TERM");
    for (client, status) in clients.into_iter().zip([503, 200, 503]) {
        let response = rest_of(client).unwrap();
        assert!(response.starts_with(&format!("HTTP/1.1 {status} ")), "{response}");
        assert!(response.contains(r#""status":503,"detail":"the service is shutting down""#));
    }
    assert!(service.process.wait().unwrap().success());
    eventually(|| service.log().matches("status=503").count() == 3);
}

#[test]
fn a_list_that_ends_with_the_process_does_not_look_whole() {
    let mut service = Service::start("");
    let request = |n| format!("GET /solutions/{n}?format=ndjson HTTP/1.0\r\n\r\n");
    assert_eq!(rest_of(service.send(&request(12))).unwrap().matches("]\n").count(), 14_200);

    let mut client = service.send(&request(14));
    assert_eq!(status_of(&mut client), 200);
    service.process.kill().unwrap();
    assert_eq!(rest_of(client).unwrap_err().kind(), ErrorKind::ConnectionReset);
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

#[test]
fn every_address_means_both_kinds() {
    let service = Service::spawn(&mut nqueens("--bind [::]:0"));
    let port: u16 = service.address.rsplit(':').next().unwrap().parse().unwrap();
    assert!(TcpStream::connect(("127.0.0.1", port)).is_ok());
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    assert_eq!(TcpStream::connect(("::1", port)).is_ok(), has_ipv6);
    assert_eq!(outcome(&mut nqueens(&format!("health --bind [::]:{port}"))).0, 0);
}
