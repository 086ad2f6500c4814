//! A command for each operation: flags in, and the route's body out.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::output::{end_line, print};
use super::time_limit::TimeLimit;
use super::{Failure, Outcome, input};
use crate::api::{Parameter, Query, Request, Spec};
use crate::config::{Caps, SolverConfig};
use crate::encode::chunk_after;

const N: &str = "n";

pub fn command(operation: &'static Spec) -> Command {
    let n = Arg::new(N).value_name("N").help("The size of the board");
    let command = Command::new(operation.name)
        .arg(n.required(true).allow_negative_numbers(true))
        .args(input::argument(operation))
        .args(operation.parameters.iter().map(flag));
    TimeLimit::augment_args(SolverConfig::augment_args(command))
        .about(operation.summary)
        .long_about(None)
}

/// The operation checks the value, so that a command refuses it in the same words as its route.
fn flag(parameter: &'static Parameter) -> Arg {
    let flag = Arg::new(parameter.name).long(parameter.name).help(parameter.help());
    match parameter.is_switch() {
        true => flag
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL"),
        false => flag.value_name(parameter.value_name()).allow_hyphen_values(true),
    }
}

/// The request that a command line stands for, without its file or standard input.
pub fn request(operation: &'static Spec, matches: &ArgMatches) -> Request {
    let text = |name| matches.get_one::<String>(name).cloned();
    let mut given =
        Vec::from_iter(operation.parameter_names().filter_map(|name| Some((name, text(name)?))));
    // The URL of the next page repeats them in this order.
    given.sort_by_key(|(name, _)| matches.index_of(name));

    let n = text(N).unwrap_or_default();
    Request::new(operation, n.strip_prefix('+').unwrap_or(&n).into(), Query(given), Caps::NONE)
}

pub fn request_with_body(
    operation: &'static Spec,
    matches: &ArgMatches,
) -> Result<Request, Failure> {
    let body = input::body(operation, matches)?.map(Into::into);
    Ok(Request { body, ..request(operation, matches) })
}

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let document = request_with_body(operation, matches)?.document()?;
    SolverConfig::from_arg_matches(matches)?.runner().run(async |executor| {
        // The first items of a large board are slow to come, so the first chunks are tiny.
        let wanted = |printed| chunk_after(printed).min(printed + 1);
        let (mut chunk, mut page) = document.begin(wanted(0), executor).await?;
        let (mut printed, mut last_byte) = (0, None);
        loop {
            print(&chunk)?;
            printed += chunk.len();
            last_byte = chunk.last().copied().or(last_byte);
            match page.as_mut().filter(|page| !page.has_ended()) {
                Some(page) => chunk = page.chunk(wanted(printed), executor).await,
                None => return end_line(last_byte),
            }
        }
    })?
}
