//! A command for each operation: flags in, and the route's body out.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::output::Output;
use super::time_limit::TimeLimit;
use super::{Failure, Outcome, input};
use crate::api::{Parameter, Problem, Query, Request, Spec};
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

/// Gives the command line to `read`, as the request that it stands for.
pub fn read<T>(
    operation: &'static Spec,
    matches: &ArgMatches,
    body: Option<Vec<u8>>,
    read: impl FnOnce(&Request) -> Result<T, Problem>,
) -> Result<T, Failure> {
    let text = |name| matches.get_one::<String>(name).cloned();
    let mut given =
        Vec::from_iter(operation.parameter_names().filter_map(|name| Some((name, text(name)?))));
    // The URL of the next page repeats them in this order.
    given.sort_by_key(|(name, _)| matches.index_of(name));

    let n = text(N).unwrap_or_default();
    let (n, query) = (n.strip_prefix('+').unwrap_or(&n), &Query(given));
    let (body, preferred, caps) = (body.as_deref(), operation.formats[0], &Caps::NONE);
    let (spec, base_path, chose_seed) = (operation, "", false.into());
    Ok(read(&Request { spec, n, query, body, preferred, caps, base_path, chose_seed })?)
}

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let body = input::body(operation, matches)?;
    let document = read(operation, matches, body, |request| request.document())?;
    let mut out = Output::default();
    SolverConfig::from_arg_matches(matches)?.runner().run(async |executor| -> Outcome {
        // The first items of a large board are slow to come, and are not held back.
        let wanted = |out: &Output| chunk_after(out.written).min(out.written + 1);
        let (bytes, mut page) = document.begin(wanted(&out), executor).await?;
        out.write(&bytes)?;
        while let Some(page) = page.as_mut().filter(|page| !page.has_ended()) {
            out.write(&page.chunk(wanted(&out), executor).await)?;
        }
        Ok(())
    })??;
    out.end_line()
}
