//! Every reason for which a text is refused, each with its one wording.

use super::*;

const AS_JSON: &str = r#"send JSON such as {"queens":["b4"],"blocked":[[1,0]]}"#;

/// A `String` is the user's text, already quoted.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("the encoding is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8")]
    Encoding,
    #[error("the input can't be read: {0}")]
    Io(String),
    #[error("the position is blank; send {{}} for an empty board")]
    Blank,
    #[error("base must be 0 or 1, not {0}")]
    BadBase(String),
    #[error(
        "cells must be different characters for a queen, an empty square and perhaps a blocked one, \
        such as *. or Q.*, and no space, separator, quote or bracket (in a URL, + is %2B), not {0}"
    )]
    BadCells(String),
    #[error("a bracket is never closed; send the whole text")]
    Unclosed,
    #[error("a row has {}, but n is {n}; correct it, or n", counted(*cells as u64, "cell"))]
    RowLength { cells: usize, n: usize },
    #[error("the board has {}, but n is {n}; draw every row, or put a list in brackets", counted(*rows as u64, "row"))]
    RowCount { rows: usize, n: usize },
    #[error("the rows differ in length, or are not numbered in turn; write every row alike")]
    UnevenRows,
    #[error("`{}` is not a cell; draw with Q, . and X, or name yours in `cells`", .0.escape_debug())]
    NotACell(char),
    #[error("the list has {}, but n is {n}; give one for each row", counted(*items as u64, "item"))]
    ListLength { items: usize, n: usize },
    #[error("{0} is not a column; write a whole number, or null for an empty row")]
    NotAColumn(String),
    #[error("{0} is not a square; write it like b4, or as row:column")]
    NotASquare(String),
    #[error("{axis} {number} is off the board; count from {first} to {last}, or set `base`")]
    OffBoard { axis: &'static str, number: u32, first: u32, last: u32 },
    #[error("{text} is off the board; use squares from a1 to {file}{n}")]
    OffChessboard { text: String, file: char, n: usize },
    #[error("{0} is algebraic, which only goes up to n = 26; write row:column")]
    NoAlgebraic(String),
    #[error("{0} is like part of a board, but is no row, list or squares; correct or remove it")]
    Unreadable(String),
    #[error("{0} is not a board; send a drawing, a list of columns, squares, a FEN or JSON")]
    NoBoard(String),
    #[error("this belongs to a second board; send only one")]
    SecondBoard,
    #[error("{0} may be a square, but stands among words; remove it, or {AS_JSON}")]
    SquareAmongWords(String),
    #[error("{0} could mean that these are not queens; remove those words, or {AS_JSON}")]
    UnknownWords(String),
    #[error("X could be a queen, an empty square or a blocked one; name those three in `cells`")]
    UnclearX,
    #[error("these facts fit the board from 0 and from 1; add base=0 or base=1")]
    UnclearBase,
    #[error("`row` leaves the order in doubt; remove it, or put only `col,row` above pairs")]
    UnclearOrder,
    #[error("on a 2×2 board, two numbers could be a square or the columns; write 0:1, or [0,1]")]
    UnclearPair,
    #[error("the JSON is broken: {0}")]
    BrokenJson(String),
    #[error("{0} is unknown or repeated; a position has queens, blocked, board or columns")]
    BadField(String),
    #[error("this is for n = {0}, and not the size that was asked for; use that n")]
    OtherSize(String),
    #[error("this disagrees with the other queens given; send only one of them")]
    Disagreement,
    #[error("no whole board was found; print drawings, columns or squares, or for none [] or 0")]
    NoBoards,
    #[error("this is not one of the output's boards; print every board alike, and no other data")]
    LeftOver,
    #[error("the printer cut the output short; print each board in full, on its own")]
    CutShort,
    #[error("this is too long to be a board; end each board with a line end or a bracket")]
    TooLong,
    #[error("at n = 1, a board can't be told from a count; print the board alone, such as Q")]
    UnclearCount,
    #[error("the answer is blank")]
    BlankAnswer,
    #[error("the thinking never ends, so there is no answer")]
    EndlessThinking,
    #[error("no answer is marked; put it in <answer></answer> or \\boxed{{}}")]
    Unmarked,
    #[error("{0} stands beside the board; put the board alone in <answer></answer>")]
    WordsInAnswer(String),
}

impl Fault {
    pub fn on_line(self, line: u64) -> PositionError {
        PositionError::from(self).on_line(line)
    }
}

impl From<Fault> for PositionError {
    fn from(fault: Fault) -> Self {
        use {Fault::*, PositionErrorKind as Kind};
        let kind = match fault {
            Encoding | Io(_) => Kind::Encoding,
            Blank | BlankAnswer => Kind::Blank,
            RowLength { .. } | RowCount { .. } | ListLength { .. } => Kind::WrongSize,
            OtherSize(_) => Kind::WrongSize,
            OffBoard { .. } | OffChessboard { .. } => Kind::OffBoard,
            SquareAmongWords(_) | UnknownWords(_) | UnclearX | UnclearBase => Kind::Ambiguous,
            UnclearOrder | UnclearPair | UnclearCount => Kind::Ambiguous,
            SecondBoard => Kind::SeveralBoards,
            Disagreement => Kind::Inconsistent,
            _ => Kind::Malformed,
        };
        Self::new(kind, fault.to_string())
    }
}
