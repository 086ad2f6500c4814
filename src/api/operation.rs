//! What every operation must say about itself, and the one type that can hold any of them.

use std::any::Any;
use std::hash::{Hash, Hasher};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::{Problem, Request, Spec};
use crate::board::{Position, Square};
use crate::encode::{Content, Format, Page};
use crate::ops::{Error, Executor};

/// An answer that needs up to the first amount of memory is written on the async thread. Up to the
/// second, it is written as one piece of a search, and above that on a thread of its own.
const WRITTEN_IN_PLACE: usize = 256 << 10;
const WRITTEN_QUICKLY: usize = 8 << 20;

/// Makes a question into a route and a command. No method has a default, since a default that was
/// wrong for a new operation would go unnoticed.
pub trait Operation: Eq + Hash + Send + Sync + Sized + 'static {
    fn spec() -> Spec;

    fn read(request: &Request) -> Result<(Self, Format), Problem>;

    fn cost(&self) -> Cost;

    fn open(
        &self,
        format: Format,
        executor: &Executor,
    ) -> impl Future<Output = Result<Content, Error>> + Send;
}

/// Bytes to reserve, beyond the few megabytes that any search may take.
#[derive(Clone, Copy)]
pub struct Cost {
    /// For the question itself.
    pub held: usize,
    /// For making the answer, or any one chunk of it.
    pub working: usize,
}

impl Cost {
    pub const SMALL: Self = Self { held: 0, working: 0 };

    /// The most memory that reading and checking a text can take. The worst case is a drawing with
    /// a queen for each byte.
    pub fn of_reading(text_bytes: usize) -> usize {
        text_bytes.saturating_mul(14)
    }

    pub fn holding(position: &Position, working: usize) -> Self {
        Self { held: position.squares_named() * size_of::<Square>(), working }
    }
}

/// Everything that an answer's bytes depend on. It is the cache key, and the ETag is its hash.
pub struct Document {
    pub spec: &'static Spec,
    pub format: Format,
    pub cost: Cost,
    /// Whether the same request would ask for the same document.
    pub is_repeatable: bool,
    question: Box<dyn AnyOperation>,
}

impl Document {
    pub(super) fn read<O: Operation>(request: &Request) -> Result<Self, Problem> {
        /// The bytes of the document itself, of a grid, and of a board to start after.
        const SMALL_PARTS: usize = 600;
        let (question, format) = O::read(request)?;
        let is_repeatable = !request.chose_seed.get();
        let mut cost = question.cost();
        cost.held += SMALL_PARTS;
        Ok(Self { spec: request.spec, format, cost, is_repeatable, question: Box::new(question) })
    }

    /// All of the answer, or else a first chunk of about `bytes` and the page that it came from.
    pub async fn begin(
        &self,
        bytes: usize,
        executor: &Executor,
    ) -> Result<(Vec<u8>, Option<Box<dyn Page>>), Error> {
        let working = self.cost.working;
        Ok(match self.question.open(self.format, executor).await? {
            Content::Whole(write) if working <= WRITTEN_IN_PLACE => (write(), None),
            Content::Whole(write) => {
                (executor.run_unbroken(working <= WRITTEN_QUICKLY, write).await, None)
            }
            Content::Paged(mut page) => (page.chunk(bytes, executor).await, Some(page)),
        })
    }
}

impl Eq for Document {}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.format == other.format && self.question.equals(&*other.question)
    }
}

impl Hash for Document {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The name stands for the type, since a `TypeId` differs between builds.
        (self.spec.name, self.format).hash(state);
        self.question.hash(state);
    }
}

type Opening<'a> = BoxFuture<'a, Result<Content, Error>>;

trait AnyOperation: Any + Send + Sync {
    fn open<'a>(&'a self, format: Format, executor: &'a Executor) -> Opening<'a>;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash(&self, state: &mut dyn Hasher);
}

impl<O: Operation> AnyOperation for O {
    fn open<'a>(&'a self, format: Format, executor: &'a Executor) -> Opening<'a> {
        Operation::open(self, format, executor).boxed()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash(&self, mut state: &mut dyn Hasher) {
        Hash::hash(self, &mut state);
    }
}
