//! The operations as users spell them: names, parameters, caps and refusals.
//!
//! Routes, commands and the OpenAPI document are all made from [`OPERATIONS`].

mod advice;
mod caps;
mod check;
mod count;
mod grade;
mod hints;
mod parameter;
mod picture;
mod position;
mod problem;
mod puzzle;
mod puzzles;
mod query;
mod request;
mod schemas;
mod solutions;
mod solve;
mod trace;
mod value;

use std::sync::LazyLock;

pub use parameter::Parameter;
pub use position::POSITION_LISTS;
use position::with_position;
pub use problem::{Code, Members, Problem};
pub use query::Query;
pub use request::{Asked, Request};
pub use schemas::Answer;

use crate::encode::{Document, Format};

pub static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(|| {
    vec![
        solutions::operation(),
        count::operation(),
        solve::operation(),
        check::operation(),
        hints::operation(),
        advice::operation(),
        picture::operation(),
        puzzle::operation(),
        puzzles::operation(),
        grade::operation(),
        trace::operation(),
    ]
});

pub struct Operation {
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
    /// Whether it can also be had as server-sent events.
    pub reports_progress: bool,
    /// An n and a query, whose answer the reference shows.
    pub example: &'static str,
    /// What would help a request that ran out of time.
    pub easier: &'static str,
    ask: fn(&Request) -> Result<Document, Problem>,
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
    /// One that the query could give instead.
    Position,
    /// Answers to grade.
    Submissions,
}

impl Operation {
    pub fn parameter_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.parameters.iter().map(|parameter| parameter.name)
    }
}
