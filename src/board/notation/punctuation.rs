//! The characters that stand between and around cells and numbers.

use std::sync::LazyLock;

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

pub(super) fn is_dot(character: char) -> bool {
    matches!(character, '·' | '•' | '∙' | '⋅' | '‧' | '․' | '・')
}

pub(super) fn is_bracket(character: char) -> bool {
    matches!(character, '[' | '(' | '{' | ']' | ')' | '}')
}

/// Two of these in a row have a blank cell between them.
pub(super) fn parts_fields(character: char) -> bool {
    matches!(character, ',' | ';' | '\t') || is_bar(character)
}

pub(super) fn is_separator(character: char) -> bool {
    parts_fields(character) || is_space(character) || is_quote(character)
}

/// A separator or a bracket. Every stage asks this of every character, so ASCII is looked up.
#[inline]
pub(super) fn is_punctuation(character: char) -> bool {
    static ASCII: LazyLock<[bool; 128]> =
        LazyLock::new(|| std::array::from_fn(|code| asked(char::from(code as u8))));
    fn asked(character: char) -> bool {
        is_separator(character) || is_bracket(character)
    }
    ASCII.get(character as usize).copied().unwrap_or_else(|| asked(character))
}

pub(super) fn starts_with_bracket(text: &str) -> bool {
    text.trim_start_matches(is_space).starts_with(OPENING)
}

/// Lines that end in any of the three ways.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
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

/// The items of a list of lists. One that is in no brackets comes last, with all that follows it.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    let inside = list.strip_prefix(OPENING).map(|inside| inside.trim_start_matches(is_space));
    let mut rest = inside.filter(|inside| inside.starts_with(OPENING)).unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|one| is_separator(one) || CLOSING.contains(&one));
        let mut depth = 0;
        let closed = rest.match_indices(is_bracket).find(|(_, bracket)| {
            depth += nesting(bracket);
            depth == 0
        });
        let end = closed.filter(|_| rest.starts_with(OPENING)).map_or(rest.len(), |(at, _)| at + 1);
        let item;
        (item, rest) = rest.split_at(end);
        (!item.is_empty()).then_some(item)
    })
}

/// The list in `array([…], dtype=int)` or `array1d(1..4, […])`, or else all of `text`.
pub(super) fn without_call(text: &str) -> &str {
    let (name, rest) =
        split_run(text.trim_start(), |one| one.is_ascii_alphanumeric() || one == '.');
    let is_call = rest.starts_with('(')
        && ["array", "matrix", "tensor"].iter().any(|known| name.contains(known));
    let Some(start) = is_call.then(|| rest.find('[')).flatten() else { return text };
    match rest[start..].rfind(']') {
        Some(end) if nesting(rest) == 0 => &rest[start..=start + end],
        _ => &rest[start..],
    }
}

/// Splits `text` after the characters at its start that are `wanted`.
pub(super) fn split_run(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !wanted(character)).unwrap_or(text.len()))
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The part of `text` from the start of one of its slices to the end of another.
pub(super) fn span<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[offset(text, first)..offset(text, last) + last.len()]
}
