//! Puts runs together as boards, in one notation.

use super::*;

/// One board of an output.
pub struct Printed {
    /// Where it starts.
    pub line: u64,
    /// Its queens in reading order, or why they can't be put on the board.
    pub queens: Result<Vec<Square>, Fault>,
}

pub type Sink<'a> = &'a mut dyn FnMut(Printed);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Drawings,
    Lists,
    Squares,
}

impl Family {
    /// The notation that a run is in. A run that nearly fits one counts as a wrong board in it.
    pub fn of(run: &Run, n: usize) -> Option<Self> {
        let is_near = |count: &usize| count.abs_diff(n) <= 1;
        let is_column = |atom| number(atom) <= Some(n as u32);
        let is_list = |items| is_near(items) && Atoms::of(&run.piece).iter().all(is_column);
        match &run.kind {
            // A spreadsheet's empty row only separates two boards.
            Kind::Rows(_) if run.piece.text.trim_matches([',', ';', '\t']).is_empty() => None,
            Kind::Rows(_) | Kind::Fen(_) => Some(Self::Drawings),
            Kind::Odd(Fault::NotACell(_) | Fault::RowCount { .. }) => Some(Self::Drawings),
            Kind::Odd(Fault::RowLength { cells, .. }) if is_near(cells) => Some(Self::Drawings),
            Kind::List(_) => Some(Self::Lists),
            Kind::Odd(Fault::ListLength { items, .. }) if is_list(items) => Some(Self::Lists),
            Kind::Squares(_) | Kind::Odd(Fault::OffChessboard { .. }) => Some(Self::Squares),
            _ => None,
        }
    }
}

pub struct Assembler {
    pub family: Family,
    pub reader: Reader,
    /// The parts of a board are at most this many lines apart. So a board that lacks a row ends at
    /// the next gap, and takes no row from the board after it.
    pub spacing: u64,
    board: Unfinished,
    pub tally: Tally,
}

#[derive(Default)]
struct Unfinished {
    line: u64,
    last_line: u64,
    /// For each row or square so far, the row's number if it has one.
    items: Vec<Option<u32>>,
    queens: Vec<Square>,
    fault: Option<Fault>,
}

#[derive(Default)]
pub struct Tally {
    pub first_line: Option<u64>,
    /// A hash of all its boards, to compare with that of another notation.
    pub digest: u64,
    /// The line of a row or a square that stands alone, which is more likely a count than a board.
    pub stray_line: Option<u64>,
    pub runs: u64,
    pub odd_runs: u64,
    pub first_odd: Option<(Fault, u64)>,
    /// Whether any board depends on the base.
    pub is_numbered: bool,
}

impl Assembler {
    pub fn new(family: Family, reader: Reader, spacing: u64) -> Self {
        Self { family, reader, spacing, board: Unfinished::default(), tally: Tally::default() }
    }

    /// Takes a run that is in this assembler's notation.
    pub fn add(&mut self, run: &Run, sink: Sink) {
        let n = self.reader.n();
        let line = run.piece.line;
        if line - self.board.last_line > self.spacing {
            self.finish(sink);
        }
        self.tally.runs += 1;
        if let Kind::Odd(fault) = &run.kind {
            self.tally.odd_runs += 1;
            self.tally.first_odd.get_or_insert_with(|| (fault.clone(), line));
        }
        let is_several = || Atoms::of(&run.piece).iter().filter(|it| it.len() >= n).count() > 1;
        let queens = match &run.kind {
            Kind::Rows(rows) => {
                for marks in rows.marks.chunks(n) {
                    let row = self.board.items.len() as u32;
                    let queens = (0..).zip(marks).filter(|&(_, &mark)| mark == Mark::Queen);
                    self.board.queens.extend(queens.map(|(column, _)| Square::new(row, column)));
                    self.add_item(rows.number, line, sink);
                }
                return;
            }
            Kind::Squares(squares) => {
                for &named in squares {
                    self.tally.is_numbered |= !matches!(named, Named::Algebraic(_));
                    match self.reader.square(named) {
                        Ok(square) => self.board.queens.push(square),
                        Err(fault) => self.board.fault = Some(fault),
                    }
                    self.add_item(None, line, sink);
                }
                return;
            }
            Kind::Odd(fault @ (Fault::RowLength { .. } | Fault::NotACell(_))) if !is_several() => {
                self.board.fault = Some(fault.clone());
                return self.add_item(None, line, sink);
            }
            Kind::Odd(fault) => Err(fault.clone()),
            Kind::Fen(queens) => Ok(queens.clone()),
            Kind::List(list) => self.reader.list(list.clone()),
            _ => return,
        };
        self.tally.is_numbered |= self.family == Family::Lists;
        self.finish(sink);
        self.emit(Printed { line, queens }, sink);
    }

    fn add_item(&mut self, number: Option<u32>, line: u64, sink: Sink) {
        let board = &mut self.board;
        board.line = if board.items.is_empty() { line } else { board.line };
        board.last_line = line;
        board.items.push(number);
        if board.items.len() == self.reader.n() {
            self.finish(sink);
        }
    }

    /// Ends the board under way, however few rows or squares it has.
    pub fn finish(&mut self, sink: Sink) {
        if self.is_idle() {
            return;
        }
        let Unfinished { line, items, mut queens, fault, .. } = std::mem::take(&mut self.board);
        let (rows, n) = (items.len(), self.reader.n());
        if rows == 1 && n > 1 {
            self.tally.stray_line.get_or_insert(line);
        }
        queens.sort_unstable();
        queens.dedup();
        let queens = match fault {
            Some(fault) => Err(fault),
            None if self.family == Family::Drawings && rows < n => Err(Fault::RowCount { rows, n }),
            None => rows::are_in_order(&items).then_some(queens).ok_or(Fault::UnevenRows),
        };
        self.emit(Printed { line, queens }, sink);
    }

    fn emit(&mut self, board: Printed, sink: Sink) {
        let queens = board.queens.iter().flatten().map(|it| u64::from(it.row << 8 | it.column));
        let mix = |digest: u64, next| digest.wrapping_mul(1_000_003).wrapping_add(next);
        self.tally.digest = queens.chain([1]).fold(self.tally.digest, mix);
        self.tally.first_line.get_or_insert(board.line);
        sink(board);
    }

    pub fn is_idle(&self) -> bool {
        self.board.items.is_empty()
    }
}
