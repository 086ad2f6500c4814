//! Rotations and reflections of a solution.

use super::MAX_EXHAUSTIVE_N;

/// Whether no rotation or reflection of this solution comes before it in lexicographic order.
///
/// The eight images are the solution and its transpose, each read from the top or the bottom,
/// with columns counted from the left or the right.
pub fn is_least_of_class(columns: &[u8]) -> bool {
    let last = columns.len() as u8 - 1;
    let mut transposed = [0; MAX_EXHAUSTIVE_N];
    for (row, &column) in (0..).zip(columns) {
        transposed[usize::from(column)] = row;
    }
    let own = || columns.iter().copied();
    [columns, &transposed[..columns.len()]].into_iter().all(|image| {
        let image = || image.iter().copied();
        own().le(image())
            && own().le(image().rev())
            && own().le(image().map(|column| last - column))
            && own().le(image().rev().map(|column| last - column))
    })
}
