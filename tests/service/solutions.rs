//! Listing and counting the empty board.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::{Service, eventually, oracle};

#[test]
fn four_queens_are_exactly_the_documented_bytes() {
    let response = Service::start("").get("/solutions/4");
    let boards = r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#;
    assert_eq!(response.text(), format!(r#"{{"n":4,"solutions":{boards},"count":2,"next":null}}"#));
    assert_eq!(response.header("content-type"), Some("application/json"));
}

#[test]
fn boards_and_counts_equal_the_oracles() {
    for threads in [1, 2, 7] {
        let service = Service::start(&format!("--threads {threads}"));
        for n in 1..=11 {
            let boards: Vec<_> = oracle::solutions(n).iter().map(oracle::rows).collect();
            let expected =
                json!({"n": n, "solutions": boards, "count": boards.len(), "next": null});
            assert_eq!(service.json(&format!("/solutions/{n}")), expected);
            assert_eq!(
                service.json(&format!("/count/{n}")),
                json!({"n": n, "count": boards.len()})
            );
        }
        assert_eq!(service.json("/count/15")["count"], 2_279_184);
    }
}

#[test]
fn eight_queens_are_in_order_and_have_twelve_classes() {
    let service = Service::start("");
    let all = service.json("/solutions/8?board=columns");
    assert_eq!(all["solutions"][0], json!([0, 4, 7, 5, 2, 6, 1, 3]));
    assert_eq!(all["solutions"][91], json!([7, 3, 0, 2, 5, 1, 6, 4]));
    let unique = service.json("/solutions/8?board=columns&unique=true");
    assert_eq!(
        (&unique["count"], &service.json("/count/8?unique=true")["count"]),
        (&json!(12), &json!(12))
    );
    // This class has four members, not eight.
    assert!(unique["solutions"].as_array().unwrap().contains(&json!([2, 4, 1, 7, 0, 6, 3, 5])));
}

#[test]
fn formats_follow_the_parameter_and_then_accept() {
    let service = Service::start("");
    let (text, ndjson) =
        (".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n", "[1,3,0,2]\n[2,0,3,1]\n");
    let json = service.get("/solutions/4").text();
    for (query, accept, expected) in [
        ("format=text", "*/*", text),
        ("format=TEXT", "application/json", text),
        ("", "text/plain", text),
        ("", "text/plain, */*", text),
        ("format=text&board=columns", "*/*", "1,3,0,2\n2,0,3,1\n"),
        ("format=ndjson&board=columns", "*/*", ndjson),
        ("board=columns", "application/json;q=0.5, application/x-ndjson", ndjson),
        ("", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", &json),
        ("", "application/json, text/plain, */*", &json),
        ("", "text/plain;q=0", &json),
    ] {
        assert_eq!(
            service.get_with(&format!("/solutions/4?{query}"), &[("accept", accept)]).text(),
            expected
        );
    }
}

#[test]
fn harmless_variations_are_forgiven() {
    let service = Service::start("");
    for path in [
        "/count/8/?unique=1",
        "/count/8?unique=TRUE&_=1699",
        "/count/08?algorithm=Auto&unique=true&",
    ] {
        assert_eq!(service.json(path), json!({"n": 8, "count": 12}));
    }
    assert_eq!(service.json("/count/8?queens=B4%20,+d5&unique=0")["count"], 2);
}

#[test]
fn a_long_listing_arrives_whole_in_little_memory() {
    let service = Service::start("--threads 2");
    let body = service.get("/solutions/14").body;
    assert_eq!(body.len(), 87_743_089);
    assert!(body.ends_with(br#"]],"count":365596,"next":null}"#));
    if cfg!(target_os = "linux") {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", service.process.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 64_000);
    }
}

fn events(service: &Service, path: &str) -> Vec<(String, Value)> {
    let response =
        service.get_with(path, &[("accept", "text/event-stream"), ("accept-encoding", "gzip")]);
    assert_eq!(response.header("content-type"), Some("text/event-stream"));
    let event = |block: &str| {
        let (name, data) = block.strip_prefix("event: ").unwrap().split_once("\ndata: ").unwrap();
        (name.to_owned(), serde_json::from_str(data).unwrap())
    };
    response.text().split_terminator("\n\n").map(event).collect()
}

#[test]
fn progress_events_end_in_a_result_whether_cached_or_not() {
    let service = Service::start("");
    for _ in 0..2 {
        let mut events = events(&service, "/count/12");
        assert_eq!(events.pop().unwrap(), ("result".to_owned(), json!({"n": 12, "count": 14_200})));
        assert!(!events.is_empty() && events.iter().all(|(name, _)| name == "progress"));
    }
}

#[test]
fn progress_events_end_in_a_problem_at_the_deadline() {
    let events = events(&Service::start("--max-n 24 --timeout 1s"), "/count/24");
    let (name, problem) = events.last().unwrap();
    assert_eq!((name.as_str(), &problem["code"]), ("problem", &json!("timed_out")));
}

#[test]
fn progress_advances_and_the_count_stops_when_its_watcher_leaves() {
    let service = Service::start("--max-n 20 --timeout 10m --threads 1");
    let stream =
        service.send("GET /count/20 HTTP/1.1\r\nHost: test\r\nAccept: text/event-stream\r\n\r\n");
    let mut data =
        BufReader::new(stream).lines().map(Result::unwrap).filter(|line| line.starts_with("data:"));
    let moved = data.find(|line| !line.contains(r#""done":0,"#)).unwrap();
    assert!(moved.ends_with(r#","total":10000}"#), "{moved}");
    drop(data);
    service.await_jobs(0);
    eventually(|| service.metric("jobs_cancelled_total") == 1);
}
