//! Environment variables that are set to nothing, or that nothing reads.

use std::ffi::OsStr;

use clap::{Args, Command};

use crate::config::Config;

/// Compose files and templates often set a variable to nothing to mean "unset".
pub fn without_empty(command: Command) -> Command {
    let is_empty = |name: &OsStr| std::env::var(name).is_ok_and(|value| value.trim().is_empty());
    command
        .mut_args(|arg| if arg.get_env().is_some_and(is_empty) { arg.env(None) } else { arg })
        .mut_subcommands(without_empty)
}

pub fn warn_of_unknown() {
    let settings = Config::augment_args(Command::new("nqueens"));
    let known = Vec::from_iter(settings.get_arguments().filter_map(|arg| arg.get_env()?.to_str()));
    for variable in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if variable.starts_with("NQUEENS_")
            && !known.contains(&&*variable)
            && !is_from_kubernetes(&variable)
        {
            let nearest = known.iter().min_by_key(|known| strsim::levenshtein(known, &variable));
            tracing::warn!(variable, nearest, "no setting has this name");
        }
    }
}

/// Kubernetes sets such as `NQUEENS_SERVICE_HOST`, `NQUEENS_PORT` and `NQUEENS_PORT_80_TCP` for every
/// service whose name begins with "nqueens".
fn is_from_kubernetes(variable: &str) -> bool {
    let is_service = |name: &str| std::env::var_os(format!("{name}_SERVICE_HOST")).is_some();
    let mut names =
        ["_SERVICE_", "_PORT"].into_iter().flat_map(|part| variable.match_indices(part));
    names.any(|(end, _)| is_service(&variable[..end]))
}
