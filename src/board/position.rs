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
        self.squares_named() == 0
    }

    pub(crate) fn squares_named(&self) -> usize {
        self.queens.len() + self.blocked.len()
    }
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
