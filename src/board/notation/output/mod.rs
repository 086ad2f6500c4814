//! The judge of a program's output, which may be of any length.
//!
//! A program prints every board alike, and solutions are easy to recognise. So the start of the
//! output is read in every style, and the one that finds the most solutions is applied to all of it.

mod boards;
mod style;
mod window;

pub use boards::Printed;
use boards::{Assembler, Family, Sink, Tally};
use style::Style;
use window::Window;

use super::*;

impl Notation {
    /// Gives `sink` each board, or what is wrong with it. Returns the base and the cells, as far as
    /// the boards depend on them.
    pub(crate) fn read_boards(self, size: Size, input: impl Read, sink: Sink) -> Result<Self> {
        /// `[]`, `0`, or an empty page from `/solutions`.
        static NONE: Pattern = pattern!(
            r#"(?x-u) \A\s* (?: 0 | \[\s*\] | \{ (?: [\s,] | "n":\s*\d+ | "count":\s*0 | "next":\s*null
                | "seed":\s*\d+ )* "solutions":\s*\[\s*\] (?: [\s,] | "count":\s*0 | "next":\s*null )* \} ) \s*\z"#
        );
        let window = Window::open(input, self.cells)?;
        match window.text.trim_ascii() {
            "0" if size.get() == 1 => return Err(Fault::UnclearCount.into()),
            text if window.is_last && NONE.is_match(text) => return Ok(Self::default()),
            _ => {}
        }
        let mut style = Style::of(self.reader(size), &window.text);
        let solves = |other| Style::of(self.reader(other), &window.text).merit.solutions > 0;
        let others = (style.merit.solutions == 0).then(|| self.sizes(&window.text, 32));
        // Nearly anything is a solution for n = 1.
        if let Some(n) = others.iter().flatten().flatten().find(|&&n| n.get() > 1 && solves(n)) {
            return Err(Fault::OtherSize(n.to_string()).into());
        }
        window.scan(style.assemblers[0].reader, |run| style.add(run, sink))?;
        style.finish(sink)
    }
}

impl Style {
    fn add(&mut self, mut run: Run, sink: Sink) -> Result<()> {
        let own = &self.assemblers[0];
        let n = own.reader.n();
        // Without drawings, `0 0 1 0` and `0 1 2 3` are lists.
        if self.has_only_lists {
            read_as_list(&mut run, n);
        }
        let family = Family::of(&run, n);
        let has_boards = self.merit.whole > 0;
        let is_first_row = family.is_some() && own.is_idle();
        let refusal = match &run.kind {
            Kind::Words | Kind::Odd(_) if is_cut_short(&run.piece, own) => Some(Fault::CutShort),
            Kind::Odd(fault) if family != Some(own.family) || !has_boards => Some(fault.clone()),
            // Between two boards, such a line could be a rule or an empty row, so it is refused.
            Kind::Rows(rows) if rows.is_like_a_rule(n) && is_first_row => Some(Fault::LeftOver),
            Kind::Nothing if has_boards => Some(Fault::LeftOver),
            _ => None,
        };
        match (refusal, self.assemblers.iter().position(|it| Some(it.family) == family)) {
            (Some(fault), _) => return Err(fault.on_line(run.piece.line)),
            (None, Some(0)) => self.assemblers[0].add(&run, sink),
            (None, Some(second)) => self.assemblers[second].add(&run, &mut drop),
            (None, None) => {}
        }
        Ok(())
    }

    fn finish(mut self, sink: Sink) -> Result<Notation> {
        let [own, seconds @ ..] = &mut self.assemblers;
        own.finish(sink);
        seconds.iter_mut().for_each(|second| second.finish(&mut drop));
        let Tally { digest, stray_line, runs, odd_runs, first_odd, .. } = &own.tally;
        let others = seconds.iter().map(|it| &it.tally).filter(|other| other.digest != *digest);
        if self.merit.whole == 0 {
            return Err(Fault::NoBoards.into());
        } else if let Some((fault, line)) = first_odd.clone().filter(|_| 2 * odd_runs >= *runs) {
            return Err(fault.on_line(line));
        } else if own.reader.n() == 1 && *runs > 1 {
            return Err(Fault::UnclearCount.into());
        } else if let Some(line) = stray_line.or(others.filter_map(|it| it.first_line).min()) {
            return Err(Fault::LeftOver.on_line(line));
        }
        let cells = own.reader.cells.filter(|_| own.family == Family::Drawings);
        Ok(Notation { base: own.reader.base.filter(|_| own.tally.is_numbered), cells })
    }
}

fn read_as_list(run: &mut Run, n: usize) {
    let may_be_list = matches!(run.kind, Kind::Rows(_) | Kind::ColumnLabels);
    if let Some(list) = may_be_list.then(|| run.piece.as_list(n)).flatten() {
        run.kind = Kind::List(list);
    }
}

/// Whether a printer left something out here, as NumPy, Node.js and Prolog do in long lists.
fn is_cut_short(piece: &Piece, own: &Assembler) -> bool {
    let text = piece.text.trim_ascii();
    match piece.depth {
        0 if text.starts_with("... ") => text.contains(" more"),
        0 => own.is_idle() && text.chars().all(|character| character == '.'),
        _ => text == "Array" || text.split([' ', '\n', ',', '|']).any(|word| word == "..."),
    }
}
