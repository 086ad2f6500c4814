//! Answers for a person at a terminal.

use std::fmt::{Display, Write};

use crate::board::{Conflict, counted};
use crate::ops::{
    Advice, Checked, Compared, Duplicate, Hints, InvalidBoard, Puzzle, Repaired, RunSummary, Score,
    Solved,
};
use crate::solver::local::{RepairStep, Stop};

pub trait Text {
    /// Whole lines.
    fn text(&self) -> String;
}

impl Text for Solved {
    fn text(&self) -> String {
        match (&self.board, &self.columns) {
            (Some(rows), _) => line(rows, "\n"),
            (None, Some(columns)) => line(columns, ","),
            (None, None) => "There is no solution.\n".to_owned(),
        }
    }
}

impl Text for Puzzle {
    fn text(&self) -> String {
        format!("# {}, seed {}\n{}", self.difficulty, self.seed, line(&self.board, "\n"))
    }
}

impl Text for Hints {
    fn text(&self) -> String {
        format!("{}, by square:\n{}", counted(self.count, "completion"), table(&self.squares))
    }
}

impl Text for Advice {
    fn text(&self) -> String {
        format!("{}\n", self.detail)
    }
}

impl Text for Checked {
    fn text(&self) -> String {
        let Self { n, queen_count, conflict_count, .. } = *self;
        let mut text = match (self.solved, conflict_count) {
            (true, _) => "Solved.\n".to_owned(),
            (_, 0) => format!("No conflicts, with {queen_count} of the {n} queens.\n"),
            _ => format!("{}:\n", counted(conflict_count, "conflict")),
        };
        text.extend(self.conflicts.iter().map(in_words));
        if let more @ 1.. = conflict_count - self.conflicts.len() as u64 {
            text += &format!("And {more} more.\n");
        }
        for (name, squares) in [("Queens", &self.queens), ("Blocked", &self.blocked)] {
            if let Some(squares) = squares.as_ref().filter(|squares| !squares.is_empty()) {
                text += &format!("{name}: ");
                text += &line(squares, ",");
            }
        }
        text
    }
}

impl Text for Compared {
    fn text(&self) -> String {
        let Self { count, expected, invalid_count, duplicate_count, missing_count, .. } = *self;
        if self.correct {
            return format!("Correct: {}, each once.\n", counted(expected, "solution"));
        }
        let mut text = format!(
            "Not correct: {} for {}; {invalid_count} wrong, {duplicate_count} repeated and {missing_count} missing.\n",
            counted(count, "board"),
            counted(expected, "solution"),
        );
        for wrong in &self.invalid {
            let InvalidBoard { index, line: start, detail, board } = wrong;
            text +=
                &format!("\nThe board at index {index}, on line {start}, is wrong: {detail}.\n");
            text.extend(board.as_ref().map(|rows| line(rows, "\n")));
        }
        for Duplicate { index, line: start, first, board } in &self.duplicates {
            text += &format!(
                "\nThe board at index {index}, on line {start}, repeats that at {first}.\n"
            );
            text += &line(board.rows(), "\n");
        }
        text.extend(self.missing.iter().map(|rows| format!("\nMissing:\n{}", line(rows, "\n"))));
        text
    }
}

impl Text for Score {
    fn text(&self) -> String {
        let Self { answers, correct, unreadable, moved_given, conflict, incomplete } = self;
        format!(
            "answers: {answers}\ncorrect: {correct}\nunreadable: {unreadable}\n\
            moved_given: {moved_given}\nconflict: {conflict}\nincomplete: {incomplete}\n"
        )
    }
}

impl Text for Repaired {
    fn text(&self) -> String {
        let board = |when, conflicts, columns| {
            format!("{when}, with {}: {}", counted(conflicts, "conflict"), line(columns, ","))
        };
        let mut text = format!("{}, seed {}\n", self.algorithm, self.seed);
        text += &board("Start", self.start_conflicts, &self.start);
        text.extend(
            self.neighbours
                .as_deref()
                .map(|it| format!("Conflicts after each move:\n{}", table(it))),
        );
        text.extend(self.steps.iter().map(|step| match step {
            RepairStep::Move { row, column, conflicts } => {
                format!("Row {row} to column {column}: {conflicts}\n")
            }
            RepairStep::Restart { columns, conflicts } => board("Restart", *conflicts, columns),
        }));
        let ending = match self.stop {
            None => "Solved",
            Some(Stop::LocalMinimum) => "Stuck in a local minimum",
            Some(Stop::Plateau) => "Stuck on a plateau",
            Some(Stop::Frozen) => "Frozen",
            Some(Stop::Limit) => "Out of tries",
        };
        text += &board(ending, self.conflicts, &self.columns);
        if let RunSummary { count: count @ 2.., solved, mean_moves_solved, mean_moves_failed } =
            self.runs
        {
            text += &format!("{solved} of {count} runs were solved.\n");
            for (those, mean) in [("solved", mean_moves_solved), ("failed", mean_moves_failed)] {
                text.extend(
                    mean.map(|mean| format!("A {those} run made {mean:.1} moves on average.\n")),
                );
            }
        }
        text
    }
}

fn in_words(conflict: &Conflict) -> String {
    let ([a, b], shared) = match conflict {
        Conflict::Row(queens) => (queens, "row"),
        Conflict::Column(queens) => (queens, "column"),
        Conflict::Diagonal(queens) => (queens, "diagonal"),
        Conflict::Blocked([queen]) => {
            return format!("The queen at {queen:#} is on a blocked square.\n");
        }
    };
    format!("The queens at {a:#} and at {b:#} share a {shared}.\n")
}

fn table<T: Display + Ord>(rows: &[Vec<T>]) -> String {
    let width = rows.iter().flatten().max().map_or(0, |most| most.to_string().len());
    rows.iter().map(|row| line(row.iter().map(|number| format!("{number:width$}")), " ")).collect()
}

fn line(items: impl IntoIterator<Item: Display>, between: &str) -> String {
    let mut line = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let _ = write!(line, "{}{item}", if index > 0 { between } else { "" });
    }
    line + "\n"
}
