//! The characters of a drawing.

use std::{fmt, str::FromStr};

use super::*;

/// A drawing's characters for a queen, an empty square and, if there is a third, a blocked one.
///
/// It is written as those characters in that order, such as `*.` or `Q.#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    queen: char,
    empty: char,
    blocked: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Queen,
    Empty,
    Blocked,
    /// Nothing between two separators: an empty square, or a margin.
    Blank,
}

impl Mark {
    /// What a character stands for among `cells`, or else among the usual characters.
    pub fn of(character: char, cells: Option<Cells>) -> Option<Self> {
        match (cells, character) {
            (Some(cells), _) if character == cells.empty => Some(Self::Empty),
            (Some(cells), _) if character == cells.queen => Some(Self::Queen),
            (Some(cells), _) => (cells.blocked == Some(character)).then_some(Self::Blocked),
            (None, '.' | '0' | '·' | '•' | '∙' | '⋅' | '‧' | '・') => Some(Self::Empty),
            (None, 'Q' | 'q' | '1' | '♛' | '♕') => Some(Self::Queen),
            (None, 'X' | 'x') => Some(Self::Blocked),
            (None, _) => is_dash(character).then_some(Self::Empty),
        }
    }
}

pub fn is_dash(character: char) -> bool {
    matches!(character, '-' | '_' | '\u{2010}'..='\u{2015}' | '−')
}

impl Cells {
    pub(super) fn has(self, character: char) -> bool {
        Mark::of(character, Some(self)).is_some()
    }
}

impl FromStr for Cells {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self> {
        // Emoji keyboards put a variation selector after ♛.
        let seen = text.chars().filter(|character| !matches!(character, '\u{fe0e}' | '\u{fe0f}'));
        let all = Vec::from_iter(seen.take(4));
        let is_cell = |(place, &character): (usize, &char)| {
            let separates = character.is_whitespace() || ",;|\"'`[](){}".contains(character);
            !separates && !character.is_control() && !all[..place].contains(&character)
        };
        match all[..] {
            [queen, empty] | [queen, empty, _] if all.iter().enumerate().all(is_cell) => {
                Ok(Self { queen, empty, blocked: all.get(2).copied() })
            }
            _ => Err(Fault::BadCells(quoted(text)).into()),
        }
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.queen, self.empty)?;
        self.blocked.map_or(Ok(()), |blocked| blocked.fmt(f))
    }
}
