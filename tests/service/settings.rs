//! Flags and variables.

use std::net::TcpListener;

use crate::support::{Service, nqueens, outcome};

#[test]
fn a_flag_beats_a_variable_which_beats_the_default_unless_it_is_empty() {
    let variables =
        [("NQUEENS_MAX_N", "9"), ("NQUEENS_MAX_LIMIT", "5"), ("NQUEENS_TIMEOUT", ""), ("PORT", "")];
    for command in ["", "serve"] {
        let service = Service::spawn(
            nqueens(&format!("{command} --bind 127.0.0.1:0 --max-n 10")).envs(variables),
        );
        let limits = service.json("/limits");
        assert_eq!([&limits["max_n"], &limits["max_limit"], &limits["max_list_n"]], [10, 5, 10]);
        assert_eq!(limits["timeout_seconds"], 30.0);
        assert_eq!((service.get("/count/10").status, service.get("/count/11").status), (200, 422));
    }
}

#[test]
fn a_bad_variable_does_not_matter_where_it_does_not_apply() {
    let variables = [("NQUEENS_MAX_N", "99"), ("NQUEENS_SIMD", "sse"), ("PORT", "abc")];
    assert_eq!(outcome(nqueens("count 6 --simd portable").envs(variables)).1, "4\n");
    let service =
        Service::spawn(nqueens("serve --bind 127.0.0.1:0 --max-n 9 --simd auto").envs(variables));
    assert_eq!(service.json("/limits")["max_n"], 9);
}

#[test]
fn port_applies_unless_the_address_has_its_own() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for flags in ["", "--bind 127.0.0.1"] {
        let (code, _, error) = outcome(nqueens(flags).env("PORT", &port));
        assert!(
            code == 1 && error.contains(&format!("cannot listen on 127.0.0.1:{port}")),
            "{error}"
        );
    }
    assert_eq!(
        Service::spawn(nqueens("--bind 127.0.0.1:0").env("PORT", &port)).get("/healthz").status,
        200
    );
}

#[test]
fn a_bad_setting_stops_start_up_with_its_name() {
    let lacking = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    for (variable, value, expected) in [
        ("NQUEENS_MAX_N", "33", "--max-n"),
        ("NQUEENS_MAX_N", "0", "--max-n"),
        ("NQUEENS_THREADS", "many", "--threads"),
        ("NQUEENS_TIMEOUT", "0s", "such as 30s"),
        ("NQUEENS_TIMEOUT", "1e99", "such as 30s"),
        ("NQUEENS_MAX_BODY", "lots", "such as 8MiB"),
        ("NQUEENS_CACHE_SIZE", "-1", "--cache-size"),
        ("NQUEENS_BIND", "8080", "such as 0.0.0.0:8080"),
        ("NQUEENS_CORS_ORIGINS", "example.com", "not an origin"),
        ("NQUEENS_LOG_FORMAT", "xml", "text, json"),
        ("NQUEENS_SIMD", "sse", "expected auto"),
        ("NQUEENS_SIMD", lacking, "this CPU has no"),
        ("PORT", "70000", "PORT is \"70000\""),
    ] {
        let (code, _, error) = outcome(nqueens("").env(variable, value));
        assert!(code == 2 && error.contains(expected), "{variable}={value}: {error}");
    }
}

#[test]
fn count_prints_the_number_alone() {
    for (arguments, count) in [
        ("8", "92\n"),
        ("8 --unique", "12\n"),
        ("13 --threads 7 --simd portable", "73712\n"),
        ("2", "0\n"),
    ] {
        assert_eq!(
            outcome(&mut nqueens(&format!("count {arguments}"))),
            (0, count.to_owned(), String::new())
        );
    }
    for arguments in
        ["0", "-1", "33", "abc", "8 --shards 4", "8 --shard 1", "8 --shards 4 --out x --shard 4"]
    {
        let (code, output, error) = outcome(&mut nqueens(&format!("count {arguments}")));
        assert!(
            code == 2 && output.is_empty() && error.starts_with("error:"),
            "{arguments}: {error}"
        );
    }
}
