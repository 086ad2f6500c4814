//! `nqueens count`: a whole count, or the shards of one.

use std::path::PathBuf;

use clap::Args;
use clap::error::ErrorKind;

use super::progress_bar::showing;
use super::{Outcome, print_count};
use crate::board::Size;
use crate::config::{SolverConfig, between};
use crate::shards::{Folder, MAX_SHARDS, Record, Run};
use crate::solver::pace::finish;
use crate::solver::{Count, Progress, Shard};

#[derive(Args)]
pub struct Arguments {
    /// The size of the board
    #[arg(value_parser = between(1, Size::MAX_EXHAUSTIVE.get() as u64), allow_negative_numbers = true)]
    n: usize,

    /// Count solutions that differ only by rotation or reflection as one
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    solver: SolverConfig,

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

pub fn run(arguments: &Arguments) -> Outcome {
    let &Arguments { n, unique, shard, .. } = arguments;
    let (Some(shards), Some(out)) = (arguments.shards, &arguments.out) else {
        let sum = showing(1, |progress| sum(arguments, Shard::WHOLE, progress));
        return print_count(Count::total_of_shards(sum, unique));
    };
    if let Some(shard) = shard.filter(|&shard| shard >= shards) {
        let message =
            format!("--shard is {shard}, but {shards} shards run from 0 to {}\n", shards - 1);
        clap::Error::raw(ErrorKind::ValueValidation, message).exit();
    }

    let run = Run { scheme: Shard::SCHEME.to_owned(), n, unique, shards };
    let folder = Folder::at(out.clone());
    let lacking = folder.prepare(&run, shard)?;
    showing(lacking.len(), |progress| -> Outcome {
        for index in lacking {
            // Another process may be working through the same folder.
            if folder.has(&run, index) {
                progress.add(1.0);
                continue;
            }
            let sum = sum(arguments, Shard::new(index, shards).expect("checked above"), progress);
            folder.save(&Record { run: run.clone(), shard: index, sum })?;
        }
        Ok(())
    })?;
    if shard.is_some() { Ok(()) } else { print_count(folder.merge()?) }
}

fn sum(arguments: &Arguments, shard: Shard, progress: &Progress) -> u128 {
    let SolverConfig { threads, simd } = arguments.solver;
    finish(Count::of_shard(arguments.n, arguments.unique, shard, simd, threads))
        .sum_on(threads, progress)
}
