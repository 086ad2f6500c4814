//! Judges answers against their puzzles.

use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Error;
use crate::board::notation::{decode, last_answer, quoted};
use crate::board::{Conflict, Conflicts, Notation, Note, Position, Size};

/// Judges answers on boards of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grader {
    /// The size of the boards.
    pub size: Size,
    /// How to read both puzzles and answers.
    pub notation: Notation,
}

/// Whether an answer is right, and if not, why.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// The object's own `id`, if it had one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "service", schema(value_type = Value, required = false))]
    pub id: Option<Box<RawValue>>,
    /// Any valid completion of the puzzle is correct.
    pub correct: bool,
    /// The first mistake that applies.
    #[cfg_attr(feature = "service", schema(required))]
    pub reason: Option<Mistake>,
    /// The same, in words.
    pub detail: String,
}

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Mistake {
    /// It is not a position on this board.
    Unreadable,
    /// It lacks a queen that the puzzle gives.
    MovedGiven,
    /// Two queens attack each other, or one stands on a square that the puzzle blocks.
    Conflict,
    /// It has fewer than n queens.
    Incomplete,
}

/// One object of the input. Other fields are the sender's own business.
#[derive(Deserialize)]
pub(super) struct Submission<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
    #[serde(borrow)]
    answer: Option<&'a RawValue>,
}

type Fault = (Mistake, String);

impl Grader {
    /// Judges an answer in any notation. Only its last `<answer>` element is read, or failing that
    /// its last fenced block, or failing that all of it.
    pub fn judge(&self, puzzle: &Position, answer: &str) -> Verdict {
        Verdict::new(None, self.fault(puzzle, last_answer(answer)).err())
    }

    /// Judges JSON objects with an `answer`, and perhaps a `puzzle` and an `id`, one after another
    /// as they are read. An error is the last item.
    pub fn judge_all(self, input: impl Read) -> impl Iterator<Item = Result<Verdict, Error>> {
        let mut objects = Some(
            as_utf8(input)
                .map(serde_json::Deserializer::from_reader)
                .map(serde_json::Deserializer::into_iter::<Box<RawValue>>),
        );
        (1..).map_while(move |number| {
            let verdict = match objects.as_mut()? {
                Err(error) => Err(Error::broken(number, &error.to_string())),
                Ok(objects) => match objects.next() {
                    None if number == 1 => Err(Error::NothingToGrade),
                    None => return None,
                    Some(Ok(object)) => self.verdict(&object, number),
                    Some(Err(error)) => Err(Error::broken_json(number, &error)),
                },
            };
            objects.take_if(|_| verdict.is_err());
            Some(verdict)
        })
    }

    pub(super) fn verdict(&self, object: &RawValue, number: u64) -> Result<Verdict, Error> {
        let (Submission { id, answer, .. }, puzzle) = self.open(object, number)?;
        let unreadable = |cause: String| (Mistake::Unreadable, cause);
        let fault = match answer.map(|answer| (answer, text_of(answer))) {
            None => Err(unreadable("the object has no answer".to_owned())),
            Some((_, Some(text))) => self.fault(&puzzle, last_answer(&text)),
            Some((value, None)) => self.fault(&puzzle, value.get()),
        };
        Ok(Verdict::new(id, fault.err()))
    }

    /// All that can make an object an error.
    pub(super) fn open<'a>(
        &self,
        object: &'a RawValue,
        number: u64,
    ) -> Result<(Submission<'a>, Position), Error> {
        if !object.get().starts_with('{') {
            let advice =
                "send objects such as {\"answer\":[1,3,0,2]} one after another, in no array";
            return Err(Error::broken(
                number,
                &format!("{} is no object; {advice}", quoted(object.get())),
            ));
        }
        let submission: Submission = serde_json::from_str(object.get())
            .map_err(|error| Error::broken_json(number, &error))?;
        let Some(puzzle) = submission.puzzle else {
            return Ok((submission, Position::empty(self.size)));
        };
        match self.notation.read_str(self.size, text_of(puzzle).as_deref().unwrap_or(puzzle.get()))
        {
            Ok(puzzle) => Ok((submission, puzzle)),
            Err(cause) => {
                let id = submission
                    .id
                    .map(|id| format!(" of id {}", quoted(id.get())))
                    .unwrap_or_default();
                Err(Error::broken(number, &format!("the puzzle{id} is unreadable: {cause}")))
            }
        }
    }

    fn fault(&self, puzzle: &Position, answer: &str) -> Result<(), Fault> {
        let unreadable =
            |cause: crate::board::PositionError| (Mistake::Unreadable, cause.to_string());
        if answer.trim().is_empty() {
            return Err((Mistake::Unreadable, "the answer is blank".to_owned()));
        }
        let answer = self.notation.read_str(self.size, answer).map_err(unreadable)?;
        let queens = answer.queens();
        let note = Note::on_missing_queens(&answer);
        let advice = note.map(|note| format!("; {}", note.advice())).unwrap_or_default();
        if let Some(given) =
            puzzle.queens().iter().find(|given| queens.binary_search(given).is_err())
        {
            return Err((
                Mistake::MovedGiven,
                format!("the given queen at {given:#} is missing{advice}"),
            ));
        }
        let played = Position::new(self.size, queens.to_vec(), puzzle.blocked().to_vec())
            .map_err(unreadable)?;
        match (Conflicts::of(&played, 1).first.first(), queens.len(), self.size.get()) {
            (Some(Conflict::Blocked([queen])), ..) => {
                Err((Mistake::Conflict, format!("the queen at {queen:#} is on a blocked square")))
            }
            (
                Some(Conflict::Row([a, b]) | Conflict::Column([a, b]) | Conflict::Diagonal([a, b])),
                ..,
            ) => Err((
                Mistake::Conflict,
                format!("the queens at {a:#} and at {b:#} attack each other"),
            )),
            (None, placed, n) if placed < n => {
                Err((Mistake::Incomplete, format!("it has {placed} of the {n} queens{advice}")))
            }
            (None, ..) => Ok(()),
        }
    }
}

impl Verdict {
    fn new(id: Option<&RawValue>, fault: Option<Fault>) -> Self {
        // A verdict is one line, and JSON has line ends only between its parts.
        let id = id.and_then(|id| RawValue::from_string(id.get().replace(['\n', '\r'], "")).ok());
        let (reason, detail) = fault.unzip();
        Self {
            id,
            correct: reason.is_none(),
            reason,
            detail: detail.unwrap_or_else(|| "it is a solution".to_owned()),
        }
    }
}

/// What a JSON string holds. Half of a surrogate pair, as cut-off replies end in, does no harm.
fn text_of(value: &RawValue) -> Option<String> {
    struct Lossy;
    impl serde::de::Visitor<'_> for Lossy {
        type Value = String;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).into_owned())
        }
    }
    let string = Some(value).filter(|value| value.get().starts_with('"'))?;
    serde::Deserializer::deserialize_bytes(string, Lossy).ok()
}

/// Drops a byte order mark. The UTF-16 that PowerShell writes is the one input that is read whole.
fn as_utf8(mut input: impl Read) -> io::Result<impl BufRead> {
    let mut start = Vec::new();
    input.by_ref().take(3).read_to_end(&mut start)?;
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = start[..] {
        input.read_to_end(&mut start)?;
        start = decode(&start).map_err(io::Error::other)?.into_owned().into_bytes();
    }
    let mark = "\u{feff}".as_bytes();
    start.drain(..if start.starts_with(mark) { mark.len() } else { 0 });
    Ok(BufReader::new(io::Cursor::new(start).chain(input)))
}
