//! `nqueens grade`, which unlike its route gives each verdict as soon as it has read the object.

use std::cell::RefCell;
use std::io::{self, Read};

use clap::ArgMatches;
use serde_json::json;

use super::output::print;
use super::{Outcome, ask, input};
use crate::api::{Operation, Spec};
use crate::encode::{Format, JsonWriter, Text, Writer, head};
use crate::ops::{Grade, Score};

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let (grade, format) = Grade::read(&ask::request(operation, matches))?;
    let input = input::open(matches)?;
    if format == Format::Text {
        let mut score = Score::default();
        for verdict in grade.grading.judge_all(input) {
            score.add(&verdict?);
        }
        return print(score.text().as_bytes());
    }
    let unprinted = RefCell::default();
    let mut stream = grade.grading.stream(PrintingFirst { input, unprinted: &unprinted });
    let mut judge_all = || {
        for index in 0.. {
            let verdict = stream.next().transpose()?;
            let is_array = stream.is_array();
            let format = if is_array { Format::Json } else { Format::Ndjson };
            let out = &mut *unprinted.borrow_mut();
            if is_array && index == 0 {
                out.extend(head(json!({}), "verdicts").bytes());
            }
            let Some(verdict) = verdict else {
                out.extend(if is_array { "]}\n" } else { "" }.bytes());
                break;
            };
            JsonWriter::new(format).write(&verdict, index == 0, out);
        }
        Ok(())
    };
    let judged = judge_all();
    // If printing is what failed, it fails again here, with its own cause.
    print(&unprinted.take()).and(judged)
}

/// Prints the verdicts so far before it waits for more input. So they are printed in bulk for a
/// file, and at once for a program that writes a line and waits.
struct PrintingFirst<'a> {
    input: Box<dyn Read>,
    unprinted: &'a RefCell<Vec<u8>>,
}

impl Read for PrintingFirst<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        print(&self.unprinted.borrow()).or(Err(io::ErrorKind::BrokenPipe))?;
        self.unprinted.borrow_mut().clear();
        self.input.read(buffer)
    }
}
