//! A long input as plain text, a stretch at a time.

use super::*;

/// The style is decided on the first stretch.
const STRETCH: usize = 256 << 10;

/// No board is nearly this long. This much is left for the next stretch, so no piece is split.
const LONGEST_PIECE: usize = 64 << 10;

pub struct Window<'a> {
    input: Box<dyn Read + 'a>,
    cells: Option<Cells>,
    /// What has been read but may end in half a character, a colour code or a line end.
    bytes: Vec<u8>,
    pub text: String,
    pub is_last: bool,
}

impl<'a> Window<'a> {
    pub fn open(input: impl Read + 'a, cells: Option<Cells>) -> Result<Self> {
        let input = Box::new(decoding(input));
        Self { input, cells, bytes: Vec::new(), text: String::new(), is_last: false }.extended()
    }

    pub fn scan(mut self, reader: Reader, mut each: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let mut place = Pieces::of("");
        loop {
            let reserve = if self.is_last { 0 } else { LONGEST_PIECE };
            let mut pieces = Pieces { rest: Piece { text: &self.text, ..place.rest }, ..place };
            let next = || (pieces.rest.text.len() > reserve).then(|| pieces.next())?;
            let judged = runs(&reader, std::iter::from_fn(next)).try_for_each(&mut each);
            if self.is_last {
                return pieces.finish().and(judged);
            } else if pieces.rest.text.is_empty() {
                return Err(Fault::TooLong.on_line(pieces.rest.line));
            }
            judged?;
            place = Pieces { rest: Piece { text: "", ..pieces.rest }, ..pieces };
            self.text.drain(..self.text.len() - pieces.rest.text.len());
            self = self.extended()?;
        }
    }

    fn extended(mut self) -> Result<Self> {
        let read = self.input.by_ref().take(STRETCH as u64).read_to_end(&mut self.bytes);
        self.is_last = read.map_err(|error| Fault::Io(error.to_string()))? < STRETCH;
        let line_end = memchr::memrchr(b'\n', &self.bytes).map(|at| at + 1);
        let gap = self.bytes.iter().rposition(|byte| b"\r ,]".contains(byte)).max(line_end);
        let whole = if self.is_last { Some(self.bytes.len()) } else { gap.filter(|&at| at > 0) };
        let whole = whole.ok_or(Fault::TooLong)?;
        let text = str::from_utf8(&self.bytes[..whole]).ok().filter(|text| !text.contains('\0'));
        self.text += &plain(text.ok_or(Fault::Encoding)?, self.cells);
        self.bytes.drain(..whole);
        Ok(self)
    }
}
