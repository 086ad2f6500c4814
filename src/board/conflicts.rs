//! Finds the conflicts of a position, in a time that depends on its queens and not on n.

use super::{Position, Size, Square};

/// One reason why a position is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(tag = "reason", content = "queens", rename_all = "lowercase"))]
pub enum Conflict {
    /// Two queens share a row.
    Row([Square; 2]),
    /// Two queens share a column.
    Column([Square; 2]),
    /// Two queens share a diagonal.
    Diagonal([Square; 2]),
    /// A queen stands on a blocked square.
    Blocked([Square; 1]),
}

pub struct Conflicts {
    /// How many there are in all.
    pub count: u64,
    /// The first few, in reading order of their first queen and then their second.
    pub first: Vec<Conflict>,
}

/// Numbers the lines that run in one direction, from 0 to below 2n.
type LineOf = fn(Square, usize) -> usize;
type Reason = fn([Square; 2]) -> Conflict;

pub(super) const DIRECTIONS: [(LineOf, Reason); 4] = [
    (|square, _| square.row as usize, Conflict::Row),
    (|square, _| square.column as usize, Conflict::Column),
    (|square, _| square.row as usize + square.column as usize, Conflict::Diagonal),
    (|square, n| square.row as usize + n - square.column as usize, Conflict::Diagonal),
];

/// With more rows than this for each queen, sorting costs less than a table of all lines.
const SPARSE: usize = 8;

impl Conflicts {
    /// Counts all conflicts and lists at most `listed`.
    pub fn of(position: &Position, listed: usize) -> Self {
        Self::among(position.size(), position.queens(), position.blocked(), listed)
    }

    /// Like [`Conflicts::of`], for lists of squares in reading order.
    pub fn among(size: Size, queens: &[Square], blocked: &[Square], listed: usize) -> Self {
        let (n, mut blocked) = (size.get(), blocked.iter().peekable());
        let mut on_blocked = (0..queens.len()).filter(|&queen| {
            while blocked.next_if(|&&square| square < queens[queen]).is_some() {}
            blocked.peek() == Some(&&queens[queen])
        });
        let mut found: Vec<_> = (on_blocked.by_ref().take(listed))
            .map(|queen| ([queen; 2], Conflict::Blocked([queens[queen]])))
            .collect();
        let mut count = (found.len() + on_blocked.count()) as u64;

        let is_sparse = queens.len() < n / SPARSE;
        let mut taken = vec![0; if is_sparse { 0 } else { (2 * n).div_ceil(64) }];
        for (line_of, reason) in DIRECTIONS {
            if !is_sparse && are_all_different(queens.iter().map(|&it| line_of(it, n)), &mut taken)
            {
                continue;
            }
            // Chains each queen to the next on its line. Queen 0 follows none, so 0 ends a chain.
            let mut next = vec![0u32; queens.len()];
            // Where queens are few, only the lines that have one are numbered.
            let used = is_sparse.then(|| {
                let mut used = Vec::from_iter(queens.iter().map(|&queen| line_of(queen, n)));
                used.sort_unstable();
                used
            });
            let mut lines = vec![[0u32; 2]; used.as_ref().map_or(2 * n, Vec::len)];
            for (queen, &square) in queens.iter().enumerate().rev() {
                let line = line_of(square, n);
                let rank = |used: &Vec<usize>| used.partition_point(|&other| other < line);
                let [first, len] = &mut lines[used.as_ref().map_or(line, rank)];
                next[queen] = std::mem::replace(first, queen as u32);
                count += u64::from(*len);
                *len += 1;
            }
            let follow = |&queen: &usize| Some(next[queen] as usize).filter(|&next| next != 0);
            let pairs = (0..queens.len()).flat_map(|queen| {
                std::iter::successors(follow(&queen), follow).map(move |other| [queen, other])
            });
            found.extend(pairs.take(listed).map(|pair| (pair, reason(pair.map(|at| queens[at])))));
        }
        found.sort_by_key(|&(pair, _)| pair);
        Self {
            count,
            first: found.into_iter().take(listed).map(|(_, conflict)| conflict).collect(),
        }
    }
}

/// A quick test before the chains are built. Most directions have no conflict, and one bit for each
/// line fits in the CPU's cache where the chains would not.
fn are_all_different(mut lines: impl Iterator<Item = usize>, taken: &mut [u64]) -> bool {
    taken.fill(0);
    lines.all(|line| {
        let (word, bit) = (&mut taken[line / 64], 1 << (line % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::oracle;

    fn by_trying_every_pair(position: &Position) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for (index, &a) in position.queens().iter().enumerate() {
            if position.blocked().contains(&a) {
                conflicts.push(Conflict::Blocked([a]));
            }
            for &b in &position.queens()[index + 1..] {
                match (a.row.abs_diff(b.row), a.column.abs_diff(b.column)) {
                    (0, _) => conflicts.push(Conflict::Row([a, b])),
                    (_, 0) => conflicts.push(Conflict::Column([a, b])),
                    (down, across) if down == across => conflicts.push(Conflict::Diagonal([a, b])),
                    _ => {}
                }
            }
        }
        conflicts
    }

    proptest! {
        #![proptest_config(oracle::seeded(500))]

        #[test]
        fn agrees_with_trying_every_pair(position in oracle::crowded_positions(9), listed in 0..40usize) {
            let expected = by_trying_every_pair(&position);
            for size in [position.size(), Size::new(u32::MAX).unwrap()] {
                let conflicts = Conflicts::among(size, position.queens(), position.blocked(), listed);
                prop_assert_eq!(conflicts.count, expected.len() as u64);
                prop_assert_eq!(&conflicts.first[..], &expected[..listed.min(expected.len())]);
            }
        }
    }
}
