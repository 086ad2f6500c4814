//! Parses the arguments and runs one command. Not part of the library's stable interface.

mod ask;
mod count;
mod grade;
mod health;
mod input;
mod judge;
mod logging;
mod output;
mod progress_bar;
mod puzzles;
mod serve;
mod time_limit;
mod tips;
mod variables;
mod verify;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};
use clap_complete::Shell;
use output::print;
use time_limit::TimeLimit;

use crate::api::{OPERATIONS, Problem, Spec};
use crate::config::{Address, Config};
use crate::ops;
use crate::shards::{Folder, FolderError};

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (", env!("SOURCE_DIGEST"), ")");

const ABOUT: &str =
    "Lists, counts and completes N-Queens boards. Without a command, runs the HTTP service";

const EXAMPLES: &str = "\
Examples:
  nqueens count 12
  nqueens solutions 6 --format text
  nqueens solve 8 --queens b4,d5 --format text
  nqueens puzzle 8 --format text > puzzle.txt
  nqueens hints 8 puzzle.txt --format text
  nqueens check 4 --columns 1,3,0,2
  nqueens repair 8 --algorithm hill-climbing --format text

`nqueens COMMAND --help` has a command's flags, and `nqueens serve --help` the service's settings.";

/// The commands that are not operations.
#[derive(Subcommand)]
enum Tool {
    /// Add up a folder of shard files and print the total
    Merge {
        /// The folder that was given to `count --out`
        dir: PathBuf,
    },
    /// Count some of a folder's shards again, by another method and back end
    Verify(verify::Verify),
    /// Run the HTTP service
    Serve(Box<Config>),
    /// Exit with 0 if the local service is ready
    Health(Address),
    /// Print the script that completes commands and flags in a shell
    Completions { shell: Shell },
}

type Outcome = Result<(), Failure>;

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// A bad argument, setting or input.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    BadRequest(#[from] Problem),
    #[error(transparent)]
    BadArguments(#[from] clap::Error),
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Other(String),
    #[error("the reader of the output has closed it")]
    ClosedPipe,
    #[error("the cause is in the output, or in the service's log")]
    Reported,
}

/// Exits with 2 for a bad argument, setting or input, and with 1 for any other failure.
pub fn run() -> ExitCode {
    let Err(failure) = parse().and_then(|matches| dispatch(&matches)) else {
        return ExitCode::SUCCESS;
    };
    let code = match failure {
        Failure::ClosedPipe => return ExitCode::SUCCESS,
        Failure::Reported => return ExitCode::FAILURE,
        Failure::Refused(_) | Failure::BadRequest(_) | Failure::BadArguments(_) => 2,
        Failure::Folder(_) | Failure::Io(_) | Failure::Other(_) => 1,
    };
    let _ = writeln!(io::stderr(), "error: {failure}");
    ExitCode::from(code)
}

fn parse() -> Result<ArgMatches, Failure> {
    let first = std::env::args_os().nth(1).map(|word| word.to_string_lossy().into_owned());
    if let Some(n) = first.as_ref().and_then(|word| word.parse().ok()) {
        return Err(tips::on_number(n));
    }
    // Describing every operation would take as long as a small count.
    let named = OPERATIONS.iter().find(|operation| first.as_deref() == Some(operation.name));
    let mut all = commands(named.map_or(&OPERATIONS[..], std::slice::from_ref));
    // The service's settings are read only where they apply, so that a bad variable stops no other
    // command.
    if first.is_none_or(|word| word.starts_with('-')) {
        let settings = Config::augment_args(Command::new("serve"));
        all = all.args(settings.get_arguments().map(|setting| setting.clone().hide(true)));
        all = all.args_conflicts_with_subcommands(true);
    }
    Ok(variables::without_empty(all).get_matches())
}

fn commands(operations: &'static [Spec]) -> Command {
    let operations = operations.iter().map(|operation| {
        let command = ask::command(operation);
        if operation.name == "count" { count::with_sharding(command) } else { command }
    });
    let all = Tool::augment_subcommands(Command::new("nqueens").subcommands(operations));
    all.about(ABOUT).after_help(EXAMPLES).version(VERSION)
}

fn dispatch(matches: &ArgMatches) -> Outcome {
    let Some((name, arguments)) = matches.subcommand() else {
        return serve::run(Config::from_arg_matches(matches)?);
    };
    let Some(operation) = OPERATIONS.iter().find(|operation| operation.name == name) else {
        return match Tool::from_arg_matches(matches)? {
            Tool::Merge { dir } => print_count(Folder::at(dir).merge()?),
            Tool::Verify(verify) => verify::run(verify),
            Tool::Serve(config) => serve::run(*config),
            Tool::Health(address) => health::run(address.bind).map_err(Failure::Other),
            Tool::Completions { shell } => print_completions(shell),
        };
    };
    TimeLimit::from_arg_matches(arguments)?.enforce()?;
    match name {
        "check" => judge::check(operation, arguments),
        "compare" => judge::compare(operation, arguments),
        "count" => count::run(operation, arguments),
        "grade" => grade::run(operation, arguments),
        "puzzles" => puzzles::run(operation, arguments),
        _ => ask::run(operation, arguments),
    }
}

fn print_completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut commands(&OPERATIONS), "nqueens", &mut script);
    print(&script)
}

/// A count may have taken days, so if it can't be printed, the error message gives it.
fn print_count(count: u128) -> Outcome {
    let printed = print(format!("{count}\n").as_bytes());
    printed.map_err(|failure| match failure {
        Failure::Other(cause) => Failure::Other(format!("{cause}; the count is {count}")),
        failure => failure,
    })
}

impl Failure {
    fn no_thread(error: io::Error) -> Self {
        Self::Other(format!("cannot start a thread: {error}"))
    }
}

impl From<ops::Error> for Failure {
    fn from(error: ops::Error) -> Self {
        match error {
            ops::Error::NoThreads { .. } => Self::Other(format!("{error} with --threads")),
            error => Problem::from(error).into(),
        }
    }
}
