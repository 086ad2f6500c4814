//! Breaks a count or a tally into parts, and finds the quicker method for each.

use super::classes::mostly_plain;
use super::complete::complete;
use super::grid::ones;
use super::join::{Join, line_choices};
use super::list::{SharedBatches, tree_size};
use super::pace::pause;
use super::terms::{Term, terms};
use super::{Backend, Grid, Progress, Scheme, Shard, SolutionSet};
use crate::board::Symmetry;

/// What the join costs in nodes of a backtracking tree: to set up, and for each choice of lines.
/// To refit these three, time both methods on positions of n = 15 to 24 with one to six queens: where
/// they take equally long, the two sides of the comparison in [`terms_to_join`] should be equal.
const JOIN_SETUP: f64 = 1_000_000.0;
const JOIN_PER_CHOICE: f64 = 3.5;

/// Closed squares help a listing more than the size of its tree shows, since it looks ahead for
/// dead ends. So the join's cost is divided by this power of the fraction of squares that are open.
const LOOKAHEAD: i32 = 7;

/// What a listing takes for each node of its tree, on a Zen 5.
const SECONDS_PER_NODE: f64 = 0.2e-9;

/// On smaller boards, sliding the rows costs more than it saves.
const SLIDING_FROM: usize = 18;

pub struct Part {
    pub method: Method,
    pub is_subtracted: bool,
    /// About how long it takes to count on one thread.
    pub seconds: f64,
}

pub enum Method {
    Join(Box<Join>),
    List(SharedBatches),
}

/// How a shard's sum is reached. Both give the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Quickest,
    /// The join swaps its dense and sparse methods, and a listing goes by columns.
    Other,
}

impl Part {
    /// For a job that slows the join, by this scheme, `slowdown` times as much as it slows a listing.
    pub async fn all_of(
        set: &SolutionSet,
        scheme: Scheme,
        slowdown: f64,
        backend: Backend,
        threads: usize,
    ) -> Vec<Self> {
        // The join never sees a whole board, so it cannot tell which are least of their class.
        let sets = if set.is_unique() { mostly_plain(set) } else { vec![set.clone()] };
        let shard = Shard::whole(scheme);
        let mut parts = Vec::new();
        for set in sets {
            let terms = if set.is_unique() { None } else { terms_to_join(set.grid(), slowdown) };
            parts.extend(match terms {
                Some(terms) => Self::joined(terms, shard, Route::Quickest, backend, threads).await,
                None => Self::listed(vec![set], backend).await,
            });
        }
        parts
    }

    /// For one shard of all completions, whether or not the set is of unique ones.
    pub async fn of_shard(
        set: &SolutionSet,
        shard: Shard,
        route: Route,
        backend: Backend,
        threads: usize,
    ) -> Vec<Self> {
        // A count could take hours to find what this sees at once. It is always asked, because the
        // sums of shards may cancel out, and so must all be 0 or all be counted.
        if !set.grid().is_empty() && complete(set.grid(), None).await.is_none() {
            return Vec::new();
        }
        if shard.scheme != Scheme::Subtrees {
            return Self::joined(terms(set.grid()), shard, route, backend, threads).await;
        }
        let turn = if route == Route::Other { Symmetry::TRANSPOSITION } else { Symmetry::IDENTITY };
        let subtrees = shard.subtrees(set.grid()).map(|grid| set.of_grid(grid.image(turn)));
        Self::listed(subtrees.map(|set| set.with_unique(false)).collect(), backend).await
    }

    async fn joined(
        terms: Vec<Term>,
        shard: Shard,
        route: Route,
        backend: Backend,
        threads: usize,
    ) -> Vec<Self> {
        let mut parts = Vec::new();
        for Term { grid, is_subtracted } in terms {
            let mut join = Box::new(Join::new(&grid, shard, backend, threads).await);
            join.swaps_methods = route == Route::Other;
            let seconds = join.predicted_seconds();
            parts.push(Self { method: Method::Join(join), is_subtracted, seconds });
        }
        parts
    }

    async fn listed(sets: Vec<SolutionSet>, backend: Backend) -> Vec<Self> {
        let mut parts = Vec::new();
        for set in sets {
            if !parts.is_empty() {
                pause().await;
            }
            let method = Method::List(SharedBatches::new(&set, backend));
            let seconds = tree_size(set.grid()) * SECONDS_PER_NODE;
            parts.push(Self { method, is_subtracted: false, seconds });
        }
        parts
    }
}

/// Each part with the progress that it is to report to, which weighs it by its time.
pub fn with_progress<'a>(
    parts: &'a [Part],
    progress: &'a Progress,
) -> impl Iterator<Item = (&'a Part, Progress)> {
    let whole = parts.iter().map(|part| part.seconds).sum::<f64>().max(f64::MIN_POSITIVE);
    parts.iter().map(move |part| (part, progress.part(part.seconds / whole)))
}

impl Scheme {
    /// The one for a new count. The shards say which it was, so this choice may be refitted.
    pub fn quickest(set: &SolutionSet) -> Self {
        let joining = Self::for_joining(set.grid().n());
        if terms_to_join(set.grid(), 1.0).is_some() { joining } else { Self::Subtrees }
    }

    /// The one that the join counts quickest by.
    pub fn for_joining(n: usize) -> Self {
        if n >= SLIDING_FROM && n.is_multiple_of(2) { Self::Translates } else { Self::Tiles }
    }
}

/// `None` if listing is quicker.
fn terms_to_join(grid: &Grid, slowdown: f64) -> Option<Vec<Term>> {
    let listing = if grid.is_empty() { f64::INFINITY } else { tree_size(grid) };
    let terms = (listing > JOIN_SETUP).then(|| terms(grid))?;
    let joining: f64 = terms.iter().map(|term| join_cost(&term.grid, slowdown)).sum();
    (joining < listing).then_some(terms)
}

fn join_cost(grid: &Grid, slowdown: f64) -> f64 {
    let (settled, [free_rows, _]) = grid.settled();
    let open: u32 = ones(free_rows).map(|row| settled.rows()[row].count_ones()).sum();
    let open = f64::from(open + 1) / f64::from(free_rows.count_ones().pow(2) + 1);
    let choices = line_choices(grid) as f64 / grid.symmetries().len() as f64;
    JOIN_SETUP + slowdown * JOIN_PER_CHOICE * choices / open.powi(LOOKAHEAD)
}
