//! `nqueens verify`: counts some saved shards again, with other kernels than a count would use.

use std::path::PathBuf;

use clap::Args;

use super::output::print;
use super::progress_bar::Reporting;
use super::time_limit::TimeLimit;
use super::{Failure, Outcome};
use crate::board::counted;
use crate::config::SolverConfig;
use crate::ops::CountShard;
use crate::shards::{Folder, Record};
use crate::solver::{Backend, Route, Shard};

const SIMD_HELP: &str = "Vector instructions: avx512, avx2, neon or portable. auto avoids the \
    fastest that this CPU has, since the count most likely used those";

#[derive(Args)]
#[command(mut_arg("simd", |simd| simd.value_parser(backend).help(SIMD_HELP)))]
pub struct Verify {
    /// The folder that was given to `count --out`; the count need not be finished
    dir: PathBuf,

    /// How many of its shards to count again, chosen at random
    #[arg(long, value_name = "K", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    sample: u32,

    #[command(flatten)]
    solver: SolverConfig,

    #[command(flatten)]
    reporting: Reporting,

    #[command(flatten)]
    time_limit: TimeLimit,
}

pub fn run(Verify { dir, sample, solver, reporting, time_limit }: Verify) -> Outcome {
    time_limit.enforce()?;
    let mut records = Folder::at(dir).records()?;
    let saved = records.len();
    fastrand::shuffle(&mut records);
    records.truncate(sample as usize);

    let bar = reporting.of_parts(0..records.len());
    let mut differing = 0;
    for (done, (name, record)) in records.iter().enumerate() {
        let sum = bar.following(solver.runner(), done).answer(&recount(record)?)?;
        if sum != record.sum {
            differing += 1;
            // Each difference is printed at once, since the other shards may take hours.
            let name = name.escape_debug();
            bar.print(&format!(
                "{name} has the sum {}, but counting again gives {sum}",
                record.sum
            ));
        }
    }
    drop(bar);
    let checked = format!(
        "counted {} of {} again with {}",
        records.len(),
        counted(saved as u64, "shard"),
        solver.simd
    );
    match differing {
        0 => print(format!("{checked}, and none differs\n").as_bytes()),
        _ => Err(Failure::Other(format!(
            "{checked}, and {differing} gave another sum\n\
            Delete those files and count again on another machine, then verify a larger sample."
        ))),
    }
}

fn backend(name: &str) -> Result<Backend, String> {
    if name.trim().eq_ignore_ascii_case("auto") {
        Ok(Backend::second_fastest())
    } else {
        name.parse()
    }
}

fn recount(Record { run, shard, .. }: &Record) -> Result<CountShard, Failure> {
    let unknown =
        |_| Failure::Other(format!("this version can't count the shards of that run ({run})"));
    let scheme = run.scheme.parse().map_err(unknown)?;
    let checked = run.set().zip(Shard::new(scheme, *shard, run.shards));
    let (set, shard) = checked.expect("reading the file checked both");
    Ok(CountShard { set, shard, route: Route::Other })
}
