//! The files of the pages, at URLs that can be cached for good.

use crate::support::Service;

/// The URLs of the assets that a page names.
fn assets_of(service: &Service, page: &str) -> Vec<String> {
    let page = service.get(page).text();
    page.split('"').filter(|value| value.starts_with("/assets/")).map(str::to_owned).collect()
}

#[test]
fn the_pages_name_assets_that_never_change() {
    let (service, replica) = (Service::start(""), Service::start("--max-n 9"));
    for page in ["/", "/docs"] {
        assert_eq!(service.get(page).header("cache-control"), Some("no-cache"));
        let urls = assets_of(&service, page);
        assert!(urls.len() > 5 && urls == assets_of(&replica, page));
        for url in urls {
            let name = url.rsplit('/').next().unwrap();
            let (lasting, plain) = (service.get(&url), service.get(&format!("/assets/{name}")));
            assert!(lasting.status == 200 && lasting.body == plain.body, "{url}");
            assert_eq!(
                [lasting.header("cache-control"), plain.header("cache-control")],
                [Some("public, max-age=31536000, immutable"), Some("no-cache")]
            );
        }
    }
}

#[test]
fn another_releases_asset_is_not_found_and_adds_no_series() {
    let service = Service::start("");
    let stale = service.get("/assets/0123456789abcdef/main.js");
    stale.problem(404, "not_found");
    assert_eq!(stale.header("cache-control"), Some("no-store"));

    for path in ["/assets/nope.js", "/assets/index.html", "/assets/%ff", "/assets/..%2fmod.rs"] {
        service.get(path).problem(404, "not_found");
    }

    service.get(&assets_of(&service, "/")[0]);
    assert_eq!(
        service.metric(r#"requests_total{route="/assets/{digest}/{name}",status="200"}"#),
        1
    );
    assert_eq!(
        service.metric(r#"requests_total{route="/assets/{digest}/{name}",status="404"}"#),
        1
    );
}
