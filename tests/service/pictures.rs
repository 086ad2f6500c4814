//! `/picture`, read back with an XML parser and compared with a judge that tries every pair.

use std::collections::BTreeSet;
use std::io::Read;

use roxmltree::Document;
use serde_json::json;

use crate::support::Service;

type Square = [i32; 2];
type Squares = BTreeSet<Square>;

const SIDE: i32 = 100;

/// The numbers of each subpath of the path whose attribute has this value.
fn subpaths(svg: &Document, attribute: &str, value: &str) -> Vec<Vec<i32>> {
    let path = svg.descendants().find(|node| node.attribute(attribute) == Some(value));
    let numbers = |subpath: &str| {
        subpath.split([' ', 'h', 'L']).map(|number| number.parse::<i32>().unwrap() / SIDE).collect()
    };
    path.map_or("", |path| path.attribute("d").unwrap()).split('M').skip(1).map(numbers).collect()
}

fn marked(svg: &Document, id: &str) -> Squares {
    let singly = svg.root_element().children().filter_map(|node| {
        node.attribute("href").filter(|href| href[1..] == *id)?;
        Some(["y", "x"].map(|axis| node.attribute(axis).unwrap().parse::<i32>().unwrap() / SIDE))
    });
    let runs = subpaths(svg, "stroke", &format!("url(#every-{id})")).into_iter();
    singly.chain(runs.flat_map(|run| (0..run[2]).map(move |at| [run[1], run[0] + at]))).collect()
}

fn texts<'a>(svg: &'a Document, tag: &str) -> Vec<&'a str> {
    svg.descendants().filter(|node| node.has_tag_name(tag)).flat_map(|node| node.text()).collect()
}

fn attack([a, b]: [Square; 2]) -> bool {
    let (down, across) = ((a[0] - b[0]).abs(), (a[1] - b[1]).abs());
    a != b && (down == 0 || across == 0 || down == across)
}

fn squares_between([from, to]: [Square; 2]) -> Squares {
    let step = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
    let next = |&at: &Square| (at != to).then(|| [at[0] + step[0], at[1] + step[1]]);
    std::iter::successors(Some(from), next).collect()
}

#[test]
fn it_shows_the_position_and_exactly_its_attacks() {
    let (service, mut random) = (Service::start(""), fastrand::Rng::with_seed(8));
    let cases = [(1, 1, 0), (4, 0, 3), (8, 5, 9), (9, 30, 30), (30, 12, 500), (30, 400, 20)];
    for (n, queens, blocked) in cases.into_iter().cycle().take(30) {
        let [queens, blocked] = [queens, blocked].map(|count| {
            Squares::from_iter((0..count).map(|_| [(); 2].map(|()| random.i32(0..n))))
        });
        let body = json!({"queens": queens, "blocked": blocked}).to_string();
        let text = service.post(&format!("/picture/{n}"), body).text();
        let svg = Document::parse(&text).unwrap();

        let pairs = queens.iter().flat_map(|&a| queens.range(a..).map(move |&b| [a, b]));
        let pairs = BTreeSet::from_iter(pairs.filter(|&pair| attack(pair)));
        let in_conflict =
            &Squares::from_iter(pairs.iter().flatten().copied()) | &(&queens & &blocked);
        assert_eq!(marked(&svg, "queen-in-conflict"), in_conflict);
        assert_eq!(marked(&svg, "queen"), &queens - &in_conflict);
        assert_eq!(marked(&svg, "blocked"), blocked);

        let mut joined = BTreeSet::new();
        for line in subpaths(&svg, "class", "attacks") {
            let ends = [[line[1], line[0]], [line[3], line[2]]];
            assert!(pairs.contains(&ends));
            let on_it = &squares_between(ends) & &queens;
            joined
                .extend(on_it.iter().flat_map(|&a| on_it.range(a..).skip(1).map(move |&b| [a, b])));
        }
        assert_eq!(joined, pairs);

        let conflicts = pairs.len() + (&queens & &blocked).len();
        let said = if conflicts == 0 { "No".to_owned() } else { conflicts.to_string() };
        assert!(texts(&svg, "desc")[0].contains(&format!(". {said} conflict")));
    }
}

#[test]
fn it_is_described_and_needs_nothing_else() {
    let service = Service::start("");
    let text = service.get("/picture/4?queens=0:0,1:1&blocked=1:1").text();
    let svg = Document::parse(&text).unwrap();
    assert!(svg.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    assert_eq!(texts(&svg, "title"), ["4×4 board with 2 queens and 2 conflicts"]);
    let description = "Rows and columns count from 0 at the top left. \
        2 queens: row 0, column 0; row 1, column 1. 1 blocked square: row 1, column 1. 2 conflicts: \
        row 0, column 0 and row 1, column 1 share a diagonal; row 1, column 1 is blocked.";
    assert_eq!(texts(&svg, "desc"), [description]);
    assert!(texts(&svg, "text").is_empty());
    for href in svg.descendants().filter_map(|node| node.attribute("href")) {
        assert!(svg.descendants().any(|node| node.attribute("id") == href.strip_prefix('#')));
    }

    assert!(service.get("/picture/4?columns=1,3,0,2").text().contains("4 queens, solved</title>"));
}

#[test]
fn labels_name_squares_as_the_reader_does() {
    let service = Service::start("");
    let labels = |n: u32| {
        let text = service.get(&format!("/picture/{n}?labels=true")).text();
        texts(&Document::parse(&text).unwrap(), "text").join(" ")
    };
    assert_eq!(labels(3), "3 a 2 b 1 c");
    assert!(labels(26).ends_with("2 y 1 z"));
    assert!(labels(27).starts_with("0 0 1 1") && labels(27).ends_with("26 26"));
    assert!(labels(100).ends_with("90 90 95 95"));
}

#[test]
fn a_crowded_board_stays_small() {
    let service = Service::start("");
    for (rows, queens, most_bytes) in
        [(["QQ", "QQ"], 10_000, 24_000), (["QX", "XQ"], 5_000, 170_000)]
    {
        let drawing = rows.map(|pair| pair.repeat(50) + "\n").concat().repeat(50);
        let text = service.post("/picture/100?labels=true&cells=Q.X", drawing).text();
        assert!(text.len() < most_bytes, "{}", text.len());
        assert_eq!(marked(&Document::parse(&text).unwrap(), "queen-in-conflict").len(), queens);
    }
}

#[test]
fn it_is_cached_compressed_and_capped_like_any_answer() {
    let (service, url) = (Service::start(""), "/picture/8?queens=b4,d5&labels=true");
    let plain = service.get(url);
    assert_eq!(plain.header("content-type"), Some("image/svg+xml"));
    let held = [("if-none-match", plain.header("etag").unwrap())];
    assert_eq!(service.get_with("/picture/8?labels=1&queens=3:3,4:1", &held).status, 304);
    assert_eq!(service.get_with("/picture/8?queens=b4,d5", &held).status, 200);

    let (packed, mut unpacked) =
        (service.get_with(url, &[("accept-encoding", "gzip")]), Vec::new());
    flate2::read::GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, plain.body);

    let refusal = service.get("/picture/101").problem(422, "limit_exceeded");
    assert_eq!(refusal["max"], service.json("/limits")["max_picture_n"]);
    service.post("/picture/4", "<script>").problem(400, "invalid_position");
}
