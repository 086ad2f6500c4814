//! Bytes as text, and text in the characters that the rest of the reader knows.

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::*;

/// A regular expression that is compiled when it is first used.
pub type Pattern = std::sync::LazyLock<regex::Regex>;

macro_rules! pattern {
    ($source:expr) => {
        Pattern::new(|| regex::Regex::new($source).expect("the tests compile every pattern"))
    };
}
pub(super) use pattern;

/// UTF-8, or the UTF-16 with a byte order mark that Notepad and PowerShell write.
pub fn decode(file: &[u8]) -> Result<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&file[mark..]);
    // UTF-16 without a mark passes for UTF-8 that is full of NULs.
    Ok(text.filter(|text| !text.contains('\0')).ok_or(Fault::Encoding)?)
}

/// Decodes a stream to UTF-8 without a byte order mark. The caller checks that it is valid.
pub fn decoding(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// The text with `\n` for every line end, no colour codes, and ASCII for look-alike characters.
pub fn plain(text: &str, cells: Option<Cells>) -> Cow<'_, str> {
    /// Line ends, a terminal's codes, and the escapes by which JSON printers write `♛`.
    static CODES: Pattern = pattern!(r"\r\n?|\x1b\[[0-9;?]*[A-Za-z]|(?:\\u[0-9a-fA-F]{4})+");
    if text.is_ascii() && memchr::memchr3(b'\r', 0x1b, b'\\', text.as_bytes()).is_none() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut codes = CODES.find_iter(text).map(|code| code.as_str());
    for part in CODES.split(text) {
        let code = match codes.next() {
            Some("\r" | "\r\n") => Cow::from("\n"),
            Some(code) => serde_json::from_str(&format!("\"{code}\"")).unwrap_or_default(),
            None => Cow::default(),
        };
        for character in part.chars().chain(code.chars()) {
            match character {
                _ if character.is_ascii() => plain.push(character),
                _ if cells.is_some_and(|cells| cells.has(character)) => plain.push(character),
                '…' => plain.push_str("..."),
                // Editors and emoji keyboards add these unseen.
                '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => {}
                '！'..='～' => plain.push(char::from((character as u32 - 0xfee0) as u8)),
                '、' => plain.push(','),
                '。' => plain.push('.'),
                '“' | '”' | '‘' | '’' => plain.push('"'),
                '│' | '┃' | '║' => plain.push('|'),
                // All other lines of a box.
                '\u{2500}'..='\u{257f}' => plain.push('='),
                _ => plain.push(if character.is_whitespace() { ' ' } else { character }),
            }
        }
    }
    plain.into()
}
