//! Checking a long count: `verify`, and `--progress`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::shards::{STORED, assert_refused, finished, fixture, merge, total};
use crate::support::{nqueens, outcome};

fn verify(arguments: &str, folder: &Path) -> (i32, String, String) {
    outcome(nqueens(&format!("verify {arguments}")).arg(folder))
}

/// Changes a field, and gives the file the checksum that the manual describes.
fn forge(file: &Path, field: &str, change: impl Fn(&Value) -> Value) {
    let mut record: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    record[field] = change(&record[field]);
    let values = record.as_object().unwrap().iter().filter(|(name, _)| *name != "checksum");
    let values = values.map(|(_, value)| value.as_str().map_or(value.to_string(), str::to_owned));
    let hash = xxhash_rust::xxh3::xxh3_64(Vec::from_iter(values).join(" ").as_bytes());
    record["checksum"] = format!("xxh3:{hash:016x}").into();
    fs::write(file, record.to_string()).unwrap();
}

fn add_to_sum(file: &Path, error: i64) {
    let sum = |sum: &Value| sum.as_str().unwrap().parse::<i64>().unwrap();
    forge(file, "sum", |old| (sum(old) + error).to_string().into());
}

#[test]
fn stored_counts_of_every_scheme_pass() {
    for (folder, ..) in STORED {
        let (code, output, error) = verify("", &fixture(folder));
        assert!(code == 0 && output.ends_with("none differs\n") && error.is_empty(), "{error}");
    }
    assert_refused(verify("", &fixture("v1/retired-scheme")), &["can't count the shards"]);
}

#[test]
fn a_wrong_sum_with_a_good_checksum_is_named() {
    for arguments in ["13", "13 --unique", "15 --blocked 3:4", "10 --queens 3:4"] {
        let folder = finished(&format!("{arguments} --shards 5"));
        let right: u64 = merge(folder.path()).1.trim().parse().unwrap();
        add_to_sum(&folder.path().join("shard-3-of-5.json"), 8);
        assert_eq!(
            merge(folder.path()),
            total(right + if arguments.contains("unique") { 1 } else { 8 })
        );

        let (code, output, error) = verify("--sample 99", folder.path());
        let named = Vec::from_iter(error.lines().filter(|line| line.starts_with("shard-")));
        assert!(
            matches!(named[..], [one] if one.starts_with("shard-3-of-5.json has the sum")),
            "{error}"
        );
        assert_refused((code, output, error), &["5 of 5 shards", "1 gave another sum"]);
    }
}

#[test]
fn the_sample_is_drawn_afresh_from_the_shards_that_are_there() {
    let folder = finished("10 --shards 5");
    fs::remove_file(folder.path().join("shard-0-of-5.json")).unwrap();
    let (_, output, _) = verify("", folder.path());
    assert!(output.starts_with("counted 3 of 4 shards"), "{output}");

    add_to_sum(&folder.path().join("shard-4-of-5.json"), -1);
    // Each run misses it with a chance of a half.
    for code in [0, 1] {
        assert!((0..64).any(|_| verify("--sample 2", folder.path()).0 == code));
    }
}

#[test]
fn a_back_end_that_is_named_is_used_and_otherwise_not_the_fastest() {
    let folder = finished("8 --shards 1");
    let used = |simd: &str| {
        let (_, output, _) = verify(&format!("--simd {simd}"), folder.path());
        output.split(" with ").nth(1).and_then(|rest| rest.split(',').next()).map(str::to_owned)
    };
    let names = ["avx512", "avx2", "neon", "portable"];
    let available = Vec::from_iter(names.into_iter().filter(|name| used(name).is_some()));
    for name in &available {
        assert_eq!(used(name).as_deref(), Some(*name));
    }
    assert_eq!(used("auto").as_deref(), Some(*available.get(1).unwrap_or(&"portable")));
}

#[test]
fn an_odd_total_is_refused_where_a_mirror_makes_it_even() {
    for arguments in ["2", "8", "9 --queens 4:4", "8 --blocked 0:0"] {
        let folder = finished(&format!("{arguments} --shards 2"));
        add_to_sum(&folder.path().join("shard-1-of-2.json"), 1);
        assert_refused(merge(folder.path()), &["no count has the sum"]);
    }
    for arguments in ["1", "4 --queens 0:1", "4 --queens 0:1,3:2"] {
        assert_eq!(merge(finished(&format!("{arguments} --shards 2")).path()), total(1));
    }
}

#[test]
fn a_faulty_folder_is_not_passed() {
    let folder = finished("8 --shards 3");
    fs::write(folder.path().join("shard-1-of-3.json"), "{").unwrap();
    assert_refused(verify("", folder.path()), &["shard-1-of-3.json is damaged"]);
    assert_refused(verify("", tempdir().unwrap().path()), &["holds no readable shard file"]);
    assert_eq!(verify("--sample 0", folder.path()).0, 2);
}

#[test]
fn values_that_no_count_writes_are_refused_whatever_the_checksum() {
    let name = "shard-0-of-1.json";
    let cases = [
        ("8", "n", json!(33), "not one that can be counted"),
        ("8", "n", json!(0), "not one that can be counted"),
        ("8", "format", json!(2), "not those of format 2"),
        ("8", "sum", json!("-92"), "no count has the sum"),
        ("8 --unique", "sum", json!("97"), "no count has the sum"),
        ("8 --queens 0:1", "format", json!(1), "not those of format 1"),
        ("8 --queens 0:1", "queens", json!("0:8"), "not one that can be counted"),
        ("8 --queens 0:1", "queens", json!("b8"), "not one that can be counted"),
        ("8 --queens 0:1", "blocked", json!("$(ls)"), "not one that can be counted"),
        ("8 --queens 0:1", "unique", json!(true), "not one that can be counted"),
    ];
    for (arguments, field, value, cause) in cases {
        let folder = finished(&format!("{arguments} --shards 1"));
        forge(&folder.path().join(name), field, |_| value.clone());
        assert_refused(merge(folder.path()), &[cause]);
    }
}

#[test]
fn progress_is_written_to_a_log_only_when_asked_for() {
    let run =
        |flag: &str| outcome(&mut nqueens(&format!("count 24 --threads 1 --timeout 2s {flag}")));
    let ((code, output, log), (_, _, silent)) = std::thread::scope(|scope| {
        let silent = scope.spawn(|| run(""));
        (run("--progress"), silent.join().unwrap())
    });
    assert_eq!((code, output.as_str()), (124, ""));
    assert!(log.starts_with("progress: 0.") && log.lines().count() <= 3, "{log}");
    assert_eq!(silent, "error: not finished within 2s\n");
}
