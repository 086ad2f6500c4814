//! What a picture says to those who can't see it.

use crate::board::{Conflict, Conflicts, Position, Square, counted};

/// Enough for every queen of a solution.
const LISTED_SQUARES: usize = 100;
const LISTED_CONFLICTS: usize = 10;

pub struct Words<'a> {
    position: &'a Position,
    conflicts: Conflicts,
}

impl<'a> Words<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, conflicts: Conflicts::of(position, LISTED_CONFLICTS) }
    }

    pub fn title(&self) -> String {
        let (n, queens) = (self.position.size(), self.position.queens().len());
        let verdict = match self.conflicts.count {
            0 if queens == n.get() => ", solved".to_owned(),
            0 => String::new(),
            count => format!(" and {}", counted(count, "conflict")),
        };
        let queens =
            if queens == 0 { "no queens".to_owned() } else { counted(queens as u64, "queen") };
        format!("{n}×{n} board with {queens}{verdict}")
    }

    pub fn description(&self) -> String {
        let squares = |squares: &[Square], noun| {
            let named = squares.iter().take(LISTED_SQUARES).map(|square| format!("{square:#}"));
            sentence(squares.len() as u64, noun, named.collect())
        };
        let conflicts = self.conflicts.first.iter().map(in_words).collect();
        let sentences = [
            squares(self.position.queens(), "queen"),
            squares(self.position.blocked(), "blocked square"),
            sentence(self.conflicts.count, "conflict", conflicts),
        ];
        format!("Rows and columns count from 0 at the top left. {}", sentences.join(" "))
    }
}

fn in_words(conflict: &Conflict) -> String {
    let (line, [first, second]) = match conflict {
        Conflict::Row(queens) => ("row", queens),
        Conflict::Column(queens) => ("column", queens),
        Conflict::Diagonal(queens) => ("diagonal", queens),
        Conflict::Blocked([queen]) => return format!("{queen:#} is blocked"),
    };
    format!("{first:#} and {second:#} share a {line}")
}

/// Says how many things there are, and names the first few.
fn sentence(count: u64, noun: &str, first: Vec<String>) -> String {
    let (all, named) = (counted(count, noun), first.join("; "));
    match count - first.len() as u64 {
        _ if count == 0 => format!("No {noun}s."),
        0 => format!("{all}: {named}."),
        rest => format!("{all}: {named}; and {rest} more."),
    }
}
