//! A command's last argument: a file, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};

use super::{Failure, tips};
use crate::api::{Body, POSITION_LISTS, Spec};
use crate::config::Caps;

const FILE: &str = "file";

pub fn argument(operation: &Spec) -> Option<Arg> {
    let help = match operation.body {
        Body::Nothing => return None,
        Body::Submissions => {
            "JSON objects with an answer, and perhaps a puzzle and an id [default: standard input]"
        }
        Body::Boards => {
            "A program's output, with many boards in one notation [default: standard input]"
        }
        Body::Position if needs_position(operation) => {
            "A position in any notation [default: standard input, if that is not a terminal]"
        }
        Body::Position => "A position in any notation, or - for standard input",
    };
    Some(Arg::new(FILE).value_name("FILE").value_parser(value_parser!(PathBuf)).help(help))
}

/// Other commands leave standard input alone, since scripts call them inside `while read` loops.
fn needs_position(operation: &Spec) -> bool {
    operation.name == "check"
}

/// Reads the file or the standard input that takes the place of a request's body.
pub fn body(operation: &Spec, matches: &ArgMatches) -> Result<Option<Vec<u8>>, Failure> {
    let is_given = |list: &&str| matches.try_contains_id(list).unwrap_or(false);
    if let Some(file) = file(matches) {
        return whole(matches)
            .map(Some)
            .map_err(|failure| tips::on_file(failure, file, operation, matches));
    } else if operation.body != Body::Position
        || POSITION_LISTS.iter().chain(&["givens"]).any(is_given)
        || io::stdin().is_terminal()
    {
        return Ok(None);
    } else if needs_position(operation) {
        return whole(matches).map(Some);
    } else if io::stderr().is_terminal() && is_redirected() {
        let _ =
            writeln!(io::stderr(), "note: standard input is read only if the last argument is -");
    }
    Ok(None)
}

pub fn open(matches: &ArgMatches) -> Result<Box<dyn Read>, Failure> {
    match file(matches).filter(|file| *file != Path::new("-")) {
        None => Ok(Box::new(io::stdin())),
        Some(folder) if folder.is_dir() => Err(unreadable(matches, "it is a folder")),
        Some(file) => Ok(Box::new(File::open(file).map_err(|error| unreadable(matches, error))?)),
    }
}

fn file(matches: &ArgMatches) -> Option<&Path> {
    matches.try_get_one::<PathBuf>(FILE).ok().flatten().map(PathBuf::as_path)
}

/// Stops at a size that no position has, so that an endless file can't use up the memory.
fn whole(matches: &ArgMatches) -> Result<Vec<u8>, Failure> {
    let (mut bytes, most) = (Vec::new(), Caps::HIGHEST.max_body as u64);
    match open(matches)?.take(most + 1).read_to_end(&mut bytes) {
        Ok(read) if read as u64 <= most => Ok(bytes),
        Ok(_) => Err(unreadable(matches, format!("it is over {}", bytesize::ByteSize(most)))),
        Err(error) => Err(unreadable(matches, error)),
    }
}

/// Whether standard input is a pipe or a file, and not a device such as /dev/null.
fn is_redirected() -> bool {
    #[cfg(unix)]
    if let Ok(input) = std::fs::metadata("/dev/stdin") {
        return input.is_file() || std::os::unix::fs::FileTypeExt::is_fifo(&input.file_type());
    }
    cfg!(not(unix))
}

fn unreadable(matches: &ArgMatches, cause: impl std::fmt::Display) -> Failure {
    let name = file(matches).unwrap_or(Path::new("standard input"));
    Failure::Refused(format!("cannot read {}: {cause}", name.display()))
}
