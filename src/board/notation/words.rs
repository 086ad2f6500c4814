//! Sorts the words around a board into known labels, titles and damaged data.

use super::*;

/// These labels only announce the queens. Any other word could change what the squares mean.
const LABELS: [&str; 19] = [
    "q", "qs", "queen", "queens", "given", "givens", "columns", "cols", "solution", "answer",
    "final", "board", "array", "np", "dtype", "int", "row", "col", "column",
];

/// What the words around a position say of it. Each `u64` is a line.
#[derive(Default)]
pub struct Labels {
    /// The first words that are not known labels.
    pub unknown: Option<(u64, String)>,
    /// The first line with `row` or `rows`, since that word leaves the order of a list in doubt.
    pub row_line: Option<u64>,
    names_column_first: bool,
    /// Some label names the row first, or a sentence names both the row and the column.
    is_order_unclear: bool,
}

impl Labels {
    /// Fails if the words name a square, since they could mean a queen, a wall or anything else.
    pub fn add(&mut self, text: &str, line: u64, n: usize) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        } else if let Some(square) = square_among(text, n) {
            return Err(Fault::SquareAmongWords(quoted(square)).on_line(line));
        }
        let is_known = unknown_words(text).next().is_none();
        if !is_known && self.unknown.is_none() {
            self.unknown = Some((line, quoted(text.trim_ascii())));
        }
        let place = |names: &[&str]| words(text).position(|word| is_one_of(word, names));
        if let Some(row) = place(&["row", "rows"]) {
            self.row_line.get_or_insert(line);
            let column = place(&["col", "cols", "column", "columns"]);
            self.names_column_first |= column.is_some_and(|column| column < row);
            self.is_order_unclear |= column.is_some_and(|column| column > row || !is_known);
        }
        Ok(())
    }

    /// Whether the first number of a pair is its column.
    pub fn is_column_first(&self) -> Result<bool> {
        let unclear = self.row_line.filter(|_| self.names_column_first && self.is_order_unclear);
        unclear.map_or(Ok(self.names_column_first), |line| Err(Fault::UnclearOrder.on_line(line)))
    }
}

fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The words of a text, and each symbol that is not plain punctuation.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_ascii_digit() || " \t\n:=?.,;_-#*|\"'`()[]{}".contains(it);
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub fn unknown_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| !is_one_of(word, &LABELS))
}

/// A blank line, a Markdown fence, or the punctuation around a bracket.
pub fn is_punctuation(piece: &Piece) -> bool {
    let text = piece.text.trim_matches(' ');
    match (piece.setting, text.strip_prefix("```").or(text.strip_prefix("~~~"))) {
        (_, Some(language)) => language.bytes().all(|byte| byte.is_ascii_lowercase()),
        (Setting::Margin, _) => text.chars().all(|it| ",;.|*_`\"' \t".contains(it)),
        (setting, _) => text.is_empty() && setting != Setting::Brackets,
    }
}

/// Whether a line is only a rule. If `*` is a queen and `-` is empty, a line with both is a row.
pub fn is_rule(reader: &Reader, piece: &Piece) -> bool {
    let is_stroke = |it: char| is_dash(it) || "=+:#*~|,; \t\n".contains(it);
    let has = |mark| piece.text.chars().any(|it| Mark::of(it, reader.cells) == Some(mark));
    let is_row = || has(Mark::Queen) && has(Mark::Empty);
    piece.setting != Setting::Margin && piece.text.chars().all(is_stroke) && !is_row()
}

pub fn run<'a>(reader: &Reader, piece: Piece<'a>) -> Run<'a> {
    let odd = || Kind::Odd(Fault::Unreadable(quoted(piece.text.trim_ascii())));
    let kind = if are_like_data(reader, piece.text) { odd() } else { Kind::Words };
    Run { piece, label: piece.text, kind }
}

/// Whether words hold what may be a damaged row or list, which must not pass for a title.
pub fn are_like_data(reader: &Reader, text: &str) -> bool {
    static SERIES: Pattern = pattern!(
        r#"(?x-u) (?:\d|null|None) (?: \.?0?[\s,;|"']+ (?:-?\d{1,2}|null|None)\b ){3}  # four columns
            | \d (?: [\s,;|"']+ (?:-?\d+|null|None) ){5}                 # six numbers of any size
            | \b[A-Za-z]\d{0,2} (?: [\s,;|]+ [A-Za-z]\d{0,2}\b ){3}       # four letters or squares
            | [\dQq] (?: /[\dQq]+ ){3}                                    # a FEN
            | \A\s*\d[\w.]* (?: \s*,\s*[!-+\--~]+ | \s+[\w.-]{1,2} ){3,} \s*\z  # a mistyped list"#
    );
    // The other fields of a JSON object, such as the URL of a next page, are no boards.
    (has_four_cells(reader, text) || SERIES.is_match(text)) && !text.contains("\":")
}

/// Whether four cells follow each other, some of them queens. The `Q` of `--Queens` is no cell.
fn has_four_cells(reader: &Reader, text: &str) -> bool {
    let mark = |it: char| Mark::of(it, reader.cells).filter(|_| !it.is_ascii_digit());
    let is_letter = |it: char| it.is_alphabetic() && mark(it).is_none();
    let mut last = [None; 4];
    text.char_indices().filter(|&(_, it)| !" \t,;|\"'".contains(it)).any(|(at, it)| {
        let starts_word = it.is_alphabetic() && text[at + it.len_utf8()..].starts_with(is_letter);
        last = [last[1], last[2], last[3], mark(it).filter(|_| !starts_word)];
        !last.contains(&None) && last.contains(&Some(Mark::Queen)) && last != [Some(Mark::Queen); 4]
    })
}

/// The first square that words name, in any notation.
fn square_among(text: &str, n: usize) -> Option<&str> {
    static SQUARE: Pattern = pattern!(
        r"(?xi-u) \b[a-z]\d+\b | \d+(?::\d+)+ | [(\[] \s*\d+\s*,\s*\d+ [)\]]?
            | \b(?:row|col|column) [\s=:]*\d+ [\ -/:-~]{1,24} (?:row|col|column) [\s=:]*\d+"
    );
    let mut candidates = SQUARE.find_iter(text).map(|found| found.as_str());
    candidates.find(|found| match squares::square(found, n) {
        Some(Ok(Named::Pair(pair))) => pair.row.max(pair.column) as usize <= n,
        Some(named) => named.is_ok(),
        None => found.contains([',', 'o', 'O']),
    })
}
