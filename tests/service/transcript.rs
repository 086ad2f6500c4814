//! A fixed set of requests over every route, with the answers that users have come to rely on.
//!
//! An entry of `transcript.txt` is a request, the head of its response, and the body. The request
//! may go on with `| accept: …` and `| body: …`. To add one, write its request line alone and run
//! the tests with `UPDATE=1`.

use xxhash_rust::xxh3::xxh3_64;

use crate::support::{Service, assert_file_is};

const FILE: &str = "tests/fixtures/transcript.txt";

/// A longer body is recorded by its length and hash.
const SHOWN_BYTES: usize = 600;

fn entry(service: &Service, request: &str) -> String {
    let field = |name: &str| request.split(" | ").find_map(|field| field.strip_prefix(name));
    let (method, path) = request.split(" | ").next().unwrap().split_once(' ').unwrap();
    let headers = Vec::from_iter(field("accept: ").map(|accept| ("accept", accept)));
    let body = field("body: ").unwrap_or_default().replace("\\n", "\n");

    let response = service.request(method, path, &headers, body.as_bytes());
    let mut head = vec![response.status.to_string()];
    for name in ["content-type", "cache-control", "link", "allow"] {
        head.extend(response.header(name).map(str::to_owned));
    }
    let body = match response.body.len() {
        0 => "(empty)".to_owned(),
        1..=SHOWN_BYTES => response.text().replace('\n', "\\n"),
        bytes => format!("({bytes} bytes, xxh3 {:016x})", xxh3_64(&response.body)),
    };
    format!("{request}\n{}\n{body}\n", head.join(" | "))
}

#[test]
fn every_request_keeps_its_answer() {
    let recorded = std::fs::read_to_string(FILE).unwrap();
    let service = Service::start("");
    // The second pass is answered from the cache.
    for _ in 0..2 {
        let requests = recorded.split("\n\n").filter_map(|entry| entry.lines().next());
        let entries: Vec<String> = requests.map(|request| entry(&service, request)).collect();
        assert!(entries.len() > 100);
        assert_file_is(FILE, &entries.join("\n"));
    }
}
