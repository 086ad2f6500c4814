//! Rotations and reflections of a solution.

use super::MAX_EXHAUSTIVE_N;

/// One of the eight rotations and reflections.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    transposes: bool,
    /// Whether rows, and whether columns, are then counted from the far side.
    reverses: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Rows,
    Columns,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { transposes: false, reverses: [false; 2] };
    pub const LEFT_RIGHT: Self = Self { transposes: false, reverses: [false, true] };
    pub const TRANSPOSITION: Self = Self { transposes: true, reverses: [false; 2] };

    /// Seeded samples depend on this order.
    pub const ALL: [Self; 8] = {
        let (mut all, mut index) = ([Self::IDENTITY; 8], 0);
        while index < all.len() {
            all[index] =
                Self { transposes: index & 4 != 0, reverses: [index & 2 != 0, index & 1 != 0] };
            index += 1;
        }
        all
    };

    pub fn is_reflection(self) -> bool {
        self.transposes ^ self.reverses[0] ^ self.reverses[1]
    }

    pub fn of_square(self, [row, column]: [usize; 2], n: usize) -> [usize; 2] {
        let square = if self.transposes { [column, row] } else { [row, column] };
        [0, 1].map(|axis| if self.reverses[axis] { n - 1 - square[axis] } else { square[axis] })
    }

    /// What the rows or the columns become, and whether their order is reversed.
    pub fn of_axis(self, axis: Axis) -> (Axis, bool) {
        match (axis == Axis::Rows) != self.transposes {
            true => (Axis::Rows, self.reverses[0]),
            false => (Axis::Columns, self.reverses[1]),
        }
    }

    /// The image of a solution.
    pub fn of_board(self, columns: &[u8]) -> Vec<u8> {
        let mut image = vec![0; columns.len()];
        for (row, &column) in columns.iter().enumerate() {
            let [row, column] = self.of_square([row, column.into()], columns.len());
            image[row] = column as u8;
        }
        image
    }
}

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
