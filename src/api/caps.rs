//! Numbers that have a cap, and what to tell whoever goes over it.

use super::{Cost, Problem, puzzles};
use crate::board::notation::quoted;
use crate::board::whole_number;
use crate::config::Caps;

#[derive(Clone, Copy)]
pub struct Cap {
    pub max: usize,
    /// The setting that raises the cap, and the highest value that the setting takes.
    setting: &'static str,
    ceiling: usize,
}

impl Caps {
    /// The same caps, each lowered to what one request can do in this much memory.
    pub fn within(self, memory: usize) -> Self {
        let fitting = Self { memory, ..self }.fitting();
        Self {
            max_limit: self.max_limit.min(fitting.max_limit),
            max_solve_n: self.max_solve_n.min(fitting.max_solve_n),
            max_body: self.max_body.min(fitting.max_body),
            memory,
            ..self
        }
    }

    /// The highest caps that the memory allows.
    fn fitting(self) -> Self {
        // Besides what reading takes, grading holds the body itself and a chunk of verdicts.
        let max_body = self.memory / (Cost::of_reading(1) + 2);
        // A solution must fit in a body, so that it can be checked. A column takes its digits and a
        // comma, which are at least four bytes on a large board.
        let max_solve_n = max_body / ((max_body / 4).ilog10() as usize + 2);
        // A puzzle is the largest item that a list can have. Ten are left out for the question.
        let max_limit = self.memory / puzzles::bytes_each(self.max_n).iter().sum::<usize>() - 10;
        Self { max_limit, max_solve_n, max_body, ..Self::HIGHEST }
    }

    /// The cap on n for an exhaustive search, by a classic algorithm or not.
    pub(super) fn on_search(&self, is_classic: bool) -> Cap {
        let any = self.cap("max-n", |caps| caps.max_n);
        if is_classic {
            any.or_lower(self.cap("max-classic-n", |caps| caps.max_classic_n))
        } else {
            any
        }
    }

    pub(super) fn on_whole_list(&self) -> Cap {
        self.cap("max-list-n", |caps| caps.max_list_n)
    }

    pub(super) fn on_one_board(&self) -> Cap {
        self.cap("max-solve-n", |caps| caps.max_solve_n)
    }

    pub(super) fn on_limit(&self) -> Cap {
        self.cap("max-limit", |caps| caps.max_limit)
    }

    pub fn on_body(&self) -> Cap {
        self.cap("max-body", |caps| caps.max_body)
    }

    fn cap(&self, setting: &'static str, of: fn(&Self) -> usize) -> Cap {
        let setting = if of(self) < of(&self.fitting()) { setting } else { "max-memory" };
        Cap { max: of(self), setting, ceiling: of(&Self::HIGHEST) }
    }
}

impl Cap {
    /// A cap that no setting raises.
    pub(super) fn fixed(max: usize) -> Self {
        Self { max, setting: "", ceiling: max }
    }

    pub(super) fn or_lower(self, other: Self) -> Self {
        if other.max < self.max { other } else { self }
    }

    /// The same cap, for a number that no setting may raise past `ceiling`.
    pub(super) fn at_most(self, ceiling: usize) -> Self {
        Self { max: self.max.min(ceiling), ceiling: self.ceiling.min(ceiling), ..self }
    }

    pub fn read(self, parameter: &'static str, text: &str) -> Result<usize, Problem> {
        self.read_from(1, parameter, text)
    }

    pub fn read_from(
        self,
        min: u128,
        parameter: &'static str,
        text: &str,
    ) -> Result<usize, Problem> {
        let max = self.max;
        match whole_number(text).filter(|&number| number >= min) {
            None => {
                let expected = format!("a whole number from {min} to {max}");
                Err(Problem::expected(parameter, &expected, text))
            }
            Some(number) if number <= max as u128 => Ok(number as usize),
            Some(number) => {
                let (text, advice) = (quoted(text), self.advice(number));
                let detail =
                    format!("{parameter} must be from {min} to {max}, not {text}; {advice}");
                Err(Problem::LimitExceeded { parameter, max, detail })
            }
        }
    }

    /// Whether and how the cap can be raised to `wanted`.
    pub fn advice(self, wanted: u128) -> String {
        let Self { max, setting, ceiling } = self;
        if max >= ceiling {
            "no setting raises that".to_owned()
        } else if wanted > ceiling as u128 {
            format!("no setting raises that past {ceiling}")
        } else {
            raised_by(setting)
        }
    }
}

pub fn raised_by(setting: &str) -> String {
    let variable = setting.to_ascii_uppercase().replace('-', "_");
    format!("the setting --{setting} (NQUEENS_{variable}) raises the limit")
}
