//! Counts a colour's placements once, however often they recur higher up the board.
//!
//! Moving all queens of one colour up by a row changes no attack among them. So repeat a choice of
//! rows without end, and slide a window of n rows down it. Each window is a choice of rows too.
//! From one to the next, a row leaves at the top and the same row enters at the bottom, so only its
//! colour has new fits. The other colour has the fits that it had before.
//!
//! ```text
//! row              0 1 2 3 4 5 0 1 2
//! its queen is on  L D D L D D L D D      L light, D dark
//! window 0         L D D L D D            count both colours
//! window 1           D D L D D L          count light again
//! window 2             D L D D L D        count dark again
//! ```
//!
//! The squares keep their colours as the window moves, so every other window is a board whose top
//! left square is dark. Its rows `b` are then *raised*: each is above its row of `a`, and not below.
//! Those boards are the choices of lines with the colours swapped.
//!
//! This needs an empty board, and an even n so that a row comes back with the same parity. The
//! [`necklaces`](super::necklaces) say which sets of rows to start from.

use super::cells::Cells;
use super::lines::{Block, Colour, Lines};
use super::placer::Placer;

/// The two quarters on the odd rows of a window.
pub struct OddRows {
    /// Its last line is the one that entered last.
    pub b: Lines,
    pub is_raised: bool,
    pub light: Cells,
    pub dark: Cells,
    first_b: u32,
}

impl OddRows {
    /// For the first window, which is not raised.
    pub async fn new(b: Lines, block: Block<'_>, placer: &mut Placer<'_>) -> Self {
        let light = placer.odd(Colour::Light, b, block).await;
        let dark = placer.odd(Colour::Dark, b, block).await;
        Self { b, is_raised: false, light, dark, first_b: b.light }
    }

    /// Moves on to the next window. Returns `false` if that would be the first one again.
    pub async fn slide(&mut self, block: Block<'_>, placer: &mut Placer<'_>) -> bool {
        self.is_raised = !self.is_raised;
        if self.is_raised {
            // The top row of `a` has gone to the bottom, and so these rows are higher against `a`.
            for row in self.light.rows.iter_mut().chain(&mut self.dark.rows) {
                (row.rising, row.falling) = (row.rising - 1, row.falling + 1);
            }
            return true;
        }
        self.b = self.b.rotated();
        if self.b.light == self.first_b {
            return false;
        }
        let colour = self.b.last();
        let cells = if colour == Colour::Light { &mut self.light } else { &mut self.dark };
        *cells = placer.odd(colour, self.b, block).await;
        true
    }
}
