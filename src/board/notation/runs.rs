//! Gives each piece its kind, and drops rules and frames.

use super::*;

pub struct Run<'a> {
    /// Without its label.
    pub piece: Piece<'a>,
    /// Words that end in `:`, `=` or `?`, or nothing. For [`Kind::Words`], the whole piece.
    pub label: &'a str,
    pub kind: Kind,
}

pub enum Kind {
    Rows(Rows),
    Fen(Vec<Square>),
    /// The queens of a list of columns, which are in whatever base.
    List(Vec<Square>),
    Squares(Vec<Named>),
    /// One number, or a word for an empty row such as `null`.
    Number(Option<u32>),
    /// A line such as `a b c d`. Away from a drawing, `0 1 2 3` is a list.
    ColumnLabels,
    /// `[]`
    Nothing,
    /// Like data, but none of the above.
    Odd(Fault),
    Words,
}

pub fn runs<'a>(
    reader: &Reader,
    all: impl Iterator<Item = Piece<'a>>,
) -> impl Iterator<Item = Run<'a>> {
    all.filter(|piece| !words::is_punctuation(piece)).filter_map(|piece| {
        let kind = match data(reader, &piece) {
            Some(kind @ (Kind::Rows(_) | Kind::Nothing)) => kind,
            _ if words::is_rule(reader, &piece) => return None,
            _ if labels_columns(&piece, reader.n()) => Kind::ColumnLabels,
            Some(kind) => kind,
            None => return labelled(reader, piece).or_else(|| Some(words::run(reader, piece))),
        };
        Some(Run { piece, label: "", kind })
    })
}

/// Whether the atoms run from 0, from 1 or from a, perhaps after a corner and as in `V1` or `col0`.
fn labels_columns(piece: &Piece, n: usize) -> bool {
    let index = |name: &str| match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u32::from(letter & 31)),
        _ => number(name.trim_start_matches("col").trim_start_matches('V')),
    };
    let atoms = Atoms::of(piece);
    let names = atoms.iter().filter(|name| !name.is_empty());
    let has_corner = atoms.fields() > n && names.clone().next().and_then(index).is_none();
    let indices = names.skip(has_corner.into()).map(index);
    let counts_from = |first| indices.clone().eq((first..).take(n).map(Some));
    piece.setting == Setting::Line && n > 1 && (counts_from(0) || counts_from(1))
}

/// Data after a label. A labelled number, such as `Total: 92`, is only words.
fn labelled<'a>(reader: &Reader, piece: Piece<'a>) -> Option<Run<'a>> {
    let bytes = piece.text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let is_in_square = |at| bytes[at] == b':' && at > 0 && is_digit(at - 1) && is_digit(at + 1);
    let sign = memchr::memchr3_iter(b':', b'=', b'?', bytes).rfind(|&at| !is_in_square(at))?;
    let (label, rest) = piece.text.split_at(sign + 1);
    let piece = Piece { text: rest.strip_prefix("** ").unwrap_or(rest), ..piece };
    let is_label = label.matches('"').count() % 2 == 0 && !words::are_like_data(reader, label);
    let kind = data(reader, &piece).filter(|kind| match kind {
        Kind::Rows(_) => rest.trim_ascii().len() > 1,
        kind => !matches!(kind, Kind::Number(_) | Kind::Nothing) && !words::is_rule(reader, &piece),
    })?;
    is_label.then_some(Run { piece, label, kind })
}

/// The kind of a piece that is nothing but data.
fn data(reader: &Reader, piece: &Piece) -> Option<Kind> {
    let mut row = Rows::default();
    if row.push_plain(reader, piece.text) {
        return Some(Kind::Rows(row));
    }
    let n = reader.n();
    let atoms = Atoms::of(piece);
    let pair = |square| Kind::Squares(vec![Named::Pair(square)]);
    // On the smallest boards, two numbers are also a row or a list.
    match (piece.setting, (n <= 2).then(|| Numbers::of(atoms).ok()?.pair()).flatten()) {
        (Setting::Brackets, _) if piece.text.trim_ascii().is_empty() => return Some(Kind::Nothing),
        (setting, Some(square)) if n == 1 || setting == Setting::Call => return Some(pair(square)),
        (Setting::Parentheses, Some(_)) => return Some(Kind::Odd(Fault::UnclearPair)),
        _ => {}
    }
    let odd_rows = match rows::read(reader, piece, atoms) {
        Some(Ok(rows)) => return Some(Kind::Rows(rows)),
        odd => odd.and_then(Result::err),
    };
    if let Ok(numbers) = Numbers::of(atoms) {
        let largest = numbers.entries.iter().map(|entry| entry.column).max();
        return Some(match (numbers.items, numbers.pair(), odd_rows) {
            _ if numbers.is_list(n) && n > 1 => Kind::List(numbers.entries),
            (_, Some(square), _) => pair(square),
            (2.., _, Some(fault)) if largest <= Some(1) => Kind::Odd(fault),
            (..=1, ..) => Kind::Number(largest),
            (items, ..) => Kind::Odd(Fault::ListLength { items, n }),
        });
    }
    let named = atoms.iter().filter(|atom| !atom.is_empty()).map(|atom| squares::square(atom, n));
    if named.clone().all(|named| named.is_some()) {
        let squares = named.flatten().collect::<Result<_, _>>();
        return Some(squares.map_or_else(Kind::Odd, Kind::Squares));
    }
    let fen = squares::fen(atoms.text, n).map(|queens| queens.map_or_else(Kind::Odd, Kind::Fen));
    // The `Q` of `Q(0,1)` or `place(4, Q)` is a name, but that of `[Q]` is a cell.
    let is_q = piece.text.trim_matches([',', ' ']).eq_ignore_ascii_case("q");
    let is_name = piece.setting == Setting::Call || (is_q && !piece.is_enclosed());
    let odd_rows = odd_rows.filter(|_| !is_name);
    fen.or(odd_rows.map(Kind::Odd)).or_else(|| squares::in_words(piece.text).map(Kind::Squares))
}
