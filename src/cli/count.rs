//! `nqueens count`: a whole count, or the shards of one.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::progress_bar::Reporting;
use super::{Failure, Outcome, ask, print_count};
use crate::api::Spec;
use crate::api::count::read_with_position;
use crate::board::counted;
use crate::config::SolverConfig;
use crate::ops::CountShard;
use crate::shards::{Folder, MAX_SHARDS, Record, Run};
use crate::solver::{Route, Scheme, Shard};

#[derive(Args)]
struct Sharding {
    /// Split the count into K shards, and save each as it is done
    #[arg(long, value_name = "K", requires = "out", value_parser = clap::value_parser!(u32).range(1..=MAX_SHARDS.into()))]
    shards: Option<u32>,

    /// The folder for shard files; those already there are not computed again
    #[arg(long, value_name = "DIR", requires = "shards")]
    out: Option<PathBuf>,

    /// Compute only this shard, from 0 to K - 1
    #[arg(long, value_name = "I", requires = "shards")]
    shard: Option<u32>,
}

pub fn with_sharding(count: Command) -> Command {
    Reporting::augment_args(Sharding::augment_args(count)).about("Print the number of solutions")
}

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let (count, position) = read_with_position(&ask::request_with_body(operation, matches)?)?;
    let runner = SolverConfig::from_arg_matches(matches)?.runner();
    let reporting = Reporting::from_arg_matches(matches)?;
    let Sharding { shards: Some(shards), out: Some(out), shard: only } =
        Sharding::from_arg_matches(matches)?
    else {
        let counted = reporting.of_parts(0..1).following(runner, 0).answer(&count)?;
        return print_count(counted.count);
    };
    let classic = || Failure::Refused("--shards is not for a classic algorithm".to_owned());
    let set = count.0.set().ok_or_else(classic)?;
    if let Some(shard) = only.filter(|&shard| shard >= shards) {
        let last = shards - 1;
        let cause = format!("--shard is {shard}, but {shards} shards run from 0 to {last}");
        return Err(Failure::Refused(cause));
    }

    let folder = Folder::at(out);
    let scheme = folder.scheme().unwrap_or_else(|| Scheme::quickest(set));
    let run = Run::new(scheme, &position, set.is_unique(), shards);
    let lacking = folder.prepare(&run, only)?;
    let wanted = if only.is_some() { 1 } else { shards as usize };
    let found = wanted - lacking.iter().map(|gap| gap.len()).sum::<usize>();
    let bar = reporting.of_parts(found..wanted);
    if found > 0 && only.is_none() {
        bar.print(&format!("found {found} of {}", counted(u64::from(shards), "shard")));
    }
    for (done, index) in lacking.into_iter().flatten().enumerate() {
        // Another process may be working through the same folder.
        if !folder.has(&run, index) {
            let shard = Shard::new(scheme, index, shards).expect("checked above");
            let question = CountShard { set: set.clone(), shard, route: Route::Quickest };
            let sum = bar.following(runner.clone(), done).answer(&question)?;
            folder.save(&Record { run: run.clone(), shard: index, sum })?;
        }
    }
    drop(bar);
    if only.is_some() { Ok(()) } else { print_count(folder.merge()?) }
}
