//! Cuts a piece into atoms: the fields between its strongest separator, cut again at spaces.

use super::*;

const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Clone, Copy)]
pub struct Atoms<'a> {
    pub text: &'a str,
    /// It is 0 if there is none. The strongest is `|`, then `;`, then `,` and then a tab.
    pub separator: u8,
}

impl<'a> Atoms<'a> {
    /// Leaves out the `;` that ends a statement, quotes around the whole, and the bars of a frame.
    pub fn of(piece: &Piece<'a>) -> Self {
        let bare = piece.text.trim_ascii();
        let statement = bare.strip_suffix(';').filter(|it| it.len() > 1 && !it.contains(';'));
        let quoted = bare.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
        let quoted = quoted.filter(|inner| !inner.trim().is_empty() && !inner.contains(QUOTES));
        let mut text = statement.or(quoted).unwrap_or(piece.text);
        let strength = |byte| if matches!(byte, b'|' | b';' | b',' | b'\t') { byte } else { 0 };
        let mut separator = text.bytes().map(strength).fold(0, u8::max);
        let only_indents = || piece.is_enclosed() || (bare.contains(' ') && !bare.contains('\t'));
        if separator == b'|' {
            text = text.trim_ascii_start().strip_prefix('|').unwrap_or(text);
            text = text.trim_ascii_end().strip_suffix('|').unwrap_or(text);
        } else if separator == b'\t' && only_indents() {
            separator = 0;
        }
        Self { text, separator }
    }

    pub fn fields(self) -> usize {
        self.text.bytes().filter(|&byte| byte == self.separator).count() + 1
    }

    /// A blank field is an empty atom. What is in quotes is one atom, without the quotes.
    pub fn iter(self) -> impl Iterator<Item = &'a str> + Clone {
        let is_space = move |byte: &u8| byte.is_ascii_whitespace() && *byte != self.separator;
        let ends = move |byte: u8| byte.is_ascii_whitespace() || byte == self.separator;
        let unspaced = move |text: &'a str| &text[text.bytes().take_while(is_space).count()..];
        let mut rest = Some(self.text);
        std::iter::from_fn(move || {
            let text = unspaced(rest?);
            let quote = text.bytes().next().filter(|&byte| QUOTES.contains(&byte.into()));
            let len = quote.and_then(|quote| text.bytes().skip(1).position(|byte| byte == quote));
            let (atom, after) = match len {
                Some(len) => (text[1..=len].trim_ascii(), &text[len + 2..]),
                None => text.split_at(text.bytes().position(ends).unwrap_or(text.len())),
            };
            let after = unspaced(after);
            rest = after.bytes().next().map(|next| &after[usize::from(next == self.separator)..]);
            Some(atom)
        })
    }
}
