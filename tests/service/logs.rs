//! Logs and metrics.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Service, eventually, nqueens, outcome};

fn lines_once_there_are(count: usize, service: &Service) -> Vec<Value> {
    eventually(|| service.log().lines().count() >= count);
    service.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_line_tells_who_asked_what_and_how_it_ended() {
    let service = Service::start("--log-format json --threads 3 --simd portable");
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    let parent = format!("00-{trace}-00f067aa0ba902b7-01");
    let headers =
        [("x-request-id", "abc-1"), ("traceparent", &parent), ("x-forwarded-for", "192.0.2.1")];
    assert_eq!(service.get_with("/count/8", &headers).header("x-request-id"), Some("abc-1"));
    for probe in ["/healthz", "/readyz", "/metrics"] {
        service.get(probe);
    }
    let forged = [("x-request-id", "a\" status=500"), ("traceparent", "00-\" status=500-0-0")];
    let refused = service.get_with(&format!("/count/0?_={}", "0".repeat(9_000)), &forged);
    assert_eq!(refused.header("x-request-id").unwrap().len(), 16);

    let [start, answered, refused] = &lines_once_there_are(3, &service)[..] else { panic!() };
    assert!(start["threads"] == 3 && start["simd"] == "portable");
    let span = &answered["span"];
    let fields = ["id", "url", "trace_id", "forwarded_for"].map(|name| &span[name]);
    assert_eq!(fields, ["abc-1", "/count/8", trace, "192.0.2.1"]);
    assert!(
        span["client"].as_str().unwrap().starts_with("127.0.0.1:") && answered["status"] == 200
    );
    assert!(refused["code"] == "invalid_parameter" && refused["span"]["trace_id"].is_null());
    assert!(refused.to_string().len() < 1_000);
}

#[test]
fn a_misspelt_variable_gets_a_warning_but_those_of_kubernetes_do_not() {
    let mut command = nqueens("--bind 127.0.0.1:0 --log-format json");
    for name in ["MAXN", "MAX_JOBS", "SERVICE_HOST", "SERVICE_PORT_HTTP", "PORT", "PORT_80_TCP"] {
        command.env(format!("NQUEENS_{name}"), "9");
    }
    let service =
        Service::spawn(command.env("NQUEENS_API_SERVICE_HOST", "9").env("NQUEENS_API_PORT", "9"));
    service.get("/count/8");
    let [_, warning, answered] = &lines_once_there_are(3, &service)[..] else { panic!() };
    assert_eq!([&warning["variable"], &warning["nearest"]], ["NQUEENS_MAXN", "NQUEENS_MAX_N"]);
    assert_eq!(answered["status"], 200);
}

#[cfg(unix)]
#[test]
fn a_log_that_nobody_reads_holds_up_neither_answers_nor_the_exit() {
    for (signals, code) in [(&["TERM"][..], 0), (&["TERM", "INT"], 1)] {
        let (unread, pipe) = std::io::pipe().unwrap();
        let mut command = nqueens("--bind 127.0.0.1:0");
        let process =
            command.stdout(pipe.try_clone().unwrap()).stderr(Stdio::from(pipe)).spawn().unwrap();
        let mut unread = BufReader::new(unread).lines();
        let mut service = Service::adopt(process, unread.next().unwrap().unwrap());

        let requests = "GET /count/4 HTTP/1.1\r\nHost: test\r\n\r\n".repeat(500);
        while service.metric("log_lines_dropped_total") == 0 {
            let answers = BufReader::new(service.send(&requests)).split(b'}').take(500);
            assert!(answers.map(Result::unwrap).all(|answer| answer.ends_with(b"\"count\":2")));
        }
        assert_eq!(service.get("/healthz").status, 200);
        signals.iter().for_each(|signal| service.signal(signal));
        eventually(|| service.process.try_wait().unwrap().is_some());
        assert_eq!(service.process.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn metrics_are_labelled_by_route_template() {
    let service = Service::start("--base-path /c");
    for path in
        ["/count/4", "/c/count/5", "/count/0", "/a", "/b", "/assets/api.js", "/assets/dom.js"]
    {
        service.get(path);
    }
    assert_eq!(service.metric(r#"requests_total{route="/count/{n}",status="200"}"#), 2);
    assert_eq!(service.metric(r#"requests_total{route="/assets/{name}",status="200"}"#), 2);
    assert_eq!(service.metric(r#"requests_total{route="other",status="404"}"#), 2);
    assert_eq!(service.metric(r#"request_duration_seconds_count{route="/count/{n}"}"#), 3);
}

#[test]
fn metrics_tell_of_the_build_the_connections_and_the_cache() {
    let service = Service::start("--simd portable");
    let (version, digest) = (env!("CARGO_PKG_VERSION"), env!("SOURCE_DIGEST"));
    let labels = format!(r#"version="{version}",digest="{digest}",simd="portable""#);
    assert_eq!(service.metric(&format!("build_info{{{labels}}}")), 1);
    assert!(service.log().contains(&format!("version={version} digest={digest}")));
    assert_eq!(outcome(&mut nqueens("--version")).1, format!("nqueens {version} ({digest})\n"));
    assert_eq!(service.json("/limits")["version"], version);
    let _idle = [(); 3].map(|()| service.send(""));
    eventually(|| service.metric("connections") == 4);

    let bytes = [(); 2].map(|()| service.get("/solutions/9").body.len() as u64)[0];
    assert_eq!(["cache_misses_total", "cache_hits_total"].map(|name| service.metric(name)), [1, 1]);
    assert!((bytes..bytes + 2_000).contains(&service.metric("cache_bytes")));
}

#[test]
fn metrics_come_in_the_older_format_for_a_scraper_that_prefers_it() {
    let service = Service::start("");
    let prometheus =
        "application/openmetrics-text;version=1.0.0;q=0.5,text/plain;version=0.0.4;q=0.3,*/*;q=0.2";
    for accept in ["*/*", "application/json", "text/plain;q=0", prometheus] {
        let metrics = service.get_with("/metrics", &[("accept", accept)]);
        assert!(
            metrics.header("content-type").unwrap().starts_with("application/openmetrics-text")
        );
        assert!(metrics.text().ends_with("# EOF\n"), "{accept}");
    }
    for accept in ["text/plain;version=0.0.4", "text/plain; version=0.0.4; q=1, */*; q=0.1"] {
        let metrics = service.get_with("/metrics", &[("accept", accept)]);
        assert!(metrics.header("content-type").unwrap().starts_with("text/plain; version=0.0.4"));
        let text = metrics.text();
        let types = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("# TYPE ")));
        let is_known = |line: &&str| {
            [" gauge", "_total counter", " histogram"].iter().any(|end| line.ends_with(end))
        };
        assert!(
            types.iter().all(is_known) && types.contains(&"nqueens_build_info gauge"),
            "{text}"
        );
    }
}

#[test]
fn the_first_line_says_where_the_pages_are() {
    let service = Service::start("--log-format json --base-path /queens");
    let start = &lines_once_there_are(1, &service)[0];
    for (field, path) in [("playground", "/queens/"), ("reference", "/queens/docs")] {
        assert_eq!(start[field], format!("http://{}{path}", service.address));
        assert_eq!(service.get(path).status, 200);
    }
}

#[test]
fn a_failure_after_the_200_is_logged_and_counted_with_its_own_status() {
    let flags = "--log-format json --max-n 24 --max-list-n 17 --threads 1 --timeout 400ms";
    let service = Service::start(flags);
    let events = service.get_with("/count/24", &[("accept", "text/event-stream")]);
    assert!(events.status == 200 && events.text().contains("event: problem"));
    assert!(std::io::copy(&mut service.begin("/solutions/17"), &mut std::io::sink()).is_err());
    service.get_with("/count/8", &[("accept", "text/event-stream")]);

    let lines = lines_once_there_are(5, &service);
    let answered = Vec::from_iter(lines.iter().filter(|line| line["message"] == "answered"));
    let [count, list, quick] = answered[..] else { panic!("{lines:?}") };
    for (line, url) in [(count, "/count/24"), (list, "/solutions/17")] {
        assert!(line["span"]["url"] == url && line["status"] == 504 && line["code"] == "timed_out");
        assert!(line["millis"].as_f64().unwrap() > 10.0, "{line}");
    }
    assert_eq!(quick["status"], 200);
    for (route, status) in [("count", 504), ("solutions", 504), ("count", 200)] {
        let labels = format!(r#"route="/{route}/{{n}}",status="{status}""#);
        assert_eq!(service.metric(&format!("requests_total{{{labels}}}")), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn metrics_tell_of_the_process_and_have_buckets_that_double() {
    let service = Service::start("");
    service.get("/count/14");
    let metrics = service.get("/metrics").text();
    let value = |name: &str| -> f64 {
        let line = metrics.lines().find_map(|line| line.strip_prefix(&format!("process_{name} ")));
        line.expect(name).parse().unwrap()
    };
    assert!((1e6..1e9).contains(&value("resident_memory_bytes")));
    assert!(value("cpu_seconds_total") >= 0.0 && value("start_time_seconds") > 1e9);
    assert!((4.0..value("max_fds")).contains(&value("open_fds")));
    for bound in ["0.001", "0.002", "0.004", "32.768"] {
        assert!(metrics.contains(&format!(r#"le="{bound}""#)), "{metrics}");
    }
}

#[test]
fn the_service_always_knows_a_memory_limit() {
    let service = Service::start("--log-format json");
    assert!(lines_once_there_are(1, &service)[0]["max_memory"].as_u64() > Some(64 << 20));
}
