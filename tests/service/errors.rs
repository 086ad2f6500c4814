//! Bad requests get a problem that names the cause.

use crate::support::{Service, status_of};

#[test]
fn bad_parameters_are_named() {
    let service = Service::start("");
    for (path, parameter, detail) in [
        ("/solutions/0", "n", "from 1 to 18, not `0`"),
        ("/solutions/-1", "n", "from 1 to 18, not `-1`"),
        ("/count/abc", "n", "`abc`"),
        ("/count/8.5", "n", "`8.5`"),
        ("/count/1%0a1", "n", "`1\\n1`"),
        ("/count/%ff%0a1", "n", "`\u{fffd}`"),
        ("/solve/0", "n", "from 1 to 1000000"),
        ("/solutions/8?limt=10", "limt", "this route takes limit, offset"),
        ("/limits?n=8", "n", "this route takes none"),
        ("/hints/8?unique=1", "unique", "unknown parameter"),
        ("/solutions/8?limit=0", "limit", "from 1 to 100000"),
        ("/solutions/8?limit=", "limit", "from 1 to 100000"),
        ("/solutions/8?limit=1&limit=2", "limit", "more than once"),
        ("/solutions/8?offset=-1", "offset", "from 0"),
        ("/solutions/8?unique=maybe", "unique", "true, false"),
        ("/solutions/8?format=xml", "format", "json, ndjson, text"),
        ("/solutions/8?board=grid", "board", "rows, columns"),
        ("/solutions/4?after=1,3,0", "after", "has 3 items"),
        ("/solutions/4?after=1,,0,2", "after", "a row is empty"),
        ("/solutions/4?after=0,1,2,3", "after", "attack each other"),
        ("/solutions/4?after=1,3,0,2&algorithm=scan", "after", "page by offset"),
        ("/solutions/8?unique=1&algorithm=scan", "unique", "classic"),
        ("/count/8?unique=1&queens=a1", "unique", "empty board"),
        ("/count/8?algorithm=swap&blocked=a1", "algorithm", "position"),
        ("/trace/8?algorithm=auto", "algorithm", "scan, mask, swap"),
        ("/trace/8?format=text", "format", "json, ndjson"),
        ("/solve/8?seed=18446744073709551616", "seed", "18446744073709551615"),
    ] {
        let problem = service.get(path).problem(400, "invalid_parameter");
        assert_eq!(problem["parameter"], parameter, "{path}");
        assert!(problem["detail"].as_str().unwrap().contains(detail), "{path}: {problem}");
    }
    let both = service.post("/count/4?queens=b4", "[1,3,0,2]").problem(400, "invalid_parameter");
    assert_eq!(both["parameter"], "queens");
}

#[test]
fn caps_name_the_setting_that_raises_them() {
    let service = Service::start("");
    for (path, parameter, max, setting) in [
        ("/solutions/32", "n", 18, "--max-n"),
        ("/count/33", "n", 18, "no setting raises that past 32"),
        ("/count/19", "n", 18, "NQUEENS_MAX_N"),
        (&format!("/count/{}", "9".repeat(40)), "n", 18, "from 1 to 18"),
        ("/hints/19", "n", 18, "--max-n"),
        ("/puzzle/19", "n", 18, "--max-n"),
        ("/solutions/15", "n", 14, "--max-list-n"),
        ("/solutions/8?limit=100001", "limit", 100_000, "--max-limit"),
        ("/count/13?algorithm=mask", "n", 12, "--max-classic-n"),
        ("/trace/13", "n", 12, "--max-classic-n"),
        ("/check/1000001", "n", 1_000_000, "--max-solve-n"),
    ] {
        let problem = service.get(path).problem(422, "limit_exceeded");
        assert_eq!(
            (problem["parameter"].as_str(), problem["max"].as_u64()),
            (Some(parameter), Some(max))
        );
        assert!(problem["detail"].as_str().unwrap().contains(setting), "{path}: {problem}");
    }
    service.get("/puzzle/2").problem(422, "unsolvable");
    service.get("/puzzle/3?seed=1").problem(422, "unsolvable");
}

#[test]
fn bad_positions_name_the_place() {
    let service = Service::start("");
    for (response, detail) in [
        (service.get("/count/8?queens=a1,i9"), "queens, item 2: `i9` is off the board"),
        (service.get("/check/4?columns=4,,,2"), "columns, item 1: column 4 is off the board"),
        (service.post("/count/4", ""), "the position is blank"),
        (service.post("/solve/4", "#Q##\n####\n####\n####"), "cells=Q# (in a URL, cells=Q%23)"),
        (service.post("/check/4", "[".repeat(4_000_000)), ""),
    ] {
        let problem = response.problem(400, "invalid_position");
        assert!(problem["detail"].as_str().unwrap().contains(detail), "{problem}");
    }
}

#[test]
fn unknown_routes_and_methods_are_problems_too() {
    let service = Service::start("");
    for path in ["/nope", "/solutions", "/count/8/9"] {
        service.get(path).problem(404, "not_found");
    }
    for (method, path, allowed) in [
        ("DELETE", "/count/8", "GET,HEAD,POST"),
        ("POST", "/puzzle/8", "GET,HEAD"),
        ("POST", "/limits", "GET,HEAD"),
    ] {
        let response = service.request(method, path, &[], b"");
        response.problem(405, "method_not_allowed");
        assert_eq!(response.header("allow"), Some(allowed));
    }
}

#[test]
fn a_body_over_the_cap_is_refused_with_or_without_a_length() {
    let service = Service::start("--max-body 1KiB");
    assert_eq!(service.post("/count/4", " ".repeat(1_022) + "{}").status, 200);
    for length in [1_025, 20_000_000] {
        assert_eq!(
            service.post("/count/4", " ".repeat(length)).problem(413, "body_too_large")["max"],
            1_024
        );
    }
    let chunked = format!("Transfer-Encoding: chunked\r\n\r\n401\r\n{}\r\n", " ".repeat(0x401));
    for rest in ["Content-Length: 999999999999\r\n\r\n", &chunked] {
        let request = format!("POST /count/4 HTTP/1.1\r\nHost: test\r\n{rest}");
        assert_eq!(status_of(&mut service.send(&request)), 413);
    }
}
