//! `nqueens compare`, which unlike its route takes a list of any length.

use clap::{ArgMatches, FromArgMatches};

use super::output::Output;
use super::{Outcome, ask, input};
use crate::api::Spec;
use crate::api::compare::without_output;
use crate::config::SolverConfig;

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let (empty, format) = ask::read(operation, matches, None, without_output)?;
    let question = empty.read(input::open(matches)?)?;
    let compared = SolverConfig::from_arg_matches(matches)?.runner().answer(&question)?;
    let is_correct = compared.correct;
    Output::default().print_verdict(&format.written(compared), is_correct)
}
