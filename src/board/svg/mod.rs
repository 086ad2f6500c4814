//! A position as a self-contained SVG.
//!
//! It has no style sheet, and an id means the same in every picture, so that several can be pasted
//! into one page.

mod labels;
mod marks;
mod words;

use std::fmt::{self, Display, Formatter};

use super::attacks::Attacks;
use super::{Position, Square};
use labels::Labels;
use marks::{BLOCKED, IN_CONFLICT, QUEEN};
use words::Words;

/// The side of a square, in the picture's units.
const SIDE: u32 = 100;

/// The natural size in pixels of a square, and the most of a whole picture.
const SQUARE_PIXELS: u32 = 56;
const MOST_PIXELS: u32 = 1200;

const LIGHT: &str = "#f3f4fb";
const DARK: &str = "#ccd1ea";
const FRAME: &str = "#30364f";
const RED: &str = "#c81e3a";

pub struct Svg<'a> {
    pub position: &'a Position,
    pub has_labels: bool,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { position, has_labels } = *self;
        let n = position.size().get() as u32;
        let labels = has_labels.then(|| Labels::new(n));
        let margin = labels.as_ref().map_or(4 + n / 2, Labels::margin);
        let whole = n * SIDE + 2 * margin;
        let pixels = (whole * SQUARE_PIXELS / SIDE).min(MOST_PIXELS);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{pixels}" height="{pixels}" viewBox="-{margin} -{margin} {whole} {whole}">"#
        )?;

        let words = Words::new(position);
        writeln!(f, "<title>{}</title>", words.title())?;
        writeln!(f, "<desc>{}</desc>", words.description())?;

        writeln!(
            f,
            r#"<rect x="-{margin}" y="-{margin}" width="{whole}" height="{whole}" rx="{}" fill="{FRAME}"/>"#,
            margin.min(16)
        )?;
        write_squares(f, n)?;
        labels.map_or(Ok(()), |labels| labels.fmt(f))?;

        let Attacks { lines, in_conflict, safe } = Attacks::of(position);
        marks::define(f)?;
        BLOCKED.put_on(f, position.blocked())?;
        write_attacks(f, &lines)?;
        QUEEN.put_on(f, &safe)?;
        IN_CONFLICT.put_on(f, &in_conflict)?;
        f.write_str("</svg>\n")
    }
}

/// The dark squares of a row are the dashes of one thick line. As in chess, the bottom left is dark.
fn write_squares(f: &mut Formatter<'_>, n: u32) -> fmt::Result {
    let width = n * SIDE;
    writeln!(f, r#"<rect width="{width}" height="{width}" fill="{LIGHT}"/>"#)?;
    write!(f, r#"<path stroke="{DARK}" stroke-width="{SIDE}" stroke-dasharray="{SIDE}" d=""#)?;
    for row in 0..n {
        write!(f, "M{} {}H{width}", (n + row + 1) % 2 * SIDE, middle(row))?;
    }
    f.write_str("\"/>\n")
}

fn write_attacks(f: &mut Formatter<'_>, lines: &[[Square; 2]]) -> fmt::Result {
    if lines.is_empty() {
        return Ok(());
    }
    write!(f, r#"<path class="attacks" stroke="{RED}" stroke-width="7" opacity=".7" d=""#)?;
    for ends in lines {
        for (command, end) in ['M', 'L'].into_iter().zip(ends) {
            write!(f, "{command}{} {}", middle(end.column), middle(end.row))?;
        }
    }
    f.write_str("\"/>\n")
}

fn middle(line: u32) -> u32 {
    line * SIDE + SIDE / 2
}
