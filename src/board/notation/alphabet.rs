//! What the characters of a drawing mean.

use std::fmt;
use std::str::FromStr;

use super::punctuation::{is_dash, is_punctuation, symbols};
use super::quoted;
use crate::board::PositionError;
use crate::board::PositionErrorKind::Malformed;

/// A drawing's characters for a queen, an empty square and, if there is a third, a blocked one.
///
/// It is written as those characters in that order, such as `*.` or `Q.#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    queen: char,
    empty: char,
    blocked: Option<char>,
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

impl Cells {
    fn as_parameter(self) -> String {
        let plain = self.to_string();
        let escapes = [('%', "%25"), ('#', "%23"), ('&', "%26"), ('+', "%2B")];
        match escapes.iter().fold(plain.clone(), |text, &(from, to)| text.replace(from, to)) {
            escaped if escaped == plain => format!("cells={plain}"),
            escaped => format!("cells={plain} (in a URL, cells={escaped})"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Queen,
    Empty,
    Blocked,
    /// Nothing between two separators: an empty square, or a margin.
    Blank,
}

/// The characters that were given, or else the usual ones.
#[derive(Clone, Copy)]
pub(super) struct Alphabet(pub Option<Cells>);

impl Alphabet {
    #[inline]
    pub fn mark(self, character: char) -> Option<Mark> {
        match self.0 {
            Some(cells) if character == cells.queen => Some(Mark::Queen),
            Some(cells) if character == cells.empty => Some(Mark::Empty),
            Some(cells) => (Some(character) == cells.blocked).then_some(Mark::Blocked),
            None => match character {
                '.' | '0' | '·' | '•' | '∙' | '⋅' | '‧' | '․' | '・' => {
                    Some(Mark::Empty)
                }
                'Q' | 'q' | '1' | '♛' | '♕' => Some(Mark::Queen),
                'X' | 'x' => Some(Mark::Blocked),
                _ => is_dash(character).then_some(Mark::Empty),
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

    /// Says that `stranger` is no cell, and how `rows` could be made readable.
    pub fn explain(self, stranger: char, rows: &[&str]) -> String {
        let advice = match (self.0, stranger) {
            (Some(cells), _) => format!("with cells={cells} write only those"),
            (None, '#') => "it means empty to some and blocked to others, so write . or X".into(),
            (None, '2'..='9') => "to give each row's column, send n numbers on one line, such as \
                                  [1,3,0,2]; in a drawing write 1 for a queen, else 0"
                .into(),
            (None, _) => {
                "write Q for a queen, . for an empty square and X for a blocked one".into()
            }
        };
        let cause =
            format!("{} is not a cell; {advice}", quoted(stranger.encode_utf8(&mut [0; 4])));
        let likely = self.likely_cells(stranger, rows);
        match likely.blocked {
            _ if stranger.is_control() || is_punctuation(stranger) => cause,
            None if likely.queen == stranger => format!(
                "{cause}, or add {} if it is a queen, or {} if it is blocked",
                likely.as_parameter(),
                Cells { queen: 'Q', blocked: Some(stranger), ..likely }.as_parameter()
            ),
            _ => format!("{cause}, or try {}", likely.as_parameter()),
        }
    }

    /// Known characters keep their meaning. Of the others, the commonest is likeliest to be an
    /// empty square and the rarest a queen.
    fn likely_cells(self, stranger: char, rows: &[&str]) -> Cells {
        const MOST_KINDS: usize = 8;
        let mut tally = vec![(stranger, 0_usize)];
        for symbol in rows.iter().flat_map(|row| symbols(row)).filter(|s| !s.is_control()) {
            match tally.iter().position(|&(seen, _)| seen == symbol) {
                Some(index) => tally[index].1 += 1,
                None if tally.len() < MOST_KINDS => tally.push((symbol, 1)),
                None => {}
            }
        }
        tally.sort_by_key(|&(_, count)| count);
        let by_rarity = tally.iter().map(|&(symbol, _)| symbol);
        let known = |mark| by_rarity.clone().rfind(|&symbol| self.mark(symbol) == Some(mark));
        let mut unknown = by_rarity.clone().filter(|&symbol| !self.has(symbol));
        let empty = known(Mark::Empty).or_else(|| unknown.next_back()).unwrap_or('.');
        let queen = known(Mark::Queen).or_else(|| unknown.next()).unwrap_or('Q');
        Cells { queen, empty, blocked: unknown.next().or(known(Mark::Blocked)) }
    }
}
