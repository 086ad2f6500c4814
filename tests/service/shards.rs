//! Shard files: resuming, merging and refusing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use crate::support::{nqueens, outcome};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// Finished counts as releases wrote them: two with each of the schemes `quarter-join-1`, `-2` and
/// `-3`, and then one with `subtrees-1`.
pub const STORED: [(&str, &str, u64); 7] = [
    ("v1/n12", "12 --shards 3", 14_200),
    ("v1/n12-unique", "12 --unique --shards 2", 1_787),
    ("v1/n15-tiles", "15 --shards 3", 2_279_184),
    ("v2/n15-tiles", "15 --blocked 3:4,0:1 --shards 3", 2_029_106),
    ("v1/n18-translates", "18 --shards 3", 666_090_624),
    ("v2/n18-translates", "18 --blocked 0:0 --shards 2", 648_880_252),
    ("v2/n12-subtrees", "12 --queens 0:3,5:9 --blocked 1:0 --shards 2", 110),
];

pub fn fixture(folder: &str) -> PathBuf {
    Path::new(FIXTURES).join(format!("shards-{folder}"))
}

pub fn count(arguments: &str, folder: &Path) -> Command {
    let mut command = nqueens(&format!("count {arguments} --out"));
    command.arg(folder);
    command
}

pub fn merge(folder: &Path) -> (i32, String, String) {
    outcome(nqueens("merge").arg(folder))
}

pub fn total(count: u64) -> (i32, String, String) {
    (0, format!("{count}\n"), String::new())
}

/// The same for a count that went on from shards that it found.
fn resumed(count: u64, found: &str) -> (i32, String, String) {
    (0, format!("{count}\n"), format!("found {found} shards\n"))
}

pub fn finished(arguments: &str) -> TempDir {
    let folder = tempdir().unwrap();
    assert_eq!(outcome(&mut count(arguments, folder.path())).0, 0);
    folder
}

#[track_caller]
pub fn assert_refused((code, output, error): (i32, String, String), causes: &[&str]) {
    assert!(
        code == 1 && output.is_empty() && causes.iter().all(|cause| error.contains(cause)),
        "{error}"
    );
}

#[test]
fn stored_files_still_merge() {
    for (folder, _, count) in STORED {
        assert_eq!(merge(&fixture(folder)), total(count));
    }
    assert_eq!(merge(&fixture("v1/retired-scheme")), total(92));
}

#[test]
fn an_unfinished_count_goes_on_in_its_own_scheme() {
    for (stored, arguments, expected) in STORED {
        let files = Vec::from_iter(fs::read_dir(fixture(stored)).unwrap().map(Result::unwrap));
        for first in ["", "--shard 1"] {
            let folder = tempdir().unwrap();
            fs::copy(files[0].path(), folder.path().join(files[0].file_name())).unwrap();
            assert_eq!(outcome(&mut count(&format!("{arguments} {first}"), folder.path())).0, 0);
            assert_eq!(outcome(&mut count(arguments, folder.path())).1, total(expected).1);
            for file in &files {
                let computed = fs::read(folder.path().join(file.file_name())).unwrap();
                assert_eq!(computed, fs::read(file.path()).unwrap());
            }
        }
    }
}

#[test]
fn shards_from_separate_runs_of_the_command_merge() {
    let folder = tempdir().unwrap();
    let nested = folder.path().join("new/folder");
    for (shard, options) in [(2, "--simd portable"), (0, "--threads 7"), (1, "--threads 1")] {
        let done = outcome(&mut count(
            &format!("13 --unique --shards 3 --shard {shard} {options}"),
            &nested,
        ));
        assert_eq!(done, (0, String::new(), String::new()));
    }
    assert_eq!(merge(&nested), total(9_233));
    assert_eq!(fs::read_dir(&nested).unwrap().count(), 3);
}

#[test]
fn missing_and_damaged_shards_are_named_and_counting_again_redoes_only_those() {
    let folder = finished("12 --shards 9");
    let file = |shard: u32| folder.path().join(format!("shard-{shard}-of-9.json"));
    let edit = |shard, change: &dyn Fn(String) -> String| {
        fs::write(file(shard), change(fs::read_to_string(file(shard)).unwrap())).unwrap()
    };
    fs::remove_file(file(0)).unwrap();
    edit(1, &|text| text[..40].to_owned());
    edit(2, &|text| text.replace(r#""sum": ""#, r#""sum": "1"#));
    edit(4, &|_| String::new());
    edit(5, &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let reformatted = fs::read(file(5)).unwrap();

    let causes = [
        "missing shards: 0-2,4",
        "shard-1-of-9.json is damaged (EOF",
        "shard-2-of-9.json is damaged (its checksum",
        "shard-4-of-9.json is damaged",
        "nqueens count 12 --shards 9 --out",
    ];
    assert_refused(merge(folder.path()), &causes);
    assert_eq!(outcome(&mut count("12 --shards 9", folder.path())), resumed(14_200, "5 of 9"));
    assert_eq!(fs::read(file(5)).unwrap(), reformatted);
}

#[test]
fn one_shard_of_very_many_is_quick_to_count_and_to_report() {
    let folder = finished("24 --shards 100000000 --shard 7");
    assert_refused(merge(folder.path()), &["missing shards: 0-6,8-99999999"]);
}

#[test]
fn foreign_and_doubled_files_are_refused_by_name_and_never_overwritten() {
    let name = "shard-1-of-3.json";
    let others = [
        finished("9 --shards 3"),
        finished("8 --shards 3 --unique"),
        finished("8 --shards 3 --blocked a1"),
    ];
    let retired = fixture("v1/retired-scheme");
    let foreign = [others[0].path(), others[1].path(), others[2].path(), &retired]
        .map(|other| fs::read(other.join(name)).unwrap());
    let cases = foreign.into_iter().map(|file| (file, "is from another run"));
    for (file, cause) in cases.chain([(br#"{"format":3}"#.to_vec(), "has format 3")]) {
        let folder = finished("8 --shards 3");
        fs::write(folder.path().join(name), &file).unwrap();
        for refusal in
            [merge(folder.path()), outcome(&mut count("8 --shards 3 --shard 1", folder.path()))]
        {
            assert_refused(refusal, &[&format!("{name} {cause}")]);
        }
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), file);
    }
    let folder = finished("8 --shards 3");
    fs::copy(folder.path().join(name), folder.path().join("copy.json")).unwrap();
    assert_refused(merge(folder.path()), &["copy.json and shard-1-of-3.json both hold shard 1"]);
    fs::rename(folder.path().join("copy.json"), folder.path().join("shard-2-of-3.json")).unwrap();
    assert_refused(merge(folder.path()), &["shard-2-of-3.json is misnamed, as it holds shard 1"]);
}

#[test]
fn a_position_resumes_however_it_is_written_and_no_other_does() {
    let folder = finished("8 --queens 0:1,3:2 --blocked 7:7 --shards 3 --shard 1");
    let hint = "nqueens count 8 --queens 0:1,3:2 --blocked 7:7 --shards 3 --out";
    assert_refused(merge(folder.path()), &["missing shards: 0,2", hint]);
    for other in ["", "--queens 0:1,3:2", "--queens 7:7 --blocked 0:1,3:2"] {
        let refusal = outcome(&mut count(&format!("8 {other} --shards 3"), folder.path()));
        assert_refused(refusal, &["another run (n = 8, queens 0:1,3:2, blocked 7:7, 3 shards"]);
    }
    let whole = outcome(&mut nqueens("count 8 --queens 0:1,3:2 --blocked 7:7"));
    assert_eq!(
        outcome(&mut count("8 --queens c5,b8 --blocked h1 --shards 3", folder.path())),
        resumed(whole.1.trim().parse().unwrap(), "1 of 3")
    );
    assert_eq!(whole, total(1));
}

#[test]
fn shards_of_a_large_position_are_as_quick_as_its_count() {
    // Only five staircases are open, which a listing gains much from and the join little.
    let is_closed =
        |&(row, column): &(u32, u32)| (2..7).all(|step| step * (row + step) % 31 != column);
    let squares =
        (0..31).flat_map(|row| (0..31).map(move |column| (row, column))).filter(is_closed);
    let squares = squares.map(|(row, column)| format!("{row}:{column}"));
    let narrow = format!("31 --blocked {}", Vec::from_iter(squares).join(","));
    // The last three rows have two columns between them.
    let squares = (2..30).map(|column| format!("27:{column},28:{column},29:{column}"));
    let dead = format!("30 --blocked {}", Vec::from_iter(squares).join(","));
    for position in [narrow, dead] {
        let (folder, whole) =
            (tempdir().unwrap(), outcome(&mut nqueens(&format!("count {position}"))));
        assert_eq!(outcome(&mut count(&format!("{position} --shards 3"), folder.path())), whole);
        assert_eq!(whole.0, 0);
    }
}

#[test]
fn a_folder_that_cannot_be_used_is_refused_before_any_work() {
    let folder = tempdir().unwrap();
    assert_refused(merge(folder.path()), &["holds no readable shard file"]);
    assert_refused(merge(&folder.path().join("nowhere")), &["cannot read", "nowhere"]);
    fs::write(folder.path().join("file"), "").unwrap();
    // This count would take centuries.
    assert_refused(
        outcome(&mut count("30 --shards 2", &folder.path().join("file"))),
        &["cannot create"],
    );
    if cfg!(target_os = "linux") {
        assert_refused(
            outcome(&mut count("30 --shards 2", Path::new("/proc/sys"))),
            &["cannot write to /proc/sys"],
        );
    }
}

#[test]
fn a_run_killed_at_random_moments_resumes_to_the_right_total() {
    let (folder, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(9));
    let command = || count("16 --shards 200 --threads 1", folder.path());
    let saved = || {
        let is_shard = |file: &fs::DirEntry| file.path().extension().is_some_and(|it| it == "json");
        fs::read_dir(folder.path()).unwrap().flatten().filter(is_shard).count()
    };
    let mut in_mid_run = 0;
    while in_mid_run < 12 {
        let (before, mut process) = (saved(), command().stdout(Stdio::null()).spawn().unwrap());
        while saved() == before && process.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_micros(random.u64(..3_000)));
        process.kill().unwrap();
        process.wait().unwrap();
        if !(before + 1..200).contains(&saved()) {
            break;
        }
        assert_refused(merge(folder.path()), &["missing shards"]);
        in_mid_run += 1;
    }
    // Where this thread is held up, a run may finish before all twelve.
    assert!(in_mid_run > 0);
    assert_eq!(outcome(&mut command()).1, "14772512\n");
}

#[test]
fn two_processes_can_share_a_folder() {
    let folder = tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                assert_eq!(outcome(&mut count("14 --shards 100", folder.path())).1, "365596\n")
            });
        }
    });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 100);
}

#[cfg(unix)]
#[test]
fn the_command_that_a_report_suggests_runs_as_it_is() {
    let parent = tempfile::tempdir().unwrap();
    for folder in ["my run", "it's $HOME; ls", "-run"] {
        let run = |arguments: &str, last: String| {
            outcome(nqueens(arguments).arg(last).current_dir(&parent))
        };
        assert_eq!(run("count 8 --shards 2 --shard 0", format!("--out={folder}")).0, 0);
        let report = run("merge --", folder.to_owned()).2;
        let script = report.lines().last().unwrap().replacen("nqueens", "\"$0\"", 1);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]).current_dir(&parent);
        assert_eq!(outcome(&mut shell).1, "92\n");
        assert_eq!(run("merge --", folder.to_owned()).1, "92\n");
    }
}
