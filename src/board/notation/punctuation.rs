//! The characters that stand between and around cells and numbers.

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];
pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

/// White space, and what editors and emoji keyboards add unseen.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{1a}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// A space that can't be the edge of a blank cell, as a tab can.
pub(super) fn is_padding(character: char) -> bool {
    character != '\t' && is_space(character)
}

pub(super) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '¦' | '┆' | '┊')
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub(super) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '_' | '\u{2010}'..='\u{2015}' | '−')
}

pub(super) fn is_bracket(character: char) -> bool {
    matches!(character, '[' | '(' | '{' | ']' | ')' | '}')
}

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';')
        || is_space(character)
        || is_bar(character)
        || is_quote(character)
}

pub(super) fn is_punctuation(character: char) -> bool {
    is_separator(character) || is_bracket(character)
}

/// What is left between the punctuation.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_punctuation).filter(|word| !word.is_empty())
}

/// The characters of all the words.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&character| !is_punctuation(character))
}

/// How many more brackets are opened than closed.
pub(super) fn nesting(text: &str) -> isize {
    let step = |byte| match byte {
        b'[' | b'(' | b'{' => 1,
        b']' | b')' | b'}' => -1,
        _ => 0,
    };
    text.bytes().map(step).sum()
}

/// The innermost pairs of brackets, each with what it holds.
pub(super) fn groups(text: &str) -> impl Iterator<Item = &str> {
    let mut opened = None;
    text.match_indices(is_bracket).filter_map(move |(at, bracket)| {
        if bracket.starts_with(OPENING) {
            opened = Some(at);
            return None;
        }
        opened.take().map(|start| &text[start..=at])
    })
}

/// Splits `text` after the characters at its start that are `wanted`.
pub(super) fn split_run(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !wanted(character)).unwrap_or(text.len()))
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
