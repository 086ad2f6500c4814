use super::{PositionError, PositionErrorKind, Size, Square};

/// Queens already placed and squares where none may go.
///
/// Queens may attack each other or stand on blocked squares; such a position has no completions.
/// Memory follows the number of squares named, not the area of the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked"))]
pub struct Position {
    #[cfg_attr(feature = "serde", serde(rename = "n"))]
    size: Size,
    queens: Vec<Square>,
    blocked: Vec<Square>,
}

impl Position {
    /// The board with nothing on it.
    pub fn empty(size: Size) -> Self {
        Self { size, queens: Vec::new(), blocked: Vec::new() }
    }

    /// Fails if a square is off the board. A square named twice counts once.
    pub fn new(
        size: Size,
        mut queens: Vec<Square>,
        mut blocked: Vec<Square>,
    ) -> Result<Self, PositionError> {
        for squares in [&mut queens, &mut blocked] {
            squares.iter().try_for_each(|&square| on_board(square, size))?;
            squares.sort_unstable();
            squares.dedup();
            squares.shrink_to_fit();
        }
        Ok(Self { size, queens, blocked })
    }

    /// A queen in every row, given as its column, which is how solutions are returned. The board
    /// has as many rows as there are columns. Fails if there are none, or one is off the board.
    ///
    /// ```
    /// use nqueens::Position;
    ///
    /// assert!(nqueens::check(&Position::from_columns(&[1, 3, 0, 2])?).solved);
    /// assert!(!nqueens::check(&Position::from_columns(&[0, 1, 2, 3])?).valid);
    /// # Ok::<(), nqueens::PositionError>(())
    /// ```
    pub fn from_columns(columns: &[u32]) -> Result<Self, PositionError> {
        let Some(size) = columns.len().try_into().ok().and_then(Size::new) else {
            let message = format!("a board has from 1 to {} rows, not {}", u32::MAX, columns.len());
            return Err(PositionError::new(PositionErrorKind::WrongSize, message));
        };
        let queens = columns.iter().zip(0..).map(|(&column, row)| Square::new(row, column));
        Self::new(size, queens.collect(), Vec::new())
    }

    /// The same position with one more queen. Fails if its square is off the board.
    pub fn with_queen(mut self, row: u32, column: u32) -> Result<Self, PositionError> {
        let square = Square::new(row, column);
        on_board(square, self.size)?;
        if let Err(index) = self.queens.binary_search(&square) {
            self.queens.insert(index, square);
        }
        Ok(self)
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The queens, in reading order.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// Whether there are no queens and no blocked squares.
    pub fn is_empty(&self) -> bool {
        self.squares_named() == 0
    }

    pub(crate) fn squares_named(&self) -> usize {
        self.queens.len() + self.blocked.len()
    }
}

fn on_board(square: Square, size: Size) -> Result<(), PositionError> {
    if square.is_on(size) {
        return Ok(());
    }
    let message = format!("{square} is off the {size}×{size} board");
    Err(PositionError::new(PositionErrorKind::OffBoard, message))
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    n: Size,
    #[serde(default)]
    queens: Vec<Square>,
    #[serde(default)]
    blocked: Vec<Square>,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Position {
    type Error = PositionError;

    fn try_from(Unchecked { n, queens, blocked }: Unchecked) -> Result<Self, PositionError> {
        Self::new(n, queens, blocked)
    }
}
