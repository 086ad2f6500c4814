//! The service in a real cgroup, with everything that takes memory at once. This needs root.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::pressure::full_of_queens;
use crate::process::Service;
use crate::queueing::Requests;

const LENGTH: Duration = Duration::from_secs(12);

/// A group with a memory limit, which is removed when this is dropped.
struct Cgroup(PathBuf);

impl Cgroup {
    fn new(bytes: usize) -> std::io::Result<Self> {
        let membership = fs::read_to_string("/proc/self/cgroup")?;
        // In v2, a group that has processes can't limit its children, so this one goes at the top.
        let (parent, limit) = match membership.lines().find_map(|line| line.split_once(":memory:"))
        {
            Some((_, own)) => (format!("/sys/fs/cgroup/memory{own}"), "memory.limit_in_bytes"),
            None => ("/sys/fs/cgroup".to_owned(), "memory.max"),
        };
        let group = Self(format!("{parent}/nqueens-load-{}", std::process::id()).into());
        fs::create_dir(&group.0)?;
        fs::write(group.0.join(limit), bytes.to_string()).map(|()| group)
    }
}

impl Drop for Cgroup {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}

pub fn within_limits() {
    let requests = Requests::new();
    for (mib, threads) in
        [128, 256, 512].into_iter().flat_map(|mib| [(mib, 2), (mib, 16), (mib, 64)])
    {
        let group = match Cgroup::new(mib << 20) {
            Ok(group) => group,
            Err(error) => return println!("  skipped, as no cgroup can be made: {error}"),
        };
        let service = Service::start_in(&group.0, &format!("--threads {threads}"));
        let limits: Value = service.time("/limits", None, "max_body").0.parse().expect("JSON");
        let limit = |name: &str| limits[name].as_u64().expect("a cap") as usize;

        let n = limit("max_solve_n");
        let solved = service.time(&format!("/solve/{n}?seed=1"), None, "\"solvable\":true").0;
        service.time(&format!("/check/{n}"), Some(solved.as_bytes()), "\"solved\":true");
        let long = service.begin("/solutions/18?unique=true&offset=40000000&limit=1");
        sleep(Duration::from_millis(300));
        service.time("/count/15", None, "2279184");
        drop(long);

        let outcomes = everything_at_once(&service, &requests, limit);
        let peak = service.memory("VmHWM") / 1.048_576;
        println!("  {mib} MiB, --threads {threads}: peak {peak:.0} MiB; {outcomes:?}");
    }
}

/// Fills every job, and adds the largest bodies and answers, streams and stalled readers. Returns
/// how often each kind of request got each status.
fn everything_at_once(
    service: &Service,
    requests: &Requests,
    limit: impl Fn(&str) -> usize,
) -> BTreeMap<(&'static str, u16), u32> {
    let side = limit("max_body").isqrt() - 1;
    let (drawing, n) = (full_of_queens(side, "\n"), limit("max_solve_n"));
    let (start, jobs) = (Instant::now(), limit("max_jobs"));
    let client = |index: usize| {
        let mut stalled = Vec::new();
        let rounds = (0..).take_while(|_| start.elapsed() < LENGTH);
        Vec::from_iter(rounds.map(|round| {
            let seed = 64 * round + index;
            let (kind, (path, expected), body) = match index {
                0 | 1 => (
                    "check",
                    (format!("/check/{side}"), format!("\"queen_count\":{}", side * side)),
                    Some(drawing.as_bytes()),
                ),
                2 | 3 => (
                    "solve",
                    (format!("/solve/{n}?queens=0:0&seed={seed}"), "\"solvable\":true".to_owned()),
                    None,
                ),
                4 | 5 => {
                    if stalled.len() < jobs {
                        stalled.push(service.begin(&format!("/solve/{n}?seed={seed}")));
                        stalled.push(
                            service.send(
                                "GET /solutions/14 HTTP/1.1\r\nAccept-Encoding: gzip\r\n\r\n",
                            ),
                        );
                    }
                    let path = format!("/solutions/18?limit=20000&offset={seed}");
                    ("list", (path, "\"count\":20000".to_owned()), None)
                }
                6 => ("count", requests.get("count", 17, seed), None),
                _ => ("hints", requests.get("hints", 18, seed), None),
            };
            // A refused upload may be cut off, which counts as status 0.
            let (status, body) = service.fetch(&path, body).unwrap_or_default();
            assert!(status != 200 || String::from_utf8_lossy(&body).contains(&expected), "{path}");
            sleep(Duration::from_millis(if status == 200 { 0 } else { 200 }));
            (kind, status)
        }))
    };
    let mut outcomes = BTreeMap::new();
    scope(|scope| {
        let clients = Vec::from_iter((0..7 + jobs).map(|index| scope.spawn(move || client(index))));
        let answers = clients.into_iter().flat_map(|client| client.join().expect("right answers"));
        answers.for_each(|outcome| *outcomes.entry(outcome).or_default() += 1);
    });
    outcomes
}
