use super::{PositionError, PositionErrorKind, Size, Square};

/// Queens already placed and squares where none may go.
///
/// Queens may attack each other or stand on blocked squares; such a position has no completions.
/// Memory follows the number of squares named, not the area of the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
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
            if let Some(square) = squares.iter().find(|square| !square.is_on(size)) {
                let message = format!("{square} is off the {size}×{size} board");
                return Err(PositionError::new(PositionErrorKind::OffBoard, message));
            }
            squares.sort_unstable();
            squares.dedup();
            squares.shrink_to_fit();
        }
        Ok(Self { size, queens, blocked })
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
        self.queens.is_empty() && self.blocked.is_empty()
    }
}
