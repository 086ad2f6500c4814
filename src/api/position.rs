//! The position of a request, from its query or its body.

use std::str::FromStr;

use serde::Deserialize;
use utoipa::IntoParams;

use super::caps::Cap;
use super::{Parameter, Problem, Request};
use crate::board::notation::{Found, decode};
use crate::board::{Notation, Position, PositionError, Size};

/// The parameters that a position in the body stands in for.
pub const POSITION_LISTS: [&str; 3] = ["queens", "columns", "blocked"];

#[derive(Deserialize, IntoParams)]
struct Lists {
    /// Queens already placed, such as `b4,d5` (up to n = 26) or `4:1,3:3` (row:column).
    queens: Option<String>,
    /// The column of each row's queen, with an empty item for an empty row, such as `1,,,2`.
    columns: Option<String>,
    /// Squares where no queen may go, written like `queens`.
    blocked: Option<String>,
    /// Queens that the puzzle gives, written like `queens`. They count as placed, and `/advice`
    /// never takes them back. They may be sent together with a body.
    givens: Option<String>,
}

#[derive(Deserialize, IntoParams)]
pub struct NotationParameters {
    /// Whether the input numbers its rows and columns from 0 or from 1. By default they start at 0,
    /// unless there are n queens that use every number from 1 to n.
    #[param(value_type = Option<u8>, maximum = 1)]
    base: Option<String>,
    /// A drawing's characters for a queen, an empty square and, if there is a third, a blocked one,
    /// such as `*.` or `Q.*`.
    cells: Option<String>,
}

pub fn with_position(own: Vec<Parameter>) -> Vec<Parameter> {
    [own, Parameter::all_of::<Lists>(), Parameter::all_of::<NotationParameters>()].concat()
}

impl Request {
    /// The position, on a board within this cap.
    pub(super) fn position(&self, cap: Cap) -> Result<Position, Problem> {
        Ok(self.position_and_givens(self.size(cap)?)?.position)
    }

    pub(super) fn position_and_givens(&self, size: Size) -> Result<Found, Problem> {
        let notation = self.notation()?;
        let Lists { queens, columns, blocked, givens } = self.query.read()?;
        let [queens, columns, blocked, givens] =
            [&queens, &columns, &blocked, &givens].map(|list| list.as_deref().unwrap_or_default());
        let in_query = [queens, columns, blocked].iter().position(|list| !list.is_empty());
        let text = match (self.body.as_deref(), in_query) {
            (Some(body), None) if !body.is_empty() || givens.is_empty() => Some(decode(body)?),
            (Some([_, ..]), Some(given)) => {
                let detail = "give the position in the query or in the body, not both";
                return Err(Problem::invalid(POSITION_LISTS[given], detail));
            }
            _ => None,
        };
        let lists =
            [("queens", queens), ("columns", columns), ("blocked", blocked), ("givens", givens)];
        Ok(notation.find(size, text.as_deref(), &lists)?)
    }

    /// The size that the body was written for, or else n.
    pub(super) fn size_of_body(&self, cap: Cap) -> Result<Size, Problem> {
        let usual = self.size(cap)?;
        let text = decode(self.body())?;
        Ok(self.notation()?.size_of(&text, usual, cap.max.min(Size::MAX_EXHAUSTIVE.get())))
    }

    pub(super) fn notation(&self) -> Result<Notation, Problem> {
        let NotationParameters { base, cells } = self.query.read()?;
        Ok(Notation { base: parsed("base", base)?, cells: parsed("cells", cells)? })
    }
}

fn parsed<T: FromStr<Err = PositionError>>(
    name: &str,
    text: Option<String>,
) -> Result<Option<T>, Problem> {
    let parse = |text: String| {
        text.parse().map_err(|cause: PositionError| Problem::invalid(name, cause.to_string()))
    };
    text.map(parse).transpose()
}
