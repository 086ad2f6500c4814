//! The judge of one position: every run is part of the one board, or else a title.

use super::*;

/// Matches a comment and what precedes it on its line. A comment begins with a word, unlike `#1`.
pub static COMMENT: Pattern = pattern!(r"([^ \t\n#][ \t]+)(?:#|//) ?([^\x00-@\[-`{-\x7f]{2}.*)");

pub fn read(reader: &Reader, text: &str) -> Result<Draft> {
    if let Some(object) = fields::read_object(reader, text) {
        return object;
    }
    let mut text = plain(text, reader.cells);
    if text.trim_ascii().is_empty() {
        return Err(if reader.allows_titles { Fault::Blank } else { Fault::BlankAnswer }.into());
    }
    let mut parts = Parts::default();
    if (text.contains('#') || text.contains("//")) && !reader.cells.is_some_and(|it| it.has('#')) {
        for (line, text) in (1..).zip(text.lines()) {
            let Some(comment) = COMMENT.captures(text) else { continue };
            parts.labels.add(&comment[2], line, reader.n())?;
        }
        text = COMMENT.replace_all(&text, "$1").into_owned().into();
    }
    let mut pieces = Pieces::of(&text);
    let added = runs(reader, &mut pieces).try_for_each(|run| parts.add(reader, run));
    // A text that was cut short ends in an odd run, but that is not the cause.
    pieces.finish().and(added)?;
    parts.judge(reader)
}

/// The runs of a text, sorted by kind. Each `u64` is a line.
#[derive(Default)]
pub struct Parts {
    /// What the lists and FENs agree on.
    draft: Draft,
    rows: Vec<(u64, Rows)>,
    /// `[0,0,1,0]` or `0 1 2 3`, which is a list unless rows follow it.
    list_or_top: Option<(u64, Vec<Square>)>,
    squares: Vec<(u32, Named)>,
    /// Some of the squares are facts, such as `queen(1,3)`.
    has_facts: bool,
    /// The numbers that stand alone on a line.
    numbers: Vec<Option<u32>>,
    numbers_line: Option<u64>,
    are_numbers_among_words: bool,
    labels: words::Labels,
}

impl Parts {
    pub fn add(&mut self, reader: &Reader, run: Run) -> Result<()> {
        let n = reader.n();
        let Piece { text, line, setting, depth } = run.piece;
        self.labels.add(run.label, line, n)?;
        let as_list = || Some((line, run.piece.as_list(n)?));
        let count = self.rows.len();
        match run.kind {
            // Even with a rule after every row, a drawing has ended long before this many.
            Kind::Rows(rows) if count > 4 * n && rows.is_like_a_rule(n) => {}
            Kind::Rows(_) if count > 5 * n => return Err(Fault::SecondBoard.on_line(line)),
            Kind::Rows(rows) => {
                let is_list = run.piece.is_enclosed() && depth == 1 && !text.contains(['"', '\'']);
                self.list_or_top = (is_list && count == 0).then(as_list).flatten();
                self.rows.push((line, rows));
            }
            Kind::ColumnLabels if count == 0 => self.list_or_top = as_list(),
            Kind::ColumnLabels if self.rows[0].1.number.is_some() => {}
            Kind::ColumnLabels => self.add_list(reader, as_list())?,
            Kind::List(list) => self.add_list(reader, Some((line, list)))?,
            Kind::Fen(queens) => self.add_board(queens, Form::Drawing, line)?,
            Kind::Nothing => self.add_board(Vec::new(), Form::Algebraic, line)?,
            Kind::Squares(squares) => {
                self.has_facts |= setting == Setting::Call;
                self.squares.extend(squares.into_iter().map(|named| (line as u32, named)));
            }
            Kind::Number(number) => {
                self.numbers_line.get_or_insert(line);
                self.numbers.push(number);
            }
            Kind::Odd(fault) => return Err(fault.on_line(line)),
            Kind::Words => {
                self.are_numbers_among_words |= (2..n).contains(&self.numbers.len());
                let list = self.list_or_top.take_if(|_| count == 0);
                self.add_list(reader, list)?;
            }
        }
        Ok(())
    }

    pub fn judge(mut self, reader: &Reader) -> Result<Draft> {
        let is_drawn = |(_, rows): &(_, Rows)| rows.is_drawn && !rows.is_like_a_rule(reader.n());
        let is_drawn = self.draft.form == Form::Drawing || self.rows.iter().any(is_drawn);
        self.judge_rows(reader)?;
        self.judge_numbers(reader)?;
        self.judge_squares(reader)?;
        let is_list = self.draft.form == Form::Columns;
        if let Some(line) = self.labels.row_line.filter(|_| is_list) {
            return Err(Fault::UnclearOrder.on_line(line));
        }
        let Some((line, words)) = self.labels.unknown else {
            let no_board = || Fault::NoBoard("the text".to_owned()).into();
            return if self.draft.queens.is_some() { Ok(self.draft) } else { Err(no_board()) };
        };
        match &self.draft.queens {
            None => Err(Fault::NoBoard(words).on_line(line)),
            Some(_) if !reader.allows_titles => Err(Fault::WordsInAnswer(words).on_line(line)),
            Some(queens) if is_drawn || (is_list && queens.len() == reader.n()) => Ok(self.draft),
            Some(queens) if reader.is_solution(queens) => Ok(self.draft),
            Some(_) => Err(Fault::UnknownWords(words).on_line(line)),
        }
    }

    fn judge_rows(&mut self, reader: &Reader) -> Result<()> {
        let n = reader.n();
        let rows = std::mem::take(&mut self.rows);
        let has_other_data = self.draft.queens.is_some() || !self.squares.is_empty();
        let are_rules = rows.iter().all(|(_, rows)| rows.is_like_a_rule(n));
        if self.list_or_top.is_some() || (are_rules && (has_other_data || rows.len() < n)) {
            let list = self.list_or_top.take();
            return self.add_list(reader, list);
        }
        let line = rows[0].0;
        let [queens, blocked] = drawing::read(reader, rows)?;
        self.draft.blocked = blocked;
        // Online judges print the size of the board as `4 4`, which is no square.
        self.squares.retain(|&(_, named)| named != Named::Pair([n as u32; 2].into()));
        self.add_board(queens, Form::Drawing, line)
    }

    /// n lone numbers are a list, perhaps after the size. Fewer, beside a board, are counts.
    fn judge_numbers(&mut self, reader: &Reader) -> Result<()> {
        let n = reader.n();
        let Some(line) = self.numbers_line else { return Ok(()) };
        let all = &self.numbers[..];
        let numbers = all.strip_prefix(&[Some(n as u32)]).filter(|_| all.len() != n).unwrap_or(all);
        let are_counts = numbers.len() < n.max(3) || self.are_numbers_among_words;
        let is_beside_board = self.draft.queens.is_some() || self.squares.len() == n;
        if numbers.is_empty() || (are_counts && is_beside_board) {
            return Ok(());
        } else if numbers.len() != n || self.are_numbers_among_words {
            return Err(Fault::ListLength { items: numbers.len(), n }.on_line(line));
        }
        let list = (0..).zip(numbers).filter_map(|(row, &column)| Some(Square::new(row, column?)));
        self.add_list(reader, Some((line, list.collect())))
    }

    fn judge_squares(&mut self, reader: &Reader) -> Result<()> {
        let Some(&(line, _)) = self.squares.get(reader.n()).or(self.squares.first()) else {
            return Ok(());
        };
        let is_numbered = self.squares.iter().any(|(_, it)| !matches!(it, Named::Algebraic(_)));
        let is_turned = is_numbered && self.labels.is_column_first()?;
        let mut queens = Vec::with_capacity(self.squares.len());
        for (line, mut named) in std::mem::take(&mut self.squares) {
            if let (true, Named::Pair(pair)) = (is_turned, &mut named) {
                std::mem::swap(&mut pair.row, &mut pair.column);
            }
            queens.push(reader.square(named).map_err(|fault| fault.on_line(line.into()))?);
        }
        // Prolog and ASP count from 1, and most other languages from 0.
        let fits_from_1 = queens.iter().all(|queen| queen.row > 0 && queen.column > 0);
        if self.has_facts && reader.base.is_none() && fits_from_1 {
            return Err(Fault::UnclearBase.on_line(line.into()));
        }
        let is_long = queens.len() >= 2 * reader.n();
        if let Some((first, more)) = queens.split_at_mut_checked(reader.n()).filter(|_| is_long) {
            first.sort_unstable();
            if reader.is_solution(first) && more.iter().any(|it| first.binary_search(it).is_err()) {
                return Err(Fault::SecondBoard.on_line(line.into()));
            }
        }
        self.add_board(queens, if is_numbered { Form::Pairs } else { Form::Algebraic }, line.into())
    }

    fn add_list(&mut self, reader: &Reader, list: Option<(u64, Vec<Square>)>) -> Result<()> {
        let Some((line, list)) = list else { return Ok(()) };
        self.add_board(reader.list(list).map_err(|fault| fault.on_line(line))?, Form::Columns, line)
    }

    fn add_board(&mut self, queens: Vec<Square>, form: Form, line: u64) -> Result<()> {
        self.draft.set_queens(queens, form).ok_or_else(|| Fault::SecondBoard.on_line(line))
    }
}
