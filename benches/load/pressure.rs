//! Requests that compete for memory with those that should not notice them.

use std::collections::BTreeMap;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::process::Service;
use crate::scenarios::report;
use crate::support::timed;

pub fn full_of_queens(n: usize, line_end: &str) -> String {
    format!("{}{line_end}", "Q".repeat(n)).repeat(n)
}

/// 17 clients send the largest bodies and ask for the largest boards.
pub fn bulky_mix() {
    const LENGTH: Duration = Duration::from_secs(40);
    let (service, start) = (Service::start(""), Instant::now());
    let drawing = full_of_queens(2_890, "\n");
    let answer = format!(r#"{{"answer":"{}"}}"#, full_of_queens(2_890, "\\n"));
    let client = |index: u64| {
        let seeds = (index << 32..).take_while(|_| start.elapsed() < LENGTH);
        Vec::from_iter(seeds.map(|seed| {
            let solve = format!("/solve/1000000?queens=0:0&seed={seed}");
            let (route, path, body, expected) = match index % 3 {
                0 => ("check", "/check/2890", Some(&drawing), r#""queen_count":8352100,"#),
                1 => ("grade", "/grade/2890", Some(&answer), r#""reason":"conflict""#),
                _ => ("solve", &*solve, None, r#""solvable":true,"columns":[0,"#),
            };
            // A refused upload may be cut off, which counts as status 0.
            let (status, body) =
                service.fetch(path, body.map(String::as_bytes)).unwrap_or_default();
            assert!(status != 200 || String::from_utf8_lossy(&body).contains(expected), "{path}");
            (route, status)
        }))
    };
    let mut outcomes = BTreeMap::<_, u32>::new();
    scope(|scope| {
        let clients = Vec::from_iter((0..17).map(|index| scope.spawn(move || client(index))));
        let answers = clients.into_iter().flat_map(|client| client.join().expect("right answers"));
        answers.for_each(|outcome| *outcomes.entry(outcome).or_default() += 1);
    });
    sleep(Duration::from_secs(10));
    let [peak, now] = ["VmHWM", "VmRSS"].map(|field| service.memory(field) / 1.048_576);
    println!("  {outcomes:?}\n  peak {peak:.0} MiB, and {now:.0} MiB ten seconds later");
}

pub fn beside_junk() {
    let service = Service::start("--cache-size 0");
    let board = service.time("/solve/10000", None, "\"solvable\":true").0;
    let check = |_| service.time("/check/10000", Some(board.as_bytes()), "\"solved\":true").1;
    report("/check/10000 alone", &Vec::from_iter((0..20).map(check)));

    let junk = "1 a, (Q]\n".repeat((8 << 20) / 9);
    let length = junk.len();
    let request = format!("POST /check/8 HTTP/1.1\r\nContent-Length: {length}\r\n\r\n{junk}");
    for (has_left, whose) in [(false, "waits"), (true, "has left")] {
        let beside = |round| {
            let _client = Some(service.send(&request)).filter(|_| !has_left);
            sleep(Duration::from_millis(20));
            check(round)
        };
        let millis = Vec::from_iter((0..5).map(beside));
        report(&format!("beside 8 MiB of junk whose client {whose}"), &millis);
    }
}

pub fn large_echo() {
    for n in [1_500, 2_890] {
        let (service, drawing) = (Service::start(""), full_of_queens(n, "\n"));
        let path = format!("/check/{n}?echo=true");
        let (response, seconds) = timed(|| service.fetch(&path, Some(drawing.as_bytes())));
        let (status, body) = response.expect("a response");
        assert!(
            status != 200 || body.ends_with(format!("{}]],\"blocked\":[]}}", n - 1).as_bytes())
        );
        println!("  {path}: {status} in {seconds:.1} s, peak {:.0} MB", service.memory("VmHWM"));
    }
}
