//! `nqueens grade`, which unlike its route gives each verdict as soon as it has read the object.

use std::cell::RefCell;
use std::io::{self, Read};

use clap::ArgMatches;
use serde_json::json;

use super::output::Output;
use super::{Outcome, ask, input};
use crate::api::{Operation, Spec};
use crate::encode::{Format, JsonWriter, Text, Writer, head};
use crate::ops::{Grade, Score};

pub fn run(operation: &'static Spec, matches: &ArgMatches) -> Outcome {
    let (grade, format) = ask::read(operation, matches, None, Grade::read)?;
    if format == Format::Prose {
        let mut score = Score::default();
        for verdict in grade.grading.judge_all(input::open(matches)?) {
            score.add(&verdict?);
        }
        return Output::default().write(score.text().as_bytes());
    }
    let verdicts = RefCell::<Verdicts>::default();
    let input = PrintingFirst { input: input::open(matches)?, verdicts: &verdicts };
    let mut stream = grade.grading.stream(input);
    let mut print_all = || {
        for index in 0.. {
            let (verdict, is_array) = (stream.next().transpose()?, stream.is_array());
            let format = if is_array { Format::Json } else { Format::Ndjson };
            let unprinted = &mut verdicts.borrow_mut().unprinted;
            if is_array && index == 0 {
                unprinted.extend(head(json!({}), "verdicts").bytes());
            }
            let Some(verdict) = verdict else {
                unprinted.extend(if is_array { "]}\n" } else { "" }.bytes());
                break;
            };
            JsonWriter::new(format).write(&verdict, index == 0, unprinted);
        }
        Ok(())
    };
    let judged = print_all();
    // If printing is what failed, it fails again here, with its own cause.
    verdicts.borrow_mut().print().and(judged)
}

#[derive(Default)]
struct Verdicts {
    unprinted: Vec<u8>,
    out: Output,
}

impl Verdicts {
    fn print(&mut self) -> Outcome {
        self.out.write(&self.unprinted).map(|()| self.unprinted.clear())
    }
}

/// Prints the verdicts so far before it waits for more input: in bulk for a file, and at once for a
/// program that writes a line and waits.
struct PrintingFirst<'a> {
    input: Box<dyn Read>,
    verdicts: &'a RefCell<Verdicts>,
}

impl Read for PrintingFirst<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.verdicts.borrow_mut().print().or(Err(io::ErrorKind::BrokenPipe))?;
        self.input.read(buffer)
    }
}
