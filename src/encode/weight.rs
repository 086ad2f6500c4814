//! The memory that a document takes, roughly, so that it can be reserved beforehand.

use super::{Document, MAX_CHUNK, Paging, Subject};
use crate::board::{Position, Square};

/// A grid and a board to start after.
const SMALL_PARTS: usize = 300;

/// The longest of each, as JSON.
const STEP: usize = 120;
const CONFLICT: usize = 70;

/// A square, copied and written.
const ECHO: usize = 30;

/// A square of a picture, drawn and described.
const MARK: usize = 80;

impl Document {
    /// What the question holds.
    pub fn held_bytes(&self) -> usize {
        let squares = |position: &Position| position.squares_named() * size_of::<Square>();
        let own = match &self.subject {
            Subject::Solutions(.., paging) | Subject::Trace(_, paging) => paging.url.len(),
            Subject::Solve(solve) => squares(solve.position()),
            Subject::Check(check) => squares(check.position()),
            Subject::Picture(picture) => squares(picture.position()),
            Subject::Advice(advise) => 2 * squares(advise.position()),
            Subject::Grades(grade) => grade.held_bytes(),
            Subject::Sample(..) => 0,
            Subject::Count(_) | Subject::Hints(_) | Subject::Puzzle(_) | Subject::Puzzles(..) => 0,
        };
        size_of::<Self>() + SMALL_PARTS + own
    }

    /// Whether it comes to need that much only as its search goes on, which a deadline may prevent.
    pub fn grows_with_progress(&self) -> bool {
        matches!(self.subject, Subject::Puzzles(..))
    }

    /// What it takes to make the answer, or its first chunk, where that is much.
    pub fn working_bytes(&self) -> usize {
        let first_chunk = |paging: &Paging, item: usize| {
            paging.limit.unwrap_or(usize::MAX).saturating_mul(item).min(MAX_CHUNK)
        };
        match &self.subject {
            Subject::Solutions(list, _, paging) => {
                first_chunk(paging, (list.size().get() + 2).pow(2))
            }
            Subject::Sample(sample, ..) => sample.working_bytes(),
            Subject::Trace(_, paging) => first_chunk(paging, STEP),
            Subject::Solve(solve) => solve.working_bytes(),
            Subject::Check(check) => {
                CONFLICT * check.most_conflicts_listed() + ECHO * check.squares_echoed()
            }
            Subject::Picture(picture) => {
                picture.position().squares_named().saturating_mul(MARK).min(MAX_CHUNK)
            }
            Subject::Puzzles(puzzles, _) => puzzles.working_bytes(),
            // A verdict repeats its id, which may be most of the body.
            Subject::Grades(grade) => MAX_CHUNK + grade.held_bytes(),
            Subject::Count(_) | Subject::Hints(_) | Subject::Advice(_) | Subject::Puzzle(_) => 0,
        }
    }
}
