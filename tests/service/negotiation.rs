//! What the headers of a request ask for.

use std::io::{Read, Write};

use flate2::write::GzEncoder;

use crate::support::{Service, rest_of};

#[test]
fn the_most_exact_range_of_accept_decides() {
    let service = Service::start("");
    let (json, ndjson, text) = ("application/json", "application/x-ndjson", "text/plain");
    for (accept, expected) in [
        ("text/*", text),
        ("TEXT/Plain", text),
        ("application/*, text/plain;q=0.1", json),
        ("application/json;q=0, */*", ndjson),
        ("application/*;q=0, */*", text),
        ("application/json; Q=0.2, text/plain; charset=utf-8; q=0.3", text),
        ("text/plain, */*", text),
        ("application/json, text/plain, */*", json),
        ("text/*, text/plain;q=0", json),
        ("*/*;q=0", json),
        ("text/plain;q=NaN, ;;,", json),
    ] {
        let response = service.get_with("/solutions/4", &[("accept", accept)]);
        assert!(response.header("content-type").unwrap().starts_with(expected), "{accept}");
    }
    for (accept, expected) in [
        ("text/*", json),
        ("text/event-stream;q=0", json),
        ("text/event-stream, */*", "text/event-stream"),
    ] {
        let response = service.get_with("/count/4", &[("accept", accept)]);
        assert_eq!(response.header("content-type"), Some(expected), "{accept}");
    }
}

#[test]
fn gzip_gives_the_same_bytes_in_fewer() {
    let service = Service::start("");
    for path in ["/solutions/8", "/solutions/12", "/solve/100000", "/openapi.json"] {
        let packed = service.get_with(path, &[("accept-encoding", "br, gzip")]);
        let plain = service.get_with(path, &[("accept-encoding", "gzip;Q=0")]);
        let codings = [&plain, &packed].map(|response| response.header("content-encoding"));
        assert_eq!(codings, [None, Some("gzip")]);
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == plain.body && packed.body.len() < plain.body.len() * 2 / 3, "{path}");
    }
}

#[test]
fn nothing_is_compressed_twice_and_the_pages_cost_no_job() {
    let service = Service::start("");
    for (path, jobs) in [("/assets/swagger-ui-bundle.js", 0), ("/docs", 0), ("/solutions/8", 2)] {
        for _ in 0..3 {
            assert_eq!(service.get_with(path, &[("accept-encoding", "gzip")]).status, 200);
        }
        assert_eq!(service.metric("jobs_started_total"), jobs);
    }
}

#[test]
fn head_claims_gzip_only_where_get_has_it() {
    let service = Service::start("");
    for (path, claims) in [("/count/8", None), ("/limits", None), ("/assets/main.js", Some("gzip"))]
    {
        for method in ["HEAD", "GET"] {
            let response = service.request(method, path, &[("accept-encoding", "gzip")], b"");
            assert_eq!(response.header("content-encoding"), claims, "{method} {path}");
        }
    }
}

#[test]
fn a_compressed_body_is_refused_as_such() {
    let service = Service::start("");
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(b"[1,3,0,2]").unwrap();
    let packed = encoder.finish().unwrap();
    for (coding, body) in [("GZIP", &packed[..]), ("identity", &packed), ("br", b"\x0b\x02")] {
        let response = service.request("POST", "/check/4", &[("content-encoding", coding)], body);
        response.problem(415, "unsupported_encoding");
        assert_eq!(response.header("accept-encoding"), Some("identity"));
    }
    assert_eq!(
        service.request("POST", "/check/4", &[("content-encoding", "utf-8")], b"{}").status,
        200
    );
}

#[test]
fn a_connection_that_will_close_says_so() {
    let service = Service::start("--timeout 1s --idle-timeout 1s");
    for request in [
        "GET /solutions/11 HTTP/1.0\r\nConnection: keep-alive\r\n\r\n",
        "POST /count/4 HTTP/1.1\r\nHost: test\r\nContent-Length: 16\r\n\r\n.Q..",
        "POST /count/4 HTTP/1.0\r\nConnection: keep-alive\r\nContent-Length: 16\r\n\r\n.Q..",
    ] {
        let response = rest_of(service.send(request)).unwrap();
        assert!(
            response.contains("connection: close") && !response.contains("keep-alive"),
            "{request}"
        );
    }
    let kept = rest_of(service.send("GET /count/4 HTTP/1.0\r\nConnection: keep-alive\r\n\r\n"));
    assert!(kept.unwrap().contains("connection: keep-alive"));
}
