//! What stands on a square. Each shape is defined once, within a square at the origin.

use std::fmt::{self, Formatter};

use super::{FRAME, RED, SIDE, middle};
use crate::board::Square;

/// Up to this many marks of a kind are an element each, which stays sharp in every viewer. A crowd
/// is painted with a pattern, which takes a few bytes for a whole run of squares.
const MOST_ELEMENTS: usize = 200;

/// Five points, a pearl on each, and the base.
const CROWN: &str = "\
M29 69 17 35 34 53 33 25 44 50 50 20 56 50 67 25 66 53 83 35 71 69Q50 64 29 69Z\
M17 28a5 5 0 1 1-.1 0ZM33 18a5 5 0 1 1-.1 0ZM50 13a5 5 0 1 1-.1 0Z\
M67 18a5 5 0 1 1-.1 0ZM83 28a5 5 0 1 1-.1 0Z\
M29 73Q50 68 71 73L75 82Q76 86 71 86H29Q24 86 25 82Z";

/// The id of a shape.
pub struct Mark(&'static str);

pub const QUEEN: Mark = Mark("queen");
/// It has a ring, so that it does not differ by colour alone.
pub const IN_CONFLICT: Mark = Mark("queen-in-conflict");
pub const BLOCKED: Mark = Mark("blocked");

pub fn define(f: &mut Formatter<'_>) -> fmt::Result {
    let [queen, in_conflict, blocked] = [QUEEN.0, IN_CONFLICT.0, BLOCKED.0];
    writeln!(
        f,
        r##"<defs>
<path id="crown" d="{CROWN}"/>
<use id="{queen}" href="#crown" fill="#1b1e33"/>
<g id="{in_conflict}"><circle cx="50" cy="50" r="44" fill="#ffe9ec" stroke="{RED}" stroke-width="5"/><use href="#crown" transform="translate(12 10)scale(.76)" fill="{RED}"/></g>
<g id="{blocked}" stroke-linecap="round"><rect width="{SIDE}" height="{SIDE}" fill="{FRAME}" opacity=".55"/><path d="M33 33 67 67M67 33 33 67" stroke="#fff" stroke-width="8"/></g>
</defs>"##
    )
}

impl Mark {
    /// `squares` are in reading order.
    pub fn put_on(&self, f: &mut Formatter<'_>, squares: &[Square]) -> fmt::Result {
        let id = self.0;
        if squares.len() <= MOST_ELEMENTS {
            return squares.iter().try_for_each(|Square { row, column }| {
                writeln!(f, r##"<use href="#{id}" x="{}" y="{}"/>"##, column * SIDE, row * SIDE)
            });
        }
        write!(
            f,
            r##"<pattern id="every-{id}" width="{SIDE}" height="{SIDE}" patternUnits="userSpaceOnUse"><use href="#{id}"/></pattern>
<path stroke="url(#every-{id})" stroke-width="{SIDE}" d=""##
        )?;
        for run in squares.chunk_by(|left, right| *right == Square::new(left.row, left.column + 1))
        {
            let (Square { row, column }, length) = (run[0], run.len() as u32);
            write!(f, "M{} {}h{}", column * SIDE, middle(row), length * SIDE)?;
        }
        f.write_str("\"/>\n")
    }
}
