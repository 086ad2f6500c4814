//! Counts a position that is nearly symmetric as a symmetric one, less a few that have a queen more.
//!
//! One blocked square costs the join all eight symmetries. But the solutions that it takes away are
//! those with a queen there, and a queen makes the join about seven times quicker:
//!
//! ```text
//! blocked s, t  =  empty  −  queen on s  −  queen on t, blocked s
//! ```
//!
//! The shards of a position rest on these terms, so a refit of this choice is a new scheme.

use super::Grid;
use crate::board::Symmetry;

/// What a board without symmetry costs the join, and what it does with one more queen.
const WHOLE_COST: usize = 56;
const QUEEN_COST: usize = 8;

pub struct Term {
    pub grid: Grid,
    pub is_subtracted: bool,
}

/// The first term is added, and has every solution of the others.
pub fn terms(grid: &Grid) -> Vec<Term> {
    if grid.is_empty() {
        return vec![Term { grid: grid.clone(), is_subtracted: false }];
    }
    let groups = Symmetry::ALL.chunks(1).chain([&Symmetry::ALL[..]]);
    let closed_in =
        |wider: &Grid| Vec::from_iter(wider.open_squares().filter(|&square| !grid.is_open(square)));
    let cost =
        |wider: &Grid| WHOLE_COST / wider.symmetries().len() + QUEEN_COST * closed_in(wider).len();
    // The identity comes first, and so wins a tie.
    let mut wider = groups.map(|it| widened(grid, it)).min_by_key(cost).expect("there are nine");

    let mut terms = vec![Term { grid: wider.clone(), is_subtracted: false }];
    for [row, column] in closed_in(&wider) {
        let mut grid = wider.clone();
        grid.place(row, column);
        terms.push(Term { grid, is_subtracted: true });
        wider.restrict(row, !(1 << column));
    }
    terms
}

/// Opens as few squares as it takes to gain these symmetries.
fn widened(grid: &Grid, symmetries: &[Symmetry]) -> Grid {
    let mut wider = grid.clone();
    // A quarter turn takes a square to three others.
    for &symmetry in symmetries.iter().flat_map(|symmetry| [symmetry; 3]) {
        wider.open(&wider.image(symmetry));
    }
    wider
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, Size};

    /// The symmetries of the first term, and how many terms there are.
    fn shape(n: u32, queens: &str, blocked: &str) -> (usize, usize) {
        let position = Position::from_lists(Size::new(n).unwrap(), queens, "", blocked).unwrap();
        let terms = terms(&Grid::of(&position));
        (terms[0].grid.symmetries().len(), terms.len())
    }

    #[test]
    fn few_blocked_squares_are_subtracted_from_the_most_symmetric_board() {
        assert_eq!(shape(18, "", "5:7"), (8, 2));
        assert_eq!(shape(18, "", "0:1,0:2,0:3,0:4,0:5,1:7"), (8, 7));
        assert_eq!(shape(18, "", "0:1,0:2,0:3,0:4,0:5,1:7,2:7"), (1, 1));
        assert_eq!(shape(18, "", "0:0,0:17,17:0,17:17"), (8, 1));
        assert_eq!(shape(18, "", "0:0,0:17,17:0,17:17,3:4"), (8, 2));
        assert_eq!(shape(18, "5:5", "0:1"), (2, 2));
        assert_eq!(shape(17, "8:8", "0:1"), (8, 2));
        assert_eq!(shape(18, "5:7", "0:1"), (1, 1));
    }
}
