//! Bytes as text.

use std::borrow::Cow;

use crate::board::PositionError;
use crate::board::PositionErrorKind::Encoding;

/// UTF-8, or the UTF-16 with a byte order mark that Notepad and PowerShell write.
pub fn decode(file: &[u8]) -> Result<Cow<'_, str>, PositionError> {
    let unit = match file {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(file).map(Cow::from).map_err(|error| {
                let lines = file[..error.valid_up_to()].split(|&byte| byte == b'\n');
                Encoding.because(format!(
                    "line {} is not UTF-8; save the board as UTF-8 text",
                    lines.count()
                ))
            });
        }
    };
    let (units, odd_byte) = file.as_chunks();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| odd_byte.is_empty());
    text.map(Cow::from).ok_or_else(|| Encoding.because("the text starts as UTF-16 but is damaged"))
}
