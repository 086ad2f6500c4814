//! `nqueens check` and `nqueens compare`, whose exit codes say whether the input was right.

use clap::{ArgMatches, FromArgMatches};

use super::output::{end_line, print};
use super::{Failure, Outcome, ask, input};
use crate::api::compare::without_output;
use crate::api::{Operation, Spec};
use crate::config::SolverConfig;
use crate::ops::Check;

pub fn check(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let (check, format) = Check::read(&ask::request_with_body(operation, matches)?)?;
    let checked = SolverConfig::from_arg_matches(matches)?.runner().answer(&check)?;
    print_verdict(checked.solved, &format.written(checked))
}

/// Unlike its route, it takes a list of any length.
pub fn compare(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let (empty, format) = without_output(&ask::request(operation, matches))?;
    let question = empty.read(input::open(matches)?)?;
    let compared = SolverConfig::from_arg_matches(matches)?.runner().answer(&question)?;
    print_verdict(compared.correct, &format.written(compared))
}

/// Fails unless the verdict is a pass, even if nobody reads the output.
fn print_verdict(has_passed: bool, verdict: &[u8]) -> Outcome {
    match print(verdict).and_then(|()| end_line(verdict.last().copied())) {
        Ok(()) | Err(Failure::ClosedPipe) if !has_passed => Err(Failure::Reported),
        printed => printed,
    }
}
