//! Rates a puzzle by the rules of deduction that it needs.
//!
//! A rule that applies goes on applying as squares close, so the order of moves does not matter.

use crate::solver::deduction::Sheet;
use crate::solver::pace::Pacer;

/// What it takes to finish a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[derive(strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    /// It is enough to put a queen on the only open square of a row or column, again and again.
    Easy,
    /// Squares must also be ruled out, where a queen would leave a row or column no open square.
    Medium,
    /// Those two rules do not finish it.
    Hard,
}

/// Rates a sheet that has a completion. With several, it is hard, since no rule chooses.
pub async fn rate(mut sheet: Sheet, pacer: &mut Pacer) -> Difficulty {
    sheet.play_only_squares(pacer).await;
    if sheet.is_solved() {
        return Difficulty::Easy;
    }
    sheet.deduce(pacer).await;
    if sheet.is_solved() { Difficulty::Medium } else { Difficulty::Hard }
}
