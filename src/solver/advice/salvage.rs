//! Finds the completion that keeps the most of a player's queens.
//!
//! It asks for all that could be kept, then for one fewer, and so on, since a player has usually
//! gone wrong with only a few. Each search either keeps a queen or closes her square.

use crate::board::{MAX_EXHAUSTIVE_N, Square};
use crate::solver::deduction::Sheet;
use crate::solver::pace::Pacer;

/// For each row, a mask of the player's queens.
type Played = [u32; MAX_EXHAUSTIVE_N];

/// A completion of `start` with as many of the `queens` as any has, or `None` if it has none.
pub async fn salvage(start: Sheet, queens: &[Square], pacer: &mut Pacer) -> Option<Vec<u32>> {
    let any_completion = start.completion(pacer).await?;
    let mut played = [0; MAX_EXHAUSTIVE_N];
    for queen in queens {
        played[queen.row as usize] |= 1 << queen.column;
    }
    let root = Branch { sheet: start, kept: 0 };
    for goal in (1..=root.most_kept(&played)).rev() {
        if let Some(completion) = keep(goal, root, &played, pacer).await {
            return Some(completion);
        }
    }
    Some(any_completion)
}

/// A completion with `goal` of the player's queens, given that none has more.
async fn keep(goal: u32, root: Branch, played: &Played, pacer: &mut Pacer) -> Option<Vec<u32>> {
    let mut stack = vec![root];
    while let Some(mut branch) = stack.pop() {
        while let Some(forced) = branch.sheet.only_square() {
            branch.place(forced.square, played);
            pacer.spend(2 * branch.sheet.move_cost()).await;
        }
        pacer.spend(4 * branch.sheet.move_cost()).await;
        if branch.sheet.is_dead() || branch.most_kept(played) < goal {
            continue;
        }
        match branch.undecided_queen(played) {
            Some(queen) => {
                let mut without = branch;
                without.sheet.rule_out(queen);
                stack.push(without);
                if branch.kept < goal {
                    branch.place(queen, played);
                    stack.push(branch);
                }
            }
            None => {
                if let Some(completion) = branch.sheet.completion(pacer).await {
                    return Some(completion);
                }
            }
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Branch {
    sheet: Sheet,
    /// How many of the player's queens are on the sheet.
    kept: u32,
}

impl Branch {
    fn place(&mut self, square: Square, played: &Played) {
        self.sheet.place(square);
        self.kept += played[square.row as usize] >> square.column & 1;
    }

    /// A bound on the queens that a completion keeps: each needs a row and a column of her own.
    fn most_kept(&self, played: &Played) -> u32 {
        let (mut rows, mut columns) = (0, 0);
        for row in self.sheet.vacant_rows() {
            let undecided = self.sheet.open_in(row) & played[row];
            rows += u32::from(undecided != 0);
            columns |= undecided;
        }
        self.kept + rows.min(columns.count_ones())
    }

    /// One of the player's queens whose square is still open, from a row that has the fewest.
    fn undecided_queen(&self, played: &Played) -> Option<Square> {
        let undecided = |row| self.sheet.open_in(row) & played[row];
        let rows = self.sheet.vacant_rows().filter(|&row| undecided(row) != 0);
        let row = rows.min_by_key(|&row| undecided(row).count_ones())?;
        Some(Square::new(row as u32, undecided(row).trailing_zeros()))
    }
}
