//! Cuts plain text at line ends and brackets.
//!
//! Within the innermost brackets a line end is a space and `;` is a cut. Nesting means nothing more.

use super::*;

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// Where it starts, from 1.
    pub line: u64,
    pub setting: Setting,
    /// How many brackets are open around it.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Line,
    /// Before, between or after brackets.
    Margin,
    /// Within the innermost square brackets or braces.
    Brackets,
    Parentheses,
    /// Within parentheses that follow a name, as in `queen(1,3)`.
    Call,
}

impl Piece<'_> {
    pub fn is_enclosed(&self) -> bool {
        !matches!(self.setting, Setting::Line | Setting::Margin)
    }

    /// A row of 0 and 1, or a line of labels, as the list of columns that it also is.
    pub fn as_list(&self, n: usize) -> Option<Vec<Square>> {
        let numbers = Numbers::of(Atoms::of(self)).ok()?;
        (numbers.is_list(n) && numbers.items > 0).then_some(numbers.entries)
    }
}

pub struct Pieces<'a> {
    /// All that is left, as one piece.
    pub rest: Piece<'a>,
    /// The line of the outermost open bracket.
    pub opened_on: u64,
}

impl<'a> Pieces<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { rest: Piece { text, line: 1, setting: Setting::Line, depth: 0 }, opened_on: 0 }
    }

    /// Goes to the end of the text, and fails if a bracket is still open there.
    pub fn finish(&mut self) -> Result<()> {
        self.for_each(drop);
        if self.rest.depth == 0 { Ok(()) } else { Err(Fault::Unclosed.on_line(self.opened_on)) }
    }

    fn open(&mut self, bracket: u8, before: &str) -> Setting {
        self.opened_on = if self.rest.depth == 0 { self.rest.line } else { self.opened_on };
        self.rest.depth += 1;
        match (bracket, self.rest.text.bytes().find(|&byte| is_bracket(byte))) {
            (_, None | Some(b'[' | b'(' | b'{')) => Setting::Margin,
            (b'(', _) if before.ends_with(char::is_alphabetic) => Setting::Call,
            (b'(', _) => Setting::Parentheses,
            _ => Setting::Brackets,
        }
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let all = Some(self.rest.text).filter(|text| !text.is_empty())?;
        let end = if self.rest.is_enclosed() { b';' } else { b'\n' };
        let len = all.bytes().position(|it| it == end || is_bracket(it)).unwrap_or(all.len());
        let cut = all.as_bytes().get(len).copied().unwrap_or(b'\n');
        let mut piece = Piece { text: &all[..len], ..self.rest };
        if piece.is_enclosed() {
            self.rest.line += line_ends(piece.text);
        } else if cut != b'\n' {
            piece.setting = Setting::Margin;
        }
        self.rest.text = all.get(len + 1..).unwrap_or_default();
        self.rest.line += u64::from(cut == b'\n');
        // A bracket that closes nothing, as in `1) 1 3 0 2`, is just a cut.
        self.rest.depth = self.rest.depth.saturating_sub(b"])}".contains(&cut).into());
        self.rest.setting = match cut {
            b';' => piece.setting,
            b'\n' => Setting::Line,
            b'[' | b'(' | b'{' => self.open(cut, piece.text),
            _ => Setting::Margin,
        };
        Some(piece)
    }
}

fn is_bracket(byte: u8) -> bool {
    matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

pub fn line_ends(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}
