//! What stands before a value on its line: `n = 8`, `Qs = [3,1,4,2].` or `Answer: b4 d3`.

use crate::board::notation::punctuation::{
    CLOSING, is_bracket, is_punctuation, is_space, nesting, starts_with_bracket, without_call,
    words,
};
use crate::board::notation::reader::Reader;
use crate::board::notation::{columns, fen, json, squares, whole_number};

/// As in `Solution 1: q = …`. The limit keeps a line of colons from taking quadratic time.
const MOST_NAMES: usize = 3;

pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") || line.starts_with("~~~")
}

/// A fence with at most the name of a language after it.
pub(super) fn is_bare_fence(line: &str) -> bool {
    let language = line.trim().trim_start_matches(['`', '~']).trim_start();
    is_fence(line) && language.chars().all(|one| one.is_ascii_alphanumeric() || one == '+')
}

/// What follows each name on a line.
pub(super) fn values(line: &str) -> impl Iterator<Item = &str> {
    let signs = line.match_indices(['=', ':']).take(MOST_NAMES);
    let named = signs.map(|(at, _)| (&line[..at], &line[at + 1..]));
    let is_name = |name: &str| {
        name.contains(char::is_alphabetic) && nesting(name) == 0 && !starts_with_bracket(name)
    };
    // Markdown's bold type often ends after the colon.
    named
        .filter(move |(name, _)| is_name(name))
        .map(|(_, value)| value.trim_start_matches(|one| is_space(one) || one == '*'))
}

pub(super) fn opens_a_list(value: &str) -> bool {
    starts_with_bracket(without_call(value))
}

/// The value on a line, if it is a board and not a time or a count.
pub(super) fn named_board<'a>(reader: &Reader, line: &'a str) -> Option<&'a str> {
    if squares::is_list(reader, line) {
        return None;
    }
    values(line).find_map(|value| {
        let value = value.trim_end_matches(|end| is_space(end) || end == ';' || end == '*');
        // A full stop ends a list, but is a cell of a drawing.
        let list = value.strip_suffix('.').unwrap_or(value);
        let is_drawn = reader.n() > 1 && reader.alphabet.count(value) == Some(reader.area());
        if is_drawn && !list.ends_with(CLOSING) {
            Some(value)
        } else {
            is_list(reader, list).then_some(list)
        }
    })
}

fn is_list(reader: &Reader, value: &str) -> bool {
    let value = without_call(value);
    let is_numbers = words(value).all(columns::is_item);
    if starts_with_bracket(value) {
        let is_remark = !is_numbers && super::prose::is_prose(reader, value);
        return !is_remark || json::is_object(value) || squares::is_list(reader, value);
    }
    let is_time = value.contains(':') && words(value).count() == 1;
    (is_numbers && words(value).count() >= reader.n().clamp(2, 4))
        || (squares::is_list(reader, value) && !is_time)
        || fen::is_fen(reader, value)
}

/// The n of `n = 8`, `size: 8`, `8x8`, `8 8` or `shape: (8, 8)`.
pub(super) fn stated_size(reader: &Reader, line: &str) -> Option<u128> {
    let is_size = |name: &str| {
        let names = ["n", "size", "board size", "shape"];
        names.iter().any(|known| name.trim().eq_ignore_ascii_case(known))
    };
    let named = line.split_once(['=', ':']).filter(|(name, _)| is_size(name));
    let value = named.map_or(line, |(_, value)| value);
    let sides = value.splitn(2, ['x', '×']).flat_map(|side| side.split(is_punctuation));
    let mut sides = sides.filter(|side| !side.is_empty());
    let (height, width, None) = (sides.next()?, sides.next(), sides.next()) else { return None };
    let size = whole_number(height).filter(|_| width.is_none_or(|width| width == height))?;
    // Without a name, two numbers could be a square, columns or the labels of an empty row.
    let is_product = value.contains(['x', '×']) && reader.alphabet.count(value).is_none();
    let is_n_twice = size == reader.n() as u128
        && size > 2
        && !value.contains(|one| is_bracket(one) || (is_punctuation(one) && one != ' '));
    (named.is_some() || (width.is_some() && (is_product || is_n_twice))).then_some(size)
}
