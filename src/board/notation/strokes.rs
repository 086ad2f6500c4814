//! Lines with no writing on them.

use super::punctuation::{is_dash, is_separator, parts_fields};
use super::reader::Reader;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stroke {
    /// White space, a rule or the edge of a frame: never a row.
    Gap,
    /// Only separators: a row of blank cells, or a spreadsheet's unused row.
    Blanks,
    /// About n dashes: an empty row or a rule.
    Dashes,
}

pub(super) fn stroke(reader: &Reader, line: &str) -> Option<Stroke> {
    let (mut pen, mut length, mut has_joints) = (None, 0_usize, false);
    for character in line.chars().filter(|&one| !is_separator(one)) {
        if is_joint(character) && !reader.alphabet.has(character) {
            has_joints = true;
        } else if is_pen(character) && *pen.get_or_insert(character) == character {
            length += 1;
        } else {
            return None;
        }
    }
    let (n, is_cell) = (reader.n(), pen.is_some_and(|pen| reader.alphabet.has(pen)));
    Some(match pen {
        _ if has_joints => Stroke::Gap,
        Some(pen) if is_cell && !is_dash(pen) && length <= n + 1 => return None,
        Some(_) if is_cell && length.abs_diff(n) <= 1 => Stroke::Dashes,
        // Cells among blank ones, or a piece of a row. Markdown's `---` is neither.
        Some(_) if length < n && (line.contains(parts_fields) || (is_cell && length < 3)) => {
            return None;
        }
        None if line.trim().is_empty() && line.matches('\t').count() + 1 < n.max(2) => Stroke::Gap,
        None if line.contains(|one| parts_fields(one) || one == '"') => Stroke::Blanks,
        _ => Stroke::Gap,
    })
}

/// What a rule is drawn with.
fn is_pen(character: char) -> bool {
    is_dash(character) || matches!(character, '=' | '*' | '#' | '~' | '+')
}

/// A corner or a crossing, Markdown's mark of alignment, or any box-drawing character.
fn is_joint(character: char) -> bool {
    matches!(character, '+' | ':' | '\u{2500}'..='\u{257f}')
}
