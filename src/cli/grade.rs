//! `nqueens grade`, which unlike its route gives each verdict as soon as it has read the object.

use clap::ArgMatches;

use super::Outcome;
use super::ask::{self, Output};
use crate::api::Operation;
use crate::encode::Subject;

pub fn run(operation: &'static Operation, matches: &ArgMatches) -> Outcome {
    let Subject::Grades(grade) = ask::document(operation, matches, None)?.subject else {
        unreachable!("this is the grade operation")
    };
    let mut out = Output::default();
    for verdict in grade.grader.judge_all(ask::input(matches)?) {
        let mut line = serde_json::to_vec(&verdict?).expect("a verdict has only string keys");
        line.push(b'\n');
        out.write(&line)?;
    }
    Ok(())
}
