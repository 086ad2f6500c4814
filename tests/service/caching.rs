//! HTTP caching and CORS.

use crate::support::Service;

#[test]
fn a_current_copy_costs_no_solver_work() {
    let [first, replica] = ["", "--cache-size 0"].map(Service::start);
    for path in
        ["/count/14", "/solutions/12", "/hints/9", "/trace/9", "/solve/99", "/puzzle/9?seed=1"]
    {
        let head = first.request("HEAD", path, &[], b"");
        let etag = head.header("etag").unwrap();
        assert!(etag.starts_with("W/\""));
        let current = replica.get_with(path, &[("if-none-match", &format!("\"other\", {etag}"))]);
        assert_eq!((current.status, current.header("content-length")), (304, None));
        for name in ["etag", "cache-control", "vary"] {
            assert_eq!(current.header(name), head.header(name));
        }
        assert_eq!(head.header("vary"), Some("accept, accept-encoding"));
    }
    assert_eq!(replica.metric("jobs_started_total"), 0);
}

#[test]
fn different_answers_have_different_tags_on_every_replica() {
    let [one, other] = ["--threads 1", "--threads 3 --simd portable"].map(Service::start);
    let requests = [
        ("/solutions/8", "*/*"),
        ("/solutions/8", "text/plain"),
        ("/solutions/8?limit=3", "*/*"),
        ("/solutions/9", "*/*"),
        ("/count/8", "*/*"),
        ("/count/8?unique=1", "*/*"),
        ("/count/8?queens=a1", "*/*"),
        ("/count/8?blocked=a1", "*/*"),
        ("/solve/8", "*/*"),
        ("/solve/8?seed=0", "*/*"),
    ];
    let mut tags = std::collections::HashSet::new();
    for (path, accept) in requests {
        let [one, other] =
            [&one, &other].map(|service| service.get_with(path, &[("accept", accept)]));
        assert_eq!((&one.body, one.header("etag")), (&other.body, other.header("etag")));
        assert!(tags.insert(one.header("etag").unwrap().to_owned()), "{path}");
    }
}

#[test]
fn a_head_and_a_wildcard_condition_get_the_status_of_a_get() {
    let service = Service::start("--cache-size 0");
    for (path, status) in [
        ("/count/8", 200),
        ("/solutions/12?format=ndjson&limit=9000", 200),
        ("/puzzles/4?limit=100&seed=1", 422),
        ("/puzzle/3?seed=1", 422),
        ("/puzzles/19", 422),
    ] {
        let [head, get] = ["HEAD", "GET"].map(|method| service.request(method, path, &[], b""));
        assert_eq!([head.status, get.status], [status; 2], "{path}");
        for name in ["content-type", "content-length", "etag", "link"] {
            assert_eq!(head.header(name), get.header(name), "{path}");
        }
        let conditional = service.get_with(path, &[("if-none-match", "*")]);
        assert_eq!(conditional.status, if status == 200 { 304 } else { status }, "{path}");
    }
}

#[path = "../../build/digest.rs"]
mod digest;

#[test]
fn tags_follow_the_code_wherever_it_is_built() {
    let of_code = |name: &str, code: &str| {
        let package = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(package.path().join("src/api")).unwrap();
        std::fs::write(package.path().join("src/api").join(name), code).unwrap();
        digest::of_package(package.path()).unwrap()
    };
    assert_eq!(of_code("a.rs", "1\n"), of_code("a.rs", "1\r\n"));
    assert_ne!(of_code("a.rs", "1\n"), of_code("a.rs", "2\n"));
    assert_ne!(of_code("a.rs", "1\n"), of_code("b.rs", "1\n"));

    let current = format!("{:016x}", digest::of_package(".".as_ref()).unwrap());
    let response = Service::start("").get("/count/8");
    assert!(response.header("etag").unwrap().starts_with(&format!("W/\"{current}")));
}

#[test]
fn a_repeated_request_comes_from_the_cache_unless_it_is_random() {
    let service = Service::start("");
    assert_eq!(service.get("/solutions/8").body, service.get("/solutions/8?_=2").body);
    assert_eq!((service.metric("jobs_started_total"), service.metric("cache_hits_total")), (1, 1));
    let [first, second] = [(); 2].map(|()| service.get("/puzzle/8"));
    assert_ne!(first.json()["seed"], second.json()["seed"]);
    assert_eq!((first.header("cache-control"), first.header("etag")), (Some("no-store"), None));
}

#[test]
fn only_the_listed_origins_are_allowed() {
    let service = Service::start(
        "--cors-origins https://One.example:443/,http://two.example:443,http://four.example:80",
    );
    for (origin, allowed) in [
        ("https://one.example", true),
        ("http://two.example:443", true),
        ("http://two.example", false),
        ("http://four.example", true),
        ("https://three.example", false),
    ] {
        let preflight = [("origin", origin), ("access-control-request-method", "POST")];
        for response in [
            service.get_with("/count/0", &preflight[..1]),
            service.request("OPTIONS", "/count/8", &preflight, b""),
        ] {
            assert_eq!(response.header("access-control-allow-origin"), allowed.then_some(origin));
            assert!(response.headers.get_all("vary").iter().any(|vary| vary == "origin"));
        }
    }
}

#[test]
fn vary_is_one_line() {
    let service = Service::start("--cors-origins https://one.example");
    for (path, expected) in [
        ("/solutions/4", "accept, accept-encoding, origin"),
        ("/assets/main.js", "accept-encoding, origin"),
        ("/limits", "origin"),
    ] {
        assert_eq!(Vec::from_iter(service.get(path).headers.get_all("vary")), [expected]);
    }
}

#[test]
fn no_page_may_read_the_metrics() {
    let service = Service::start("--base-path /queens");
    let preflight = [("origin", "https://one.example"), ("access-control-request-method", "GET")];
    for path in ["/metrics", "/queens/metrics/"] {
        for (method, status) in [("GET", 200), ("OPTIONS", 405)] {
            let response = service.request(method, path, &preflight, b"");
            assert_eq!(
                (response.status, response.header("access-control-allow-origin")),
                (status, None)
            );
        }
    }
}
