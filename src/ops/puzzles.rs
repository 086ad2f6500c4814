//! Puzzles of one kind, with none repeated.

use std::sync::Arc;

use super::{Error, Executor, MakePuzzle, Question};
use crate::board::draw;
use crate::board::{Size, Square};
use crate::solver::pace::pause;
use crate::solver::{self, Difficulty, Progress, Stretch};

/// Asks for different puzzles, built on solutions that are drawn with equal chances. A longer list
/// begins with the shorter one for the same seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MakePuzzles {
    /// The size, the seed and the kind of puzzle.
    pub like: MakePuzzle,
    /// How many to make.
    pub count: usize,
}

/// Asks for the puzzles of a list from a given one on. [`MakePuzzles::offset`] makes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PuzzlePage {
    pub(crate) list: MakePuzzles,
    pub(crate) offset: usize,
}

impl MakePuzzles {
    /// Skips this many first. They still have to be made, so that none is repeated.
    pub fn offset(self, offset: usize) -> PuzzlePage {
        PuzzlePage { list: self, offset }
    }
}

/// Different puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Puzzles {
    /// The size of the board.
    pub n: Size,
    /// The seed that gives this list again.
    pub seed: u64,
    /// The puzzles, with their solutions.
    #[cfg_attr(feature = "service", schema(value_type = Vec<Drawn>))]
    pub puzzles: Vec<ListedPuzzle>,
    /// How many there are.
    pub count: usize,
}

/// One of [`Puzzles`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(into = "Drawn"))]
#[non_exhaustive]
pub struct ListedPuzzle {
    /// The queens given, in reading order.
    pub queens: Vec<Square>,
    /// The completion, as the column of each row's queen.
    pub solution: Vec<u32>,
    /// What it takes to find the completion.
    pub difficulty: Difficulty,
}

impl ListedPuzzle {
    /// The queens given, as a string for each row. A long list is too large to keep these.
    pub fn board(&self) -> Vec<String> {
        let size = Size::new(self.solution.len() as u32);
        size.map_or_else(Vec::new, |size| draw(size, self.queens.iter().copied()))
    }
}

/// A puzzle and its solution.
#[cfg(feature = "serde")]
#[derive(serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema), schema(as = ListedPuzzle))]
struct Drawn {
    queens: Vec<Square>,
    board: Vec<String>,
    solution: Vec<u32>,
    difficulty: Difficulty,
}

#[cfg(feature = "serde")]
impl From<ListedPuzzle> for Drawn {
    fn from(puzzle: ListedPuzzle) -> Self {
        let (board, ListedPuzzle { queens, solution, difficulty }) = (puzzle.board(), puzzle);
        Self { queens, board, solution, difficulty }
    }
}

impl Question for MakePuzzles {
    type Answer = Puzzles;

    async fn answer(&self, executor: &Executor) -> Result<Puzzles, Error> {
        self.clone().offset(0).answer(executor).await
    }
}

impl Question for PuzzlePage {
    type Answer = Puzzles;

    async fn answer(&self, executor: &Executor) -> Result<Puzzles, Error> {
        let MakePuzzles { like: MakePuzzle { size: n, seed, .. }, count } = self.list;
        let mut maker = self.maker(executor);
        let search = async move {
            let mut puzzles = Vec::new();
            while let Some(puzzle) = maker.next().await? {
                puzzles.push(puzzle);
            }
            Ok(Puzzles { n, seed, puzzles, count })
        };
        executor.run(search).await
    }
}

/// How many puzzles are remembered together. An offset near an earlier one makes fewer than this.
const STRETCH: usize = 32;

/// A list, and how many of its puzzles come before a stretch.
pub type StretchKey = (MakePuzzle, usize);

/// A cache of stretches, which may forget any of them.
pub trait Stretches: Send + Sync {
    fn recall(&self, key: &StretchKey) -> Option<Arc<Stretch>>;
    fn remember(&self, key: StretchKey, stretch: Stretch);
}

/// The search for the puzzles of a page. Like any search it must not hold its executor, or its job
/// would outlive the request.
pub struct Maker {
    page: PuzzlePage,
    stretches: Option<Arc<dyn Stretches>>,
    progress: Arc<Progress>,
    series: solver::Puzzles,
    found: usize,
    /// The queens of each puzzle since the last whole stretch.
    latest: Vec<Vec<Square>>,
}

impl PuzzlePage {
    pub(crate) fn maker(&self, executor: &Executor) -> Maker {
        let MakePuzzle { size, seed, wanted } = self.list.like;
        Maker {
            page: self.clone(),
            stretches: executor.scheduler.stretches(),
            progress: executor.progress.clone(),
            series: solver::Puzzles::new(size.get(), seed, wanted, executor.backend),
            found: 0,
            latest: Vec::new(),
        }
    }
}

impl Maker {
    /// The next puzzle, or `None` at the end of the page.
    pub async fn next(&mut self) -> Result<Option<ListedPuzzle>, Error> {
        let PuzzlePage { list: MakePuzzles { ref like, count }, offset } = self.page;
        let end = offset.saturating_add(count);
        while self.found < end {
            let key = (like.clone(), self.found - self.latest.len());
            if self.latest.is_empty()
                && self.found + STRETCH <= offset
                && let Some(stretch) = self.stretches.as_ref().and_then(|all| all.recall(&key))
            {
                self.series.skip(&stretch);
                self.found += STRETCH;
                self.progress.add(STRETCH as f64 / end as f64);
                pause().await;
                continue;
            }
            let solver::Puzzle { queens, solution, difficulty } =
                self.series.next().await.ok_or(Error::TooFew { found: self.found })?;
            self.found += 1;
            self.progress.add(1.0 / end as f64);
            self.latest.push(queens.clone());
            if self.latest.len() == STRETCH {
                let stretch = self.series.stretch(std::mem::take(&mut self.latest));
                if let Some(stretches) = &self.stretches {
                    stretches.remember(key, stretch);
                }
            }
            if self.found > offset {
                return Ok(Some(ListedPuzzle { queens, solution, difficulty }));
            }
        }
        Ok(None)
    }
}
