//! A piece as squares: `b4`, `0:1`, `row 0, column 1`, or a FEN.

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    /// Already counted from 0.
    Algebraic(Square),
    /// In whatever base. The row is first unless a label says otherwise.
    Pair(Square),
    /// As in `row 0, column 1`, in whatever base.
    InWords(Square),
}

/// Reads `b4` or `0:1`, perhaps before a full stop.
pub fn square(atom: &str, n: usize) -> Option<Result<Named, Fault>> {
    // A leading zero belongs to a time, such as 0:01.
    let coordinate = |digits: &str| match digits.trim_ascii().as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] => digits.trim_ascii().parse::<u32>().ok(),
        _ => None,
    };
    let atom = atom.strip_suffix('.').unwrap_or(atom);
    let file @ 0..26 = atom.bytes().next()?.to_ascii_lowercase().wrapping_sub(b'a') else {
        let (row, column) = atom.split_once(':')?;
        return Some(Ok(Named::Pair(Square::new(coordinate(row)?, coordinate(column)?))));
    };
    let rank = coordinate(&atom[1..]).filter(|_| atom.len() <= 3)? as usize;
    Some(if n > 26 {
        Err(Fault::NoAlgebraic(quoted(atom)))
    } else if (1..=n).contains(&rank) && usize::from(file) < n {
        Ok(Named::Algebraic(Square::new((n - rank) as u32, file.into())))
    } else {
        Err(Fault::OffChessboard { text: quoted(atom), file: char::from(b'a' + n as u8 - 1), n })
    })
}

/// The squares of a piece that holds nothing but phrases such as `row 0, column 1`.
pub fn in_words(mut text: &str) -> Option<Vec<Named>> {
    static PHRASE: Pattern =
        pattern!(r#"(?i-u)\A[\s,;"]*row[\s=:"]*(\d+)[\s,:"]*col(?:umn)?[\s=:"]*(\d+)[\s,;.]*"#);
    let mut squares = Vec::new();
    while let Some(phrase) = PHRASE.captures(text) {
        squares.push(Named::InWords(Square::new(phrase[1].parse().ok()?, phrase[2].parse().ok()?)));
        text = &text[phrase[0].len()..];
    }
    (text.is_empty() && !squares.is_empty()).then_some(squares)
}

/// The queens of a FEN, such as `1Q2/3Q/Q3/2Q1 w - - 0 1`.
pub fn fen(text: &str, n: usize) -> Option<Result<Vec<Square>, Fault>> {
    static FEN: Pattern =
        pattern!(r"\A[0-9Qq]+(?:(?:/[0-9Qq]+)+(?: [wb])?| [wb] -)(?: -){0,2}(?: [0-9]+){0,2}\.?\z");
    let placement = FEN.find(text.trim_ascii())?.as_str().split([' ', '.']).next()?;
    let rows = placement.split('/').count();
    let mut fault = (rows != n).then_some(Fault::RowCount { rows, n });
    let mut queens = Vec::with_capacity(placement.matches(['Q', 'q']).count());
    for (row, rank) in (0..).zip(placement.split('/')) {
        let mut cells = 0;
        for (index, gap) in rank.split(['Q', 'q']).enumerate() {
            queens.extend((index > 0).then_some(Square::new(row, cells as u32)));
            let empty = if gap.is_empty() { 0 } else { number(gap)? as usize };
            cells += usize::from(index > 0) + empty;
        }
        fault = fault.or((cells != n).then_some(Fault::RowLength { cells, n }));
    }
    // Without a queen, a wrong one is more likely a date or a fraction.
    (fault.is_none() || !queens.is_empty()).then(|| fault.map_or(Ok(queens), Err))
}
