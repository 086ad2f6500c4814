//! The characters and the size that a text seems to be written for. Each guess is then tried.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

fn sample(text: &str) -> Cow<'_, str> {
    plain(&text[..text.floor_char_boundary(64 << 10)], None)
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut tally = BTreeMap::new();
    items.for_each(|item| *tally.entry(item).or_insert(0) += 1);
    tally.into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// The two characters that most rows are drawn in. The rarer is the queen.
pub fn cells(text: &str, size: Size) -> Option<Cells> {
    let n = Some(size.get()).filter(|&n| n > 2)?;
    let text = sample(text);
    let pairs = Pieces::of(&text).filter_map(|piece| {
        let atoms = Atoms::of(&piece).iter().map(|atom| rows::characters(atom).unwrap_or(atom));
        let blanks = atoms.clone().filter(|atom| atom.is_empty()).count();
        let blank = if blanks >= n - 1 { "." } else { "" };
        let cells = atoms.flat_map(|atom| if atom.is_empty() { blank } else { atom }.chars());
        let cells = Vec::from_iter(cells.filter(|&cell| cell != ' '));
        // Any label comes first.
        let row = &cells[cells.len().checked_sub(n)?..];
        let empty = if row[0] == row[1] { row[0] } else { row[2] };
        let mut queens = row.iter().filter(|&&cell| cell != empty);
        queens.next().filter(|_| queens.next().is_none()).map(|&queen| [queen, empty])
    });
    String::from_iter(commonest(pairs)?).parse().ok()
}

pub fn suggest(error: PositionError, cells: Option<Cells>) -> PositionError {
    let Some(cells) = cells.map(|cells| format!("cells={cells}")) else { return error };
    let url = cells.replace('%', "%25").replace('#', "%23").replace('&', "%26").replace('+', "%2B");
    let in_url = if url == cells { String::new() } else { format!(" (in a URL, {url})") };
    error.with_advice(&format!("if the rarer is a queen, add {cells}{in_url}"))
}

impl Notation {
    /// The sizes that a text may be meant for. The first is the length of most rows or lists.
    pub(super) fn sizes(self, text: &str, largest: usize) -> [Option<Size>; 4] {
        static FIELD: Pattern = pattern!(r#""n" *: *([0-9]{1,2})[,} \r\n]"#);
        // On this board all algebraic squares fit, and a row or a list of any other size is odd.
        let chess = self.reader(Size::new(26).expect("it is not 0"));
        let mut lengths = Vec::new();
        let mut squares = Vec::new();
        for run in runs(&chess, Pieces::of(&sample(text))) {
            match run.kind {
                Kind::Odd(Fault::RowLength { cells: len, .. })
                | Kind::Odd(Fault::RowCount { rows: len, .. })
                | Kind::Odd(Fault::ListLength { items: len, .. }) => lengths.push(len),
                Kind::Rows(_) | Kind::List(_) | Kind::Fen(_) => lengths.push(26),
                Kind::Squares(all) => squares.extend(all.iter().flat_map(|&it| chess.square(it))),
                _ => {}
            }
        }
        let stated = FIELD.captures(text).and_then(|field| field[1].parse().ok());
        let len = stated.or(commonest(lengths.into_iter())).unwrap_or(0);
        let columns = BTreeSet::from_iter(squares.iter().map(|square| square.column)).len();
        // A row may include its row number, or one line may hold the whole board.
        let all = [len, len.saturating_sub(1), len.isqrt().max(1), columns];
        all.map(|n| Size::new(n as u32).filter(|_| n <= largest))
    }

    /// The size that a position was written for, which is `usual` if it can be read at that size.
    /// If no size works, it is the length of most rows, so that the refusal names the real mistake.
    pub(crate) fn size_of(self, text: &str, usual: Size, largest: usize) -> Size {
        let sizes = self.sizes(text, largest);
        let mut all = [usual].into_iter().chain(sizes.into_iter().flatten());
        all.find(|&size| self.read_str(size, text).is_ok()).or(sizes[0]).unwrap_or(usual)
    }
}
