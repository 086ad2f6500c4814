//! What the shards of one count have in common.

use std::fmt;

use crate::board::{Position, Size, Square, listed};
use crate::solver::{Scheme, SolutionSet};

/// Only the shards of equal runs may be added together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    /// How the work was divided.
    pub scheme: String,
    pub n: usize,
    pub unique: bool,
    /// Squares in reading order, as `--queens` takes them: `0:3,5:9`.
    pub queens: String,
    pub blocked: String,
    pub shards: u32,
}

impl Run {
    pub fn new(scheme: Scheme, position: &Position, unique: bool, shards: u32) -> Self {
        let (scheme, n) = (<&str>::from(scheme).to_owned(), position.size().get());
        let [queens, blocked] = [position.queens(), position.blocked()].map(listed);
        Self { scheme, n, unique, queens, blocked, shards }
    }

    pub fn has_position(&self) -> bool {
        !(self.queens.is_empty() && self.blocked.is_empty())
    }

    /// What it counts, unless no count could have written these values.
    pub fn set(&self) -> Option<SolutionSet> {
        let size = Size::new(self.n.try_into().ok()?)?;
        let position = Position::new(size, squares(&self.queens)?, squares(&self.blocked)?).ok()?;
        let is_as_written = self.queens == listed(position.queens())
            && self.blocked == listed(position.blocked())
            && (position.is_empty() || !self.unique);
        Some(SolutionSet::of(&position).filter(|_| is_as_written)?.with_unique(self.unique))
    }

    pub fn file_name(&self, shard: u32) -> String {
        let width = self.shards.to_string().len();
        format!("shard-{shard:0width$}-of-{}.json", self.shards)
    }

    /// The command that computes it, but for `--out`.
    pub fn command(&self) -> String {
        let unique = if self.unique { " --unique" } else { "" };
        let position = String::from_iter(self.lists().map(|(name, it)| format!(" --{name} {it}")));
        format!("nqueens count {}{unique}{position} --shards {}", self.n, self.shards)
    }

    fn lists(&self) -> impl Iterator<Item = (&str, &String)> {
        let lists = [("queens", &self.queens), ("blocked", &self.blocked)];
        lists.into_iter().filter(|(_, list)| !list.is_empty())
    }
}

/// Reads `0:3,5:9`. Stored files must not depend on the reader of users' text, whose rules may change.
fn squares(list: &str) -> Option<Vec<Square>> {
    list.split_terminator(',').map(|square| square.parse().ok()).collect()
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}{}", self.n, if self.unique { ", unique" } else { "" })?;
        self.lists().try_for_each(|(name, list)| write!(f, ", {name} {list}"))?;
        write!(f, ", {} shards, scheme {}", self.shards, self.scheme.escape_debug())
    }
}
