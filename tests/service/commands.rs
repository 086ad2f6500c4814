//! Each operation as a command.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Service, nqueens, outcome, with_input};

/// The words of the command that asks the same as a URL.
fn words(url: &str) -> Vec<String> {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let path = path.split('/').filter(|segment| !segment.is_empty()).map(str::to_owned);
    let pairs = form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name != "_");
    path.chain(pairs.map(|(name, value)| format!("--{name}={value}"))).collect()
}

#[test]
fn each_command_prints_its_routes_bytes_or_its_refusal() {
    let service = Service::start("");
    let spec = service.json("/openapi.json");
    let paths = spec["paths"].as_object().unwrap().keys();
    let operations = BTreeSet::from_iter(paths.filter_map(|path| path.strip_suffix("/{n}")));
    let mut answered = BTreeSet::new();

    let transcript = include_str!("../fixtures/transcript.txt");
    for request in transcript.split("\n\n").filter_map(|entry| entry.lines().next()) {
        let (line, body) = request.split_once(" | body: ").unwrap_or((request, ""));
        let (method, url) = line.split_once(' ').unwrap();
        let operation = operations.iter().find(|name| url.starts_with(&format!("{name}/")));
        let (Some(operation), "GET" | "POST", false) = (operation, method, url.contains(" | "))
        else {
            continue;
        };
        let body = body.replace("\\n", "\n");
        let response = service.request(method, url, &[], body.as_bytes());
        let detail = || response.json()["detail"].as_str().unwrap().to_owned();
        // A command has no caps, and the parser of its flags has words of its own.
        let differs = ["from 1 to", "in pages", "unknown parameter", "more than once"];
        if ![200, 400, 422].contains(&response.status)
            || (response.status != 200 && differs.iter().any(|words| detail().contains(words)))
        {
            continue;
        }

        // Without a position, the command reads its input where the route takes an empty board.
        let is_bare_check = *operation == "/check" && method == "GET" && !url.contains('?');
        if is_bare_check {
            continue;
        }
        let words =
            [words(url), Vec::from_iter((method == "POST").then(|| "-".to_owned()))].concat();
        let has_failed = ["/check", "/compare"].contains(operation)
            && !response.text().contains(r#""solved":true"#)
            && !response.text().contains(r#""correct":true"#)
            && !["Solved", "Correct"].iter().any(|pass| response.text().starts_with(pass));
        let code = i32::from(has_failed);
        let expected = match (response.status, *operation, response.text()) {
            (200, "/count", _) => (0, format!("{}\n", response.json()["count"]), String::new()),
            (200, _, text) if text.is_empty() || text.ends_with('\n') => {
                (code, text, String::new())
            }
            (200, _, text) => (code, text + "\n", String::new()),
            _ => (2, String::new(), format!("error: {}\n", detail())),
        };
        answered.extend((response.status == 200).then_some(*operation));
        assert!(with_input(&words, (method == "POST").then_some(&body)) == expected, "{request}");
    }
    assert_eq!(answered, operations);
}

#[test]
fn a_position_comes_from_a_file_or_from_flags() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("board.txt"), ".X..\r\n....\r\n....\r\n....\r\n").unwrap();
    let run = |arguments| outcome(nqueens(arguments).current_dir(folder.path()));
    assert_eq!(run("solutions 4 --format text --board columns board.txt").1, "2,0,3,1\n");
    assert_eq!(run("count 4 board.txt").1, "1\n");
    assert_eq!(run("count --queens b4,d5 8 --threads 3").1, "2\n");
    assert_eq!(run("count --unique +8").1, "12\n");

    for (arguments, cause) in [
        ("solve 4 missing.txt", "cannot read missing.txt"),
        ("solve 4 .", "cannot read ."),
        ("grade 4 .", "cannot read ."),
        ("solve 5 board.txt", "line 1"),
        ("solve 4 board.txt --queens a1", "not both"),
        ("solutions 8 --limit -1", "limit must be a whole number"),
        ("hints 33", "from 1 to 32"),
        ("count 4 --algorithm scan --shards 2 --out run", "--shards is not for a classic"),
        ("puzzle 8 --queens a1", "--queens"),
    ] {
        let (code, output, error) = run(arguments);
        assert!(code == 2 && output.is_empty() && error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_command_quietly() {
    for arguments in
        ["solutions 24 --format ndjson", "trace 24 --format ndjson --limit 9999999999999"]
    {
        let mut command = nqueens(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(serde_json::from_str::<serde_json::Value>(&first).is_ok());
        let ending = child.wait_with_output().unwrap();
        assert_eq!((ending.status.code(), ending.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_start_are_an_error() {
    let no_stack_fits = (1u64 << 60).to_string();
    for arguments in [
        "count 14 --threads 1000",
        "hints 9 --threads 2",
        "solutions 12",
        "serve --bind 127.0.0.1:0",
    ] {
        let (code, _, error) = outcome(nqueens(arguments).env("RUST_MIN_STACK", &no_stack_fits));
        assert!(code == 1 && error.starts_with("error: cannot start"), "{arguments}: {error}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure_that_loses_no_count() {
    for (arguments, said) in [("solutions 8", "cannot print"), ("count 8", "the count is 92")] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let (code, _, error) = outcome(nqueens(arguments).stdout(full));
        assert!(code == 1 && error.contains(said), "{error}");
    }
}
