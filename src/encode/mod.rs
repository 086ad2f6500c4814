//! Answers as bytes, for routes and commands alike.

mod boards;
mod format;
mod items;
mod page;
mod weight;

use boards::BoardWriter;
pub use format::{BoardStyle, Format};
use items::JsonWriter;
use page::only_page;
pub use page::{MAX_CHUNK, MIN_CHUNK, Page, Paging, chunk_after};
use serde::Serialize;

pub use crate::board::Note;
use crate::board::{Position, Size};
use crate::ops::{
    Advise, Check, Count, Error, Executor, Grade, Hint, List, MakePuzzle, MakePuzzles, Picture,
    Puzzles, Question, Sample, Sampled, Solve, Trace,
};
use crate::solver::classic::Algorithm;

/// By the memory that an answer needs: up to what it is written between two awaits, and up to what
/// that is still quick.
const WRITTEN_IN_PLACE: usize = 256 << 10;
const WRITTEN_QUICKLY: usize = 8 << 20;

/// All that an answer's bytes depend on, which makes it the key of the cache and the input of the
/// ETag.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Document {
    pub subject: Subject,
    pub note: Option<Note>,
}

/// A question, and the way to write its answer.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Solutions(List, BoardStyle, Paging),
    Sample(Sample, BoardStyle, Format),
    Trace(Trace, Paging),
    Count(Count),
    Solve(Solve),
    Check(Check),
    Hints(Hint),
    Advice(Advise),
    Picture(Picture),
    Puzzle(MakePuzzle),
    Puzzles(MakePuzzles, Format),
    Grades(Grade),
}

/// The first bytes of a document.
pub struct Beginning {
    pub bytes: Vec<u8>,
    /// The page that they were read from, which may have ended. `None` if it is not paged.
    pub page: Option<Box<dyn Page>>,
}

enum Content {
    Whole(Vec<u8>),
    /// Computed as it is read.
    Paged(Box<dyn Page>),
}

#[derive(Serialize)]
struct Noted<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// The fields that come before the items of a page.
#[derive(Serialize)]
struct Head {
    n: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<Algorithm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Head {
    fn of(n: Size) -> Self {
        Self { n, algorithm: None, seed: None }
    }
}

impl From<Subject> for Document {
    fn from(subject: Subject) -> Self {
        Self { subject, note: None }
    }
}

impl Document {
    pub fn about(position: &Position, subject: Subject) -> Self {
        Self { note: Note::on(position), subject }
    }

    /// All of it, or if it is computed as it is read, a first chunk of about `bytes`.
    pub async fn begin(&self, bytes: usize, executor: &Executor) -> Result<Beginning, Error> {
        Ok(match self.open(executor).await? {
            Content::Whole(bytes) => Beginning { bytes, page: None },
            Content::Paged(mut page) => {
                Beginning { bytes: page.chunk(bytes, executor).await, page: Some(page) }
            }
        })
    }

    async fn open(&self, executor: &Executor) -> Result<Content, Error> {
        match &self.subject {
            Subject::Solutions(list, style, paging) => {
                let head = self.head(Head::of(list.size()), "solutions");
                Ok(paging.of(
                    list.source(),
                    BoardWriter::new(paging.format, *style, list.size()),
                    head,
                ))
            }
            &Subject::Sample(ref sample, style, format) => {
                let head = Head { seed: Some(sample.seed()), ..Head::of(sample.size()) };
                let head = self.head(head, "solutions");
                let writer = BoardWriter::new(format, style, sample.size());
                let write = move |sampled: Noted<Sampled>| {
                    only_page(format, head, &writer, sampled.answer.0.iter())
                };
                self.whole(sample, write, executor).await
            }
            Subject::Trace(trace, paging) => {
                let head = self.head(
                    Head { algorithm: Some(trace.algorithm), ..Head::of(trace.size) },
                    "steps",
                );
                Ok(paging.of(trace.source(), JsonWriter::new(paging.format), head))
            }
            Subject::Grades(grade) => {
                let all = Paging { format: Format::Ndjson, limit: None, url: String::new() };
                Ok(all.of(
                    grade.source(executor).await?,
                    JsonWriter::new(all.format),
                    String::new(),
                ))
            }
            Subject::Picture(picture) => {
                let (picture, note) = (picture.clone(), self.note);
                let draw = move || picture.with_note(note).to_string().into_bytes();
                Ok(Content::Whole(executor.run_unbroken(true, draw).await))
            }
            Subject::Puzzles(question, format) if !format.has_envelope() => {
                self.whole(question, puzzle_lines, executor).await
            }
            Subject::Puzzles(question, _) => self.whole(question, json, executor).await,
            Subject::Count(question) => self.whole(question, json, executor).await,
            Subject::Solve(question) => self.whole(question, json, executor).await,
            Subject::Check(question) => self.whole(question, json, executor).await,
            Subject::Hints(question) => self.whole(question, json, executor).await,
            Subject::Advice(question) => self.whole(question, json, executor).await,
            Subject::Puzzle(question) => self.whole(question, json, executor).await,
        }
    }

    pub fn format(&self) -> Format {
        match &self.subject {
            Subject::Solutions(.., paging) | Subject::Trace(_, paging) => paging.format,
            Subject::Sample(.., format) | Subject::Puzzles(_, format) => *format,
            Subject::Grades(_) => Format::Ndjson,
            Subject::Picture(_) => Format::Svg,
            _ => Format::Json,
        }
    }

    /// Whether it follows from a seed, which is chosen at random if none is given.
    pub fn is_random(&self) -> bool {
        matches!(self.subject, Subject::Sample(..) | Subject::Puzzle(_) | Subject::Puzzles(..))
    }

    async fn whole<Q: Question<Answer: Send + 'static>>(
        &self,
        question: &Q,
        write: impl FnOnce(Noted<Q::Answer>) -> Vec<u8> + Send + 'static,
        executor: &Executor,
    ) -> Result<Content, Error> {
        let answer = self.noted(question.answer(executor).await?);
        Ok(Content::Whole(match self.working_bytes() {
            ..=WRITTEN_IN_PLACE => write(answer),
            bytes => executor.run_unbroken(bytes <= WRITTEN_QUICKLY, move || write(answer)).await,
        }))
    }

    /// The JSON of a page, up to its first item.
    fn head(&self, fields: Head, items: &str) -> String {
        let fields = serde_json::to_string(&self.noted(fields)).expect("it has only string keys");
        format!("{},\"{items}\":[", fields.trim_end_matches('}'))
    }

    fn noted<T>(&self, answer: T) -> Noted<T> {
        Noted { answer, note: self.note.map(Note::text) }
    }
}

fn json<T: Serialize>(answer: Noted<T>) -> Vec<u8> {
    serde_json::to_vec(&answer).expect("answers have only string keys")
}

fn puzzle_lines(list: Noted<Puzzles>) -> Vec<u8> {
    let format = Format::Ndjson;
    only_page(format, String::new(), &JsonWriter::new(format), &list.answer.puzzles)
}
