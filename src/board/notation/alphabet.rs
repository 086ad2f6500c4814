//! What the characters of a drawing mean.

use std::fmt;
use std::str::FromStr;

use super::punctuation::{is_dash, is_dot, is_punctuation, symbols};
use super::quoted;
use crate::board::PositionError;
use crate::board::PositionErrorKind::Malformed;

/// A drawing's characters for a queen, an empty square and, if there is a third, a blocked one.
///
/// It is written as those characters in that order, such as `*.` or `Q.#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    pub(super) queen: char,
    pub(super) empty: char,
    pub(super) blocked: Option<char>,
}

impl FromStr for Cells {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let refuse = |rule| Err(Malformed.because(format!("cells {rule}, not {}", quoted(text))));
        // Emoji keyboards put a variation selector after ♛.
        let seen = text.chars().filter(|character| !matches!(character, '\u{fe0e}' | '\u{fe0f}'));
        let (queen, empty, blocked) = match seen.clone().take(4).collect::<Vec<_>>()[..] {
            [queen, empty] => (queen, empty, None),
            [queen, empty, blocked] => (queen, empty, Some(blocked)),
            _ => {
                return refuse(
                    "must be the characters for a queen, an empty square and perhaps a blocked \
                     one, such as *. or Q.*",
                );
            }
        };
        if seen.clone().any(|character| is_punctuation(character) || character.is_control()) {
            return refuse(
                "must be free of spaces, separators, quotes and brackets (in a URL, + is %2B)",
            );
        }
        if queen == empty || blocked == Some(queen) || blocked == Some(empty) {
            return refuse("must be different characters");
        }
        Ok(Self { queen, empty, blocked })
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.queen, self.empty)?;
        self.blocked.map_or(Ok(()), |blocked| blocked.fmt(f))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Queen,
    Empty,
    Blocked,
    /// Nothing between two separators: an empty square, or a margin.
    Blank,
}

/// The characters that were given, or else the usual ones.
#[derive(Clone, Copy)]
pub struct Alphabet(pub Option<Cells>);

impl Alphabet {
    #[inline]
    pub fn mark(self, character: char) -> Option<Mark> {
        match self.0 {
            Some(cells) if character == cells.queen => Some(Mark::Queen),
            Some(cells) if character == cells.empty => Some(Mark::Empty),
            Some(cells) => (Some(character) == cells.blocked).then_some(Mark::Blocked),
            None => match character {
                '.' | '0' => Some(Mark::Empty),
                'Q' | 'q' | '1' | '♛' | '♕' => Some(Mark::Queen),
                'X' | 'x' => Some(Mark::Blocked),
                _ => (is_dash(character) || is_dot(character)).then_some(Mark::Empty),
            },
        }
    }

    /// A character's mark and how many cells it fills: editors turn three dots into an ellipsis.
    pub fn run(self, character: char) -> Option<(Mark, usize)> {
        match self.mark(character) {
            None if character == '…' => self.mark('.').map(|mark| (mark, 3)),
            mark => mark.map(|mark| (mark, 1)),
        }
    }

    pub fn has(self, character: char) -> bool {
        self.run(character).is_some()
    }

    /// How many cells `text` holds, if it holds nothing else.
    pub fn count(self, text: &str) -> Option<usize> {
        symbols(text).map(|symbol| self.run(symbol).map(|(_, cells)| cells)).sum()
    }
}
