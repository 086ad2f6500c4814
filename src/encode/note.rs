//! A remark on a position that was probably drawn with `X` in another meaning.

use crate::board::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    NothingOpen,
    NoQueen,
}

impl Note {
    pub fn on(position: &Position) -> Option<Self> {
        let (queens, blocked) = (position.queens(), position.blocked());
        let area = position.size().get().saturating_pow(2);
        let is_free = |queen: &&_| blocked.binary_search(queen).is_err();
        let is_full = position.squares_named() >= area
            && blocked.len() + queens.iter().filter(is_free).count() == area;
        (is_full && !blocked.is_empty()).then_some(Self::NothingOpen)
    }

    /// There is little point in checking a position without queens.
    pub fn on_checked(position: &Position) -> Option<Self> {
        let has_only_blocked = position.queens().is_empty() && !position.blocked().is_empty();
        Self::on(position).or(has_only_blocked.then_some(Self::NoQueen))
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::NothingOpen => {
                "every square without a queen is blocked; add cells=QX if X stands for an empty square"
            }
            Self::NoQueen => {
                "there are blocked squares and no queen; add cells=X. if X stands for a queen"
            }
        }
    }
}
