//! Keeps the README and the docs true.

use std::process::Command;

use crate::support::{Service, nqueens, outcome};

/// Runs each `$ command` in the `console` blocks of a page, and compares what it prints.
#[cfg(unix)]
fn replay(page: &str) -> usize {
    let (service, folder) = (Service::start(""), tempfile::tempdir().unwrap());
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_nqueens")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let mut replayed = 0;
    for entry in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let end = entry
            .find("\nEOF")
            .map_or_else(|| entry.find('\n').unwrap_or(entry.len()), |at| at + 4);
        let (command, expected) = entry.split_at(end);
        let script = format!("exec 2>&1\n{}", command.replace("localhost:8080", &service.address));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script])
            .current_dir(folder.path())
            .env("PATH", &path)
            .env("no_proxy", "*");
        assert_eq!(outcome(&mut shell).1.trim(), expected.trim(), "{command}");
        replayed += 1;
    }
    replayed
}

#[cfg(unix)]
#[test]
fn the_commands_shown_print_what_is_shown() {
    if Command::new("curl").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have curl");
        return eprintln!("skipped: curl is not installed");
    }
    for page in [
        include_str!("../../README.md"),
        include_str!("../../docs/recipes.md"),
        include_str!("../../docs/long-counts.md"),
    ] {
        assert!(replay(page) > 0);
    }
}

#[test]
fn every_setting_is_in_the_operations_page() {
    let (page, help) =
        (include_str!("../../docs/operations.md"), outcome(&mut nqueens("serve --help")).1);
    let flags: Vec<&str> = help
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|word| word.starts_with("--"))
        .collect();
    assert!(flags.len() > 10);
    for flag in flags {
        assert!(page.contains(&format!("| `{flag}` |")), "{flag}");
    }
}
