//! One solution of the empty board, written down without a search.
//!
//! Queens a knight's move apart form two staircases, one on the odd columns and one on the even.
//! The staircases share a diagonal only when n is 2 or 3 modulo 6, and moving a few steps mends
//! that. Constructions of this kind go back to Pauls (1874).

/// Each row's column, or `None` for the two sizes that have no solution.
pub fn construct(n: usize) -> Option<Vec<u32>> {
    if matches!(n, 2 | 3) {
        return None;
    }
    let staircase = |first| (first..n as u32).step_by(2);
    let mut columns = Vec::with_capacity(n);
    match n % 6 {
        2 => columns.extend(staircase(1).chain([2, 0]).chain(staircase(6)).chain([4])),
        3 => columns.extend(staircase(3).chain([1]).chain(staircase(4)).chain([0, 2])),
        _ => columns.extend(staircase(1).chain(staircase(0))),
    }
    Some(columns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::oracle::is_solution;

    #[test]
    fn solves_every_size_but_two_and_three() {
        for n in 1..=300 {
            match construct(n) {
                Some(columns) => assert!(columns.len() == n && is_solution(&columns), "n = {n}"),
                None => assert!(n == 2 || n == 3, "n = {n}"),
            }
        }
    }

    #[test]
    fn each_pattern_is_pinned() {
        assert_eq!(construct(4).unwrap(), [1, 3, 0, 2]);
        assert_eq!(construct(8).unwrap(), [1, 3, 5, 7, 2, 0, 6, 4]);
        assert_eq!(construct(9).unwrap(), [3, 5, 7, 1, 4, 6, 8, 0, 2]);
    }
}
