//! Boards and what stands on them, and how people write those down.

mod attacks;
mod boards;
mod conflicts;
mod error;
pub mod json;
pub mod notation;
mod position;
mod size;
mod square;
mod svg;
mod symmetry;
mod text;

pub use boards::Boards;
pub use conflicts::{Conflict, Conflicts};
pub use error::{PositionError, PositionErrorKind};
pub use notation::{Base, Cells, Extract, Notation};
pub use position::Position;
pub use size::{MAX_COMPLETION_N, MAX_EXHAUSTIVE_N, Size};
pub use square::Square;
pub use svg::Svg;
pub use symmetry::{Axis, Symmetry, is_least_of_class};
#[cfg(feature = "service")]
pub use text::listed;
pub use text::{counted, draw, draw_columns, whole_number};
