//! The operations as users spell them: names, parameters, caps and refusals.
//!
//! Routes, commands and the OpenAPI document are all made from [`OPERATIONS`].

mod advice;
mod caps;
mod check;
pub mod compare;
pub mod count;
mod grade;
mod hints;
mod operation;
mod parameter;
mod picture;
mod position;
mod problem;
mod puzzle;
mod puzzles;
mod query;
mod repair;
mod request;
mod schemas;
mod solutions;
mod solve;
mod text;
mod trace;
mod value;

use std::sync::LazyLock;

pub use operation::{Cost, Document, Operation};
pub use parameter::Parameter;
pub use position::POSITION_LISTS;
pub use problem::{Code, Members, Problem};
pub use query::Query;
pub use request::Request;
pub use schemas::Answer;

use crate::encode::Format;
use crate::ops;

/// What the file of each operation needs.
mod prelude {
    pub use serde::Deserialize;
    pub use utoipa::IntoParams;

    pub use super::position::with_position;
    pub use super::text::with_text;
    pub use super::{
        Answer, Body, Cost, Document, Operation, Parameter, Problem, Request, Spec, Tag,
    };
    pub use crate::encode::{Content, Format, head};
    pub use crate::ops::{Error, Executor, Question};
}

pub static OPERATIONS: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    vec![
        solutions::Listed::spec(),
        ops::Count::spec(),
        ops::Solve::spec(),
        ops::Check::spec(),
        ops::Hint::spec(),
        ops::Advise::spec(),
        ops::Picture::spec(),
        ops::MakePuzzle::spec(),
        ops::PuzzlePage::spec(),
        ops::Grade::spec(),
        ops::Compare::spec(),
        trace::TracePage::spec(),
        ops::Repair::spec(),
    ]
});

/// An operation as the reference and `--help` describe it.
pub struct Spec {
    /// The route is `/{name}/{n}`, and the command `nqueens {name} N`.
    pub name: &'static str,
    /// The name of its method in a generated client.
    pub id: &'static str,
    pub tag: Tag,
    pub summary: &'static str,
    pub description: &'static str,
    pub parameters: Vec<Parameter>,
    pub body: Body,
    /// The default comes first.
    pub formats: &'static [Format],
    pub answer: Answer,
    /// Whether a client may ask for server-sent events that report the progress.
    pub reports_progress: bool,
    /// An n and a query, whose answer the reference shows.
    pub example: &'static str,
    /// What would help a request that ran out of time.
    pub easier: &'static str,
    read: fn(&Request) -> Result<Document, Problem>,
}

#[derive(Clone, Copy, Debug)]
pub enum Tag {
    Solutions,
    Positions,
    Teaching,
}

/// What an operation takes as the body of a POST.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    Nothing,
    /// A position, which the query could give instead.
    Position,
    /// Answers to grade.
    Submissions,
    /// A program's list of boards.
    Boards,
}

impl Spec {
    pub fn parameter_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.parameters.iter().map(|parameter| parameter.name)
    }
}
