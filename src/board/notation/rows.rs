//! A piece as rows of a drawing.

use super::*;

/// One row of n cells, or all n rows.
#[derive(Default)]
pub struct Rows {
    pub marks: Vec<Mark>,
    /// The row's number, if it has one.
    pub number: Option<u32>,
    /// Some cell is not a digit, so this is a drawing and not a matrix that could mean anything.
    pub is_drawn: bool,
    /// The character of its empty squares, unless they are blank.
    pub empty: Option<char>,
    /// The number of atoms, if a row number or a blank could hide a missing or an extra cell.
    pub width: Option<usize>,
}

/// An error means that the atoms are cells, apart from one character at most, but make no rows.
type Parsed = Result<Rows, Fault>;

pub fn read(reader: &Reader, piece: &Piece, atoms: Atoms) -> Option<Parsed> {
    // Without a frame, a blank before the first bar or after the last is a cell too. But a row that
    // writes out its empty squares has no blank cells, and has only lost one side of its frame.
    let is_piece = |it| "QX♛♕*".contains(it) && Mark::of(it, reader.cells) != Some(Mark::Empty);
    let is_cell = |field: &str| field.trim().is_empty() || field.trim().parse().is_ok_and(is_piece);
    let is_row = |it: Atoms| it.fields() == reader.n() && it.text.split('|').all(is_cell);
    let unframed = Atoms { text: piece.text, ..atoms };
    let atoms = if atoms.separator == b'|' && is_row(unframed) { unframed } else { atoms };
    let first = atoms.iter().next()?;
    let unnumbered = || cells(reader, atoms, atoms.iter());
    let Some(row) = number(first) else { return unnumbered() };
    // A row's number may stand after its cells too.
    let rest = atoms.iter().skip(1);
    let numbered = |count| cells(reader, atoms, rest.clone().take(count))?.ok();
    let is_repeated = atoms.text.trim_end().ends_with(first) && rest.clone().last() == Some(first);
    let numbered_twice = || is_repeated.then(|| numbered(rest.clone().count() - 1))?;
    match numbered(usize::MAX).or_else(numbered_twice).filter(|it| it.marks.len() == reader.n()) {
        Some(it) => Some(Ok(Rows { number: Some(row), width: Some(rest.count()), ..it })),
        None => unnumbered().or_else(|| cells(reader, atoms, rest).filter(Result::is_err)),
    }
}

fn cells<'a>(reader: &Reader, all: Atoms, atoms: impl Iterator<Item = &'a str>) -> Option<Parsed> {
    let n = reader.n();
    let mut rows = Rows { marks: Vec::with_capacity(all.text.len()), ..Rows::default() };
    let mut non_cell = None;
    // The fewest and the most cells in an atom that isn't blank.
    let (mut narrowest, mut widest) = (usize::MAX, 0);
    for atom in atoms {
        let start = rows.marks.len();
        let rest = if atom.len() == n && rows.push_plain(reader, atom) { "" } else { atom };
        for character in characters(rest)?.chars().filter(|&character| character != ' ') {
            let mark = Mark::of(character, reader.cells);
            if mark.is_none() && non_cell.replace(character).is_some() {
                return None;
            }
            rows.empty = if mark == Some(Mark::Empty) { Some(character) } else { rows.empty };
            rows.is_drawn |= mark.is_some() && !character.is_ascii_digit();
            rows.marks.push(mark.unwrap_or(Mark::Blocked));
        }
        match rows.marks.len() - start {
            0 => rows.marks.push(Mark::Blank),
            width => (narrowest, widest) = (narrowest.min(width), widest.max(width)),
        }
    }
    // An indent, a last separator and a sheet's unused columns leave blanks that are no cells.
    let is_written_out = rows.empty.is_some() || widest > 1;
    rows.width = (!is_written_out).then_some(rows.marks.len());
    if all.separator != b'|' {
        let end = rows.marks.iter().rposition(|&mark| mark != Mark::Blank).map_or(0, |at| at + 1);
        rows.marks.truncate(if is_written_out { end } else { end.max(n) });
        if is_written_out && rows.marks.is_sorted_by_key(|&mark| mark != Mark::Blank) {
            rows.marks.retain(|&mark| mark != Mark::Blank);
        }
    }

    let len = rows.marks.len();
    let is_even = widest <= 1 || widest == len || (narrowest, widest) == (n, n);
    let fits = is_even && (len == n || Some(len) == n.checked_mul(n));
    let may_be_row = non_cell.is_none_or(|it| len > 3 && rows.is_drawn && !it.is_alphanumeric());
    let found = match non_cell {
        None if fits => return Some(Ok(rows)),
        Some(':' | '=') => return None,
        Some(it) if fits && n > 2 => return Some(Err(Fault::NotACell(it))),
        _ if !may_be_row || len == 0 || (narrowest == 1 && widest > 1) => return None,
        _ if widest <= 1 || widest == len => len,
        _ if narrowest == n && !is_even => widest,
        _ if widest == n && !is_even => narrowest,
        _ => return Some(Err(Fault::RowCount { rows: len.div_ceil(widest), n })),
    };
    Some(Err(Fault::RowLength { cells: found, n }))
}

/// The cells that an atom stands for: its own characters, or the digit of `1.0`, `1,0` or `True`.
pub fn characters(atom: &str) -> Option<&str> {
    match atom.as_bytes() {
        b"True" | b"true" | b"TRUE" | b"1,0" => Some("1"),
        b"False" | b"false" | b"FALSE" | b"0,0" => Some("0"),
        // A time such as 0.001, an empty row's -1 and a size such as 10x10 only look like cells.
        [b'0' | b'1', b'.' | b'e' | b'E', ..] if atom.parse::<f64>().is_ok() => {
            number(atom).filter(|&value| value <= 1).map(|_| &atom[..1])
        }
        b"-1" => None,
        [b'1', ..] if atom.split_once('x').is_some_and(|(rows, columns)| rows == columns) => None,
        _ => Some(atom),
    }
}

impl Rows {
    /// A fast path for the commonest rows, such as `.Q..` and `. Q . .`. Returns false for others.
    pub fn push_plain(&mut self, reader: &Reader, text: &str) -> bool {
        let means = |character, mark| Mark::of(character, reader.cells) == Some(mark);
        let is_usual = means('Q', Mark::Queen) && means('.', Mark::Empty);
        let is_all = text.bytes().fold(is_usual, |all, it| all & matches!(it, b'Q' | b'.' | b' '));
        let cells = text.bytes().filter(|&byte| byte != b' ');
        let mark = |cell| if cell == b'Q' { Mark::Queen } else { Mark::Empty };
        match is_all && cells.clone().count() == reader.n() {
            true if text.len() == reader.n() => self.marks.extend(text.bytes().map(mark)),
            true => self.marks.extend(cells.map(mark)),
            false => return false,
        }
        self.is_drawn = true;
        self.empty = self.empty.or(text.contains('.').then_some('.'));
        true
    }

    /// Whether this could as well be a rule or a sheet's unused row: all dashes, or all blank.
    pub fn is_like_a_rule(&self, n: usize) -> bool {
        let is_stroke = |empty| is_dash(empty) || matches!(empty, '=' | '+' | '*' | '#');
        let is_bare_row = self.number.is_none() && self.marks.len() == n;
        let is_empty = |mark: &Mark| matches!(mark, Mark::Empty | Mark::Blank);
        is_bare_row && self.empty.is_none_or(is_stroke) && self.marks.iter().all(is_empty)
    }
}

/// Rows are numbered upwards, or downwards as in chess, or else not at all.
pub fn are_in_order(numbers: &[Option<u32>]) -> bool {
    let steps = numbers.windows(2).map(|pair| (pair[0].map(i64::from), pair[1].map(i64::from)));
    [1, -1].iter().any(|step| steps.clone().all(|(this, next)| this.map(|it| it + step) == next))
}
