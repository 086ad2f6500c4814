//! Any walk through the pages gives the full list exactly.

use serde_json::{Value, json};

use crate::support::{Service, oracle};

fn boards(page: &Value) -> &[Value] {
    let boards = page["solutions"].as_array().unwrap();
    assert_eq!(page["count"], boards.len());
    boards
}

/// Lists whose pages are whole or streamed, near the start or reached by counting subtrees.
const LISTS: [&str; 8] = [
    "/solutions/1?",
    "/solutions/6?",
    "/solutions/9?algorithm=swap&",
    "/solutions/12?",
    "/solutions/13?unique=true&board=columns&",
    "/solutions/13?queens=6:2&board=columns&",
    "/solutions/13?blocked=0:0,0:5,3:3,12:1&board=columns&",
    "/solutions/15?queens=3:7,14:0&limit=100000&board=columns&",
];

#[test]
fn random_walks_by_next_and_by_offset_give_the_full_list() {
    let (service, mut random) = (Service::start("--threads 3"), fastrand::Rng::with_seed(1850));
    for list in LISTS {
        let whole = service.json(list);
        let (whole, list) = (boards(&whole), list.replace("limit=100000&", ""));
        for _ in 0..3 {
            let mut seen = 0;
            while seen < whole.len() {
                let limit = random.usize(1..=whole.len().div_ceil(4));
                let mut url = Some(format!("{list}limit={limit}&offset={seen}"));
                for _ in 0..random.usize(1..4) {
                    let Some(page) = url.map(|url| service.json(&url)) else { break };
                    let end = whole.len().min(seen + limit);
                    assert_eq!(boards(&page), &whole[seen..end], "{list} from {seen}");
                    url = page["next"].as_str().map(str::to_owned);
                    assert_eq!(url.is_some(), end < whole.len(), "{list} from {seen}");
                    seen = end;
                }
            }
        }
    }
}

#[test]
fn offset_applies_after_after() {
    let (service, all) = (Service::start("--cache-size 0"), oracle::solutions(11));
    for (after, offset) in [(0, 0), (5, 7), (100, 2_400), (100, 2_578), (100, 2_579), (2_679, 0)] {
        let columns = all[after].iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let page = service
            .json(&format!("/solutions/11?board=columns&after={columns}&offset={offset}&limit=2"));
        assert_eq!(
            page["solutions"],
            json!(all.iter().skip(after + 1 + offset).take(2).collect::<Vec<_>>())
        );
    }
}

#[test]
fn past_the_end_is_an_empty_page() {
    let service = Service::start("");
    for query in [
        "offset=92",
        "offset=5000",
        &format!("offset={}", "9".repeat(60)),
        "algorithm=mask&offset=92",
    ] {
        let page = service.json(&format!("/solutions/8?{query}"));
        assert_eq!(page, json!({"n": 8, "solutions": [], "count": 0, "next": null}));
    }
}

#[test]
fn the_last_solution_of_a_large_board_mirrors_the_first() {
    let service = Service::start("");
    let page = |query: &str| service.json(&format!("/solutions/15?board=columns&limit=1&{query}"));
    let first = page("")["solutions"][0].clone();
    let mirrored: Vec<u64> =
        first.as_array().unwrap().iter().map(|column| 14 - column.as_u64().unwrap()).collect();
    assert_eq!(
        page("offset=2279183"),
        json!({"n": 15, "solutions": [mirrored], "count": 1, "next": null})
    );
}

#[test]
fn formats_without_a_next_field_name_it_in_a_link_header() {
    let service = Service::start("");
    for (format, limit) in [("ndjson", 5_000), ("text", 7_100), ("ndjson", 700)] {
        let whole = service.get(&format!("/solutions/12?format={format}"));
        assert_eq!(whole.header("link"), None);
        let (mut url, mut pages) =
            (Some(format!("/solutions/12?format={format}&limit={limit}")), Vec::new());
        while let Some(page) = url.map(|url| service.get(&url)) {
            url = page
                .header("link")
                .map(|link| link.strip_suffix(">; rel=\"next\"").unwrap()[1..].to_owned());
            pages.push(page.text());
        }
        assert_eq!(pages.len(), 14_200usize.div_ceil(limit));
        assert_eq!(pages.join(if format == "text" { "\n" } else { "" }), whole.text());
    }
}

#[test]
fn a_posted_position_pages_by_posting_it_again() {
    let (service, body) = (Service::start(""), r#"{"queens":["b4","d5"]}"#);
    let first = service.post("/solutions/8?limit=1&board=columns", body).json();
    assert_eq!(first["solutions"], json!([[4, 0, 7, 3, 1, 6, 2, 5]]));
    let second = service.post(first["next"].as_str().unwrap(), body).json();
    assert_eq!(
        (&second["solutions"], &second["next"]),
        (&json!([[4, 6, 0, 3, 1, 7, 5, 2]]), &Value::Null)
    );
}

#[test]
fn the_refusal_of_a_long_list_shows_a_url_that_works() {
    let service = Service::start("--max-limit 7");
    let problem = service.get("/solutions/18?board=columns").problem(422, "limit_exceeded");
    let url =
        problem["detail"].as_str().unwrap().split(' ').find(|word| word.starts_with('/')).unwrap();
    let page = service.json(url);
    assert_eq!(boards(&page).len(), 7);
    assert_eq!(boards(&service.json(page["next"].as_str().unwrap())).len(), 7);
}
