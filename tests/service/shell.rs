//! The commands among pipes, loops, time limits and slips of the hand.

use std::process::Stdio;

use crate::support::{nqueens, outcome, with_input};

fn piped(arguments: &str, input: &str) -> (i32, String, String) {
    with_input(&Vec::from_iter(arguments.split(' ')), Some(input))
}

#[test]
fn check_reads_a_pipe_unless_it_has_a_position_and_exits_with_0_only_if_solved() {
    for (arguments, input, expected_code, expected) in [
        ("", "1 3 0 2", 0, "Solved"),
        ("", "0 1 2 3\n", 1, "6 conflicts"),
        ("", "{}", 1, "No conflicts, with 0"),
        (" --queens a1", "[0,0,0,0]", 1, "No conflicts, with 1"),
        (" --givens a1", "[0,0,0,0]", 1, "No conflicts, with 1"),
    ] {
        let (code, output, error) = piped(&format!("check 4 --format text{arguments}"), input);
        assert!(output.starts_with(expected) && error.is_empty(), "{output}{error}");
        assert_eq!(code, expected_code, "{input}");
    }
    for input in ["no board", "", " \r\n"] {
        let (code, output, _) = piped("check 8", input);
        assert_eq!((code, &*output), (2, ""), "{input:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_while_read_loop_keeps_its_lines() {
    let script = r#"printf '4\n5\n6\n' | while read n; do
        "$0" count $n; "$0" solve $n >/dev/null; "$0" check $n --queens 0:0 >/dev/null || :
    done"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_nqueens")]);
    assert_eq!(outcome(&mut shell), (0, "2\n10\n4\n".to_owned(), String::new()));
}

/// The master side of a pseudo-terminal is a terminal too, and echoes what is written to it.
#[cfg(target_os = "linux")]
#[test]
fn a_pipe_that_is_not_read_is_pointed_out_at_a_terminal() {
    use std::io::{BufRead, BufReader, Write};
    let first_line = |arguments: &str, input: Stdio| {
        let mut terminal =
            std::fs::File::options().read(true).write(true).open("/dev/ptmx").unwrap();
        let mut command = nqueens(arguments);
        assert_eq!(outcome(command.stdin(input).stderr(terminal.try_clone().unwrap())).0, 0);
        terminal.write_all(b"nothing\n").unwrap();
        BufReader::new(terminal).lines().next().unwrap().unwrap()
    };
    for arguments in ["count 8", "solve 8", "hints 8"] {
        assert!(first_line(arguments, Stdio::piped()).contains("only if the last argument is -"));
    }
    assert_eq!(first_line("count 8", Stdio::null()), "nothing");
    assert_eq!(first_line("count 8 --queens a1", Stdio::piped()), "nothing");
}

#[test]
fn a_command_that_runs_out_of_time_exits_with_124() {
    let endless =
        ["count 28", "hints 28", "solutions 28 --sample 1", "trace 28 --offset 99999999999999"];
    // These wait for input that never comes.
    for arguments in endless.into_iter().chain(["check 8", "solve 8 -", "grade 8"]) {
        let (input, _open) = std::io::pipe().unwrap();
        let mut command = nqueens(&format!("{arguments} --threads 1 --timeout 50ms"));
        let (code, _, error) = outcome(command.stdin(input));
        assert_eq!((code, &*error), (124, "error: not finished within 50ms\n"), "{arguments}");
    }
    assert_eq!(outcome(&mut nqueens("count 8 --timeout 1h")).1, "92\n");
    assert_eq!(outcome(&mut nqueens("count 8 --timeout soon")).0, 2);
    // The variable is the service's.
    assert_eq!(outcome(nqueens("count 15").env("NQUEENS_TIMEOUT", "1ms")).1, "2279184\n");
}

#[test]
fn what_is_suggested_for_a_slip_works() {
    for (arguments, suggested, expected) in [
        ("8", "count 8", "92"),
        ("8080", "solve 8080", r#""solvable":true"#),
        ("check 8 0,4,7,5,2,6,1,3", "check 8 --columns 0,4,7,5,2,6,1,3", r#""solved":true"#),
        ("count 8 b4,d5", "count 8 --queens b4,d5", "2"),
        ("count 4 1,,,2", "count 4 --columns 1,,,2", "1"),
    ] {
        let (code, _, error) = outcome(&mut nqueens(arguments));
        assert!(code == 2 && error.contains(&format!("`nqueens {suggested}`")), "{error}");
        assert!(outcome(&mut nqueens(suggested)).1.contains(expected), "{suggested}");
    }
    let error = outcome(&mut nqueens("check 4 1Q2/3Q/Q3/2Q1")).2;
    assert!(error.contains("`echo 1Q2/3Q/Q3/2Q1 | nqueens check 4 -`"), "{error}");
    assert!(!outcome(&mut nqueens("check 4 board.txt")).2.contains("try"));
}

#[test]
fn the_first_help_has_commands_and_examples_that_work() {
    let (help, folder) = (outcome(&mut nqueens("--help")).1, tempfile::tempdir().unwrap());
    assert!(help.contains("\n  completions ") && !help.contains("--max-n"), "{help}");
    assert!(outcome(&mut nqueens("serve --help")).1.contains("--max-n"));
    let examples = Vec::from_iter(help.lines().filter_map(|line| line.strip_prefix("  nqueens ")));
    assert!(examples.len() >= 3);
    for example in examples {
        let (arguments, file) = example.split_once(" > ").unwrap_or((example, "output"));
        let (code, output, error) = outcome(nqueens(arguments).current_dir(&folder));
        assert_eq!((code, &*error), (0, ""), "{example}");
        std::fs::write(folder.path().join(file), output).unwrap();
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (code, script, _) = outcome(&mut nqueens(&format!("completions {shell}")));
        let words = ["puzzles", "merge", "shards", "difficulty", "max-n"];
        assert!(code == 0 && words.iter().all(|word| script.contains(word)), "{shell}");
    }
    assert_eq!(outcome(&mut nqueens("completions cmd")).0, 2);
}
