//! `nqueens puzzles`, which prints each line as it comes. Its route can't do that, since the status
//! has to say whether there are enough puzzles.

use clap::{ArgMatches, FromArgMatches};

use super::output::print;
use super::{Outcome, ask};
use crate::api::{Operation, Spec};
use crate::config::SolverConfig;
use crate::encode::{JsonWriter, Writer, chunk_after};
use crate::ops::PuzzlePage;

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let (page, format) = PuzzlePage::read(&ask::request(operation, matches))?;
    if format.has_envelope() {
        // Half of a JSON object would be of no use.
        return ask::run(operation, matches);
    }
    SolverConfig::from_arg_matches(matches)?.runner().run(async |executor| {
        let mut maker = page.maker(executor);
        let writer = JsonWriter::new(format);
        let (mut lines, mut printed) = (Vec::new(), 0);
        loop {
            match maker.next().await {
                Ok(Some(puzzle)) => writer.write(&puzzle, false, &mut lines),
                end => return print(&lines).and(end.map(drop).map_err(Into::into)),
            }
            if lines.len() > chunk_after(printed).min(printed) {
                print(&lines)?;
                printed += std::mem::take(&mut lines).len();
            }
        }
    })?
}
