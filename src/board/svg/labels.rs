//! Coordinates in the frame, in a notation that the reader takes: as in chess while the letters
//! last, and otherwise rows and columns from 0.

use std::fmt::{self, Display, Formatter};

use super::{LIGHT, SIDE, middle};

const LETTERS: u32 = 26;

/// Above this n only every fifth line is numbered, in larger type.
const MOST_NUMBERED: u32 = 40;

pub struct Labels {
    n: u32,
    step: usize,
    font_size: u32,
}

impl Labels {
    pub fn new(n: u32) -> Self {
        match n {
            ..=MOST_NUMBERED => Self { n, step: 1, font_size: 24 + n * 3 / 4 },
            _ => Self { n, step: 5, font_size: n * 3 / 2 },
        }
    }

    /// The width of a frame that holds them.
    pub fn margin(&self) -> u32 {
        self.font_size * 7 / 4
    }
}

impl Display for Labels {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { n, step, font_size } = *self;
        writeln!(
            f,
            r#"<g fill="{LIGHT}" font-family="sans-serif" font-size="{font_size}" text-anchor="middle">"#
        )?;
        // Not every viewer has `dominant-baseline`.
        let (inset, to_baseline) = (self.margin() / 2, font_size / 3);
        let below = n * SIDE + inset + to_baseline;
        for line in (0..n).step_by(step) {
            let (row, column) = match n {
                ..=LETTERS => (n - line, char::from(b'a' + line as u8).to_string()),
                _ => (line, line.to_string()),
            };
            let along = middle(line);
            write!(f, r#"<text x="-{inset}" y="{}">{row}</text>"#, along + to_baseline)?;
            writeln!(f, r#"<text x="{along}" y="{below}">{column}</text>"#)?;
        }
        f.write_str("</g>\n")
    }
}
