//! `nqueens check`, whose exit code says whether the board is solved.

use clap::{ArgMatches, FromArgMatches};

use super::output::Output;
use super::{Outcome, ask, input};
use crate::api::{Operation, Spec};
use crate::config::SolverConfig;
use crate::ops::Check;

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let body = input::body(operation, matches)?;
    let (check, format) = ask::read(operation, matches, body, Check::read)?;
    let checked = SolverConfig::from_arg_matches(matches)?.runner().answer(&check)?;
    let is_solved = checked.solved;
    Output::default().print_verdict(&format.written(checked), is_solved)
}
