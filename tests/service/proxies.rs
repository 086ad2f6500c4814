//! What a proxy in front needs: short headers, and a path prefix.

use crate::support::{Service, nqueens, outcome};

#[test]
fn a_padded_query_makes_no_long_link() {
    let service = Service::start("");
    let usual = "/solutions/8?format=ndjson&limit=1&blocked=7:0&after=0,4,7,5,2,6,1,3";
    for query in [
        format!("limit=1&blocked={}a1", "a1,".repeat(1_400)),
        format!("limit={}1&blocked=a1", "0".repeat(5_000)),
        format!("limit=1&blocked=a1{0}&queens={0}", "+".repeat(5_000)),
    ] {
        let response = service.get(&format!("/solutions/8?format=ndjson&{query}"));
        assert_eq!(response.header("link").unwrap(), format!("<{usual}>; rel=\"next\""));
    }
}

#[test]
fn every_url_has_the_base_path_whether_or_not_it_was_stripped() {
    let service = Service::start("--base-path games/queens/");
    for sent in ["", "/games/queens"] {
        let get = |path: &str| service.get(&format!("{sent}{path}"));
        let next = get("/solutions/8?limit=91").json()["next"].as_str().unwrap().to_owned();
        assert!(next.starts_with("/games/queens/solutions/8?limit=91&after="));
        assert_eq!(service.json(&next)["count"], 1);
        let link = "</games/queens/trace/4?limit=1&format=ndjson&offset=1>; rel=\"next\"";
        assert_eq!(get("/trace/4?limit=1&format=ndjson").header("link"), Some(link));
        assert!(
            get("/solutions/15").text().contains("ask for /games/queens/solutions/15?limit=100")
        );
        assert!(
            get("/nope").text().contains("`/games/queens/nope`; try /games/queens/solutions/8")
        );

        for page in ["/", "/?view=play", "/docs"] {
            let page = get(page).text();
            let urls = Vec::from_iter(page.split("=\"").filter(|value| value.starts_with('/')));
            assert!(urls.len() > 5);
            for url in urls.iter().map(|rest| rest.split('"').next().unwrap()) {
                assert!(
                    url.starts_with("/games/queens/") && service.get(url).status == 200,
                    "{url}"
                );
            }
        }
    }
    assert_eq!(service.get("/games/queens").status, 200);
    assert_eq!(service.get("/games/queensland/count/8").status, 404);
}

#[test]
fn a_base_path_is_plain_and_hides_no_route() {
    for (path, cause) in [
        ("/a\"><b", "such as /queens"),
        ("/a/../b", "such as /queens"),
        ("https://example.com/queens", "such as /queens"),
        ("/count", "the route /count"),
        ("/docs/queens", "the route /docs"),
    ] {
        let (code, _, error) = outcome(nqueens("--bind 127.0.0.1:0 --base-path").arg(path));
        assert!(code == 2 && error.contains(cause), "{path}: {error}");
    }
}
