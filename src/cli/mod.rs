//! Parses the arguments and runs one command. Not part of the library's stable interface.

mod count;
mod health;
mod progress_bar;
mod serve;

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Command as Clap, FromArgMatches, Subcommand};

use crate::config::{Address, Config};
use crate::shards::Folder;

type Outcome = Result<(), Box<dyn Error>>;

const ABOUT: &str =
    "Lists, counts and completes N-Queens boards. Without a command, runs the HTTP service";

#[derive(Subcommand)]
enum Command {
    /// Run the HTTP service
    Serve(Config),
    /// Exit with 0 if the local service is ready
    Health(Address),
    /// Print the number of solutions
    Count(count::Arguments),
    /// Add up a folder of shard files and print the total
    Merge {
        /// The folder that was given to `count --out`
        dir: PathBuf,
    },
}

/// Exits with 2 for a bad argument or setting, and with 1 for any other failure.
pub fn run() -> ExitCode {
    let outcome = match parse().unwrap_or_else(|error| error.exit()) {
        Command::Serve(config) => serve::run(config),
        Command::Health(address) => health::run(address.bind),
        Command::Count(arguments) => count::run(&arguments),
        Command::Merge { dir } => merge(&Folder::at(dir)),
    };
    outcome.map_or_else(
        |error| {
            let _ = writeln!(std::io::stderr(), "error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The service's settings are read only where they apply, so that a bad variable stops no other
/// command.
fn parse() -> Result<Command, clap::Error> {
    let names_command =
        std::env::args_os().nth(1).is_some_and(|word| !word.to_string_lossy().starts_with('-'));
    let mut clap = Command::augment_subcommands(Clap::new("nqueens"));
    if !names_command {
        clap = Config::augment_args(clap).args_conflicts_with_subcommands(true);
    }
    let matches =
        without_empty_variables(clap.about(ABOUT).version(env!("CARGO_PKG_VERSION"))).get_matches();
    match names_command {
        true => Command::from_arg_matches(&matches),
        false => Config::from_arg_matches(&matches).map(Command::Serve),
    }
}

/// Compose files and templates often set a variable to nothing to mean "unset".
fn without_empty_variables(command: Clap) -> Clap {
    let is_empty = |name| std::env::var(name).is_ok_and(|value| value.trim().is_empty());
    command
        .mut_args(|arg| {
            if arg.get_env().is_some_and(|name| is_empty(name.to_owned())) {
                arg.env(None)
            } else {
                arg
            }
        })
        .mut_subcommands(without_empty_variables)
}

fn merge(folder: &Folder) -> Outcome {
    print_count(folder.merge()?)
}

/// Unlike `println!`, this does not panic on a closed pipe or a full disk.
fn print_count(count: u128) -> Outcome {
    writeln!(std::io::stdout(), "{count}")
        .map_err(|error| format!("cannot print the count {count}: {error}").into())
}
