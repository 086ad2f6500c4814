//! The classic algorithms and their traces.

use serde_json::{Value, json};

use crate::support::Service;

#[test]
fn counts_report_the_effort() {
    let service = Service::start("");
    for (algorithm, tried) in [("scan", 15_720), ("mask", 2_056), ("swap", 5_508)] {
        let expected = json!({"n": 8, "count": 92, "tried": tried, "placed": 2_056});
        assert_eq!(service.json(&format!("/count/8?algorithm={algorithm}")), expected);
    }
    for algorithm in ["scan", "mask"] {
        assert_eq!(
            service.json(&format!("/solutions/8?algorithm={algorithm}")),
            service.json("/solutions/8")
        );
    }
}

#[test]
fn the_pages_of_a_trace_replay_to_the_algorithms_solutions() {
    let service = Service::start("");
    for algorithm in ["scan", "mask", "swap"] {
        let (mut board, mut solutions, mut placed) = (Vec::new(), Vec::new(), 0);
        let mut url = json!(format!("/trace/8?algorithm={algorithm}"));
        while let Some(page) = url.as_str().map(|url| service.json(url)) {
            assert!(page["next"].is_null() || page["count"] == 10_000);
            for step in page["steps"].as_array().unwrap() {
                match step["op"].as_str().unwrap() {
                    "place" => {
                        (board, placed) =
                            ([board, vec![step["column"].clone()]].concat(), placed + 1)
                    }
                    "remove" => assert_eq!(board.pop().as_ref(), Some(&step["column"])),
                    "solution" => {
                        solutions.push(Some(json!(board)).filter(|board| *board == step["columns"]))
                    }
                    op => assert_eq!((op, &step["row"]), ("reject", &json!(board.len()))),
                }
            }
            url = page["next"].clone();
        }
        let listed = service.json(&format!("/solutions/8?algorithm={algorithm}&board=columns"));
        assert_eq!((&json!(solutions), placed, board.len()), (&listed["solutions"], 2_056, 0));
    }
}

#[test]
fn a_trace_comes_as_ndjson_and_keeps_to_max_limit() {
    let service = Service::start("--max-limit 50");
    let (page, lines) =
        (service.json("/trace/5?offset=9"), service.get("/trace/5?offset=9&format=ndjson"));
    let steps: Vec<Value> =
        lines.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((steps.len(), &json!(steps)), (50, &page["steps"]));
    assert_eq!(lines.header("link"), Some(r#"</trace/5?format=ndjson&offset=59>; rel="next""#));
}
