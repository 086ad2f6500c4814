//! Reads answers and their puzzles, in a base that they share, and judges them.

use std::io::{BufRead, BufReader, Read};

use serde_json::value::RawValue;

use super::objects::Objects;
use super::submission::{Puzzle, Submission};
use super::{Error, Verdict};
use crate::board::PositionErrorKind::{Ambiguous, Blank, OffBoard};
use crate::board::notation::{Found, decoding, quoted};
use crate::board::{Base, Extract, Notation, Position, PositionError, Size, whole_number};

/// Judges answers on boards of one size, unless an object gives its own `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grader {
    /// The size of the boards.
    pub size: Size,
    /// How to read both puzzles and answers.
    pub notation: Notation,
}

/// A [`Grader`] with more settings.
///
/// ```
/// use nqueens::{Extract, Grader, Notation, Position};
///
/// let size = "4".parse()?;
/// let marked = Grader { size, notation: Notation::default() }.extract(Extract::Marked);
/// assert!(marked.judge(&Position::empty(size), r"So \boxed{[1, 3, 0, 2]}").correct);
/// assert!(!marked.judge(&Position::empty(size), "[1, 3, 0, 2]").correct);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grading {
    grader: Grader,
    extract: Extract,
    max_n: usize,
}

impl Grader {
    /// Chooses what is judged of a reply that marks no answer.
    pub fn extract(self, extract: Extract) -> Grading {
        Grading { grader: self, extract, max_n: u32::MAX as usize }
    }

    /// [`Grading::judge`], with [`Extract::Strict`].
    pub fn judge(&self, puzzle: &Position, answer: &str) -> Verdict {
        self.extract(Extract::Strict).judge(puzzle, answer)
    }

    /// [`Grading::judge_all`], with [`Extract::Strict`].
    pub fn judge_all(self, input: impl Read) -> impl Iterator<Item = Result<Verdict, Error>> {
        self.extract(Extract::Strict).judge_all(input)
    }
}

impl Grading {
    /// Refuses an object whose own `n` is above this.
    pub fn max_n(self, max_n: usize) -> Self {
        Self { max_n: max_n.min(u32::MAX as usize), ..self }
    }

    /// Judges the one board that a reply gives as its answer, in any notation.
    pub fn judge(&self, puzzle: &Position, reply: &str) -> Verdict {
        let Grader { size, notation } = self.grader;
        verdict_on(puzzle, notation.find_in_reply(size, reply, self.extract))
    }

    /// Judges JSON objects with an `answer`, and perhaps a `puzzle`, an `n` and an `id`, as they are
    /// read. They come one after another or in one array, and are at most 64 MiB each. An error is
    /// the last item.
    pub fn judge_all(self, input: impl Read) -> impl Iterator<Item = Result<Verdict, Error>> {
        self.stream(input)
    }

    pub(crate) fn stream(self, input: impl Read) -> Stream<impl BufRead> {
        let input = Some(BufReader::with_capacity(64 << 10, decoding(input)));
        Stream { grading: self, input, objects: Objects::default(), object: Vec::new() }
    }

    /// Fails wherever [`Grading::verdict`] does, but seldom has to read the answer.
    pub(super) fn validate(&self, object: &[u8], number: u64) -> Result<(), Error> {
        let case = self.open(object, number)?;
        match case.puzzle_in(self.grader.notation) {
            Some(Err(_)) => self.verdict(object, number).map(drop),
            _ => Ok(()),
        }
    }

    pub(super) fn verdict(&self, object: &[u8], number: u64) -> Result<Verdict, Error> {
        let case = self.open(object, number)?;
        let id = case.submission.id.map(RawValue::get);
        let verdict = case.verdict(self.grader.notation).map_err(|cause| {
            let id = id.map(|id| format!(" of id {}", quoted(id))).unwrap_or_default();
            Error::broken(number, &format!("the puzzle{id} is unreadable: {cause}"))
        })?;
        // A verdict is one line, and JSON has line ends only between its parts.
        let id = id.and_then(|id| RawValue::from_string(id.replace(['\n', '\r'], "")).ok());
        Ok(Verdict { id, ..verdict })
    }

    fn open<'a>(&self, object: &'a [u8], number: u64) -> Result<Case<'a>, Error> {
        let submission =
            Submission::parse(object).map_err(|cause| Error::broken(number, &cause))?;
        let size = submission.n.map_or(Ok(self.grader.size), |n| self.size(n, number))?;
        Ok(Case { submission, size, extract: self.extract })
    }

    fn size(&self, n: &RawValue, object: u64) -> Result<Size, Error> {
        let digits = n.get().trim_matches('"');
        match whole_number(digits.strip_suffix(".0").unwrap_or(digits)) {
            Some(n) if n > self.max_n as u128 => {
                Err(Error::SubmissionTooLarge { object, max: self.max_n })
            }
            number => number.and_then(|n| Size::new(n as u32)).ok_or_else(|| {
                Error::broken(
                    object,
                    &format!("n must be a whole number from 1, not {}", quoted(n.get())),
                )
            }),
        }
    }
}

/// One object to grade.
struct Case<'a> {
    submission: Submission<'a>,
    size: Size,
    extract: Extract,
}

impl Case<'_> {
    fn puzzle_in(&self, notation: Notation) -> Option<Result<Found, PositionError>> {
        let Puzzle { text, is_generated } = self.submission.puzzle.as_ref()?;
        Some(notation.find(self.size, Some(text), &[]).or_else(|error| {
            // A line of `/puzzles` is in the usual notation, whatever that of the answers is.
            let usual =
                is_generated.then(|| Notation::default().find(self.size, Some(text), &[]).ok());
            usual.flatten().ok_or(error)
        }))
    }

    /// Fails only if the puzzle can't be read.
    fn verdict(&self, notation: Notation) -> Result<Verdict, PositionError> {
        let answer_in = |notation: Notation| match &self.submission.answer {
            Some(reply) if reply.is_string => {
                notation.find_in_reply(self.size, &reply.text, self.extract)
            }
            Some(json) => notation.find_answer(self.size, &json.text),
            None => Err(PositionError::new(Blank, "the object has no answer")),
        };
        let answer = answer_in(notation);
        let Some(puzzle) = self.puzzle_in(notation) else {
            return Ok(verdict_on(&Position::empty(self.size), answer));
        };
        if notation.base.is_some() {
            return Ok(verdict_on(&puzzle?.position, answer));
        }

        // A puzzle and an answer in the same numbered form count from 1 if either must.
        let from = |base| Notation { base: Some(base), ..notation };
        let puzzle_from = |base| self.puzzle_in(from(base)).and_then(Result::ok);
        let shares_base = |puzzle: &Found| {
            puzzle.numbered_form.is_some()
                && answer.as_ref().map_or(true, |it| it.numbered_form == puzzle.numbered_form)
        };
        let answer_base = answer.as_ref().map_or(Base::Zero, |answer| answer.base);
        let puzzle = match puzzle {
            Ok(puzzle)
                if puzzle.base == Base::Zero
                    && answer_base == Base::One
                    && shares_base(&puzzle) =>
            {
                let cause = "the answer counts from 1, but its puzzle, in the same form, from 0";
                return Ok(match puzzle_from(Base::One) {
                    Some(puzzle) => verdict_on(&puzzle.position, answer),
                    None => Verdict::on(&puzzle.position, Err(cause.to_owned())),
                });
            }
            Ok(puzzle) => puzzle,
            Err(error) => {
                let base = match error.kind() {
                    OffBoard => Base::One,
                    // The puzzle is facts that fit either base, so the answer decides.
                    Ambiguous => answer_base,
                    _ => return Err(error),
                };
                puzzle_from(base).filter(shares_base).ok_or(error)?
            }
        };
        let must_count_from_1 = puzzle.base == Base::One && shares_base(&puzzle);
        Ok(verdict_on(
            &puzzle.position,
            if must_count_from_1 { answer_in(from(Base::One)) } else { answer },
        ))
    }
}

fn verdict_on(puzzle: &Position, answer: Result<Found, PositionError>) -> Verdict {
    Verdict::on(puzzle, answer.as_ref().map(|answer| &answer.position).map_err(ToString::to_string))
}

/// Verdicts on an input of any length.
pub(crate) struct Stream<R> {
    grading: Grading,
    /// `None` after the end or an error.
    input: Option<R>,
    objects: Objects,
    object: Vec<u8>,
}

impl<R> Stream<R> {
    /// Whether the input is one array. It is known only after the first call of `next`.
    pub(crate) fn is_array(&self) -> bool {
        self.objects.is_array
    }
}

impl<R: BufRead> Iterator for Stream<R> {
    type Item = Result<Verdict, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let has_next = self.objects.next(self.input.as_mut()?, &mut self.object);
        let verdict = match has_next {
            Ok(has_next) => {
                has_next.then(|| self.grading.verdict(&self.object, self.objects.count))
            }
            Err(error) => Some(Err(error)),
        };
        self.input.take_if(|_| !matches!(verdict, Some(Ok(_))));
        verdict
    }
}
