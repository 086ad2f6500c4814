//! Pins the signatures and traits that programs rely on.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use nqueens::{Position, PositionError, Size, Square, TooLarge};

type Solution = Vec<u32>;

const SIZE: Size = Size::new(8).unwrap();
const COUNT: fn(&Position) -> Result<u128, TooLarge> = nqueens::count;
const COUNT_UNIQUE: fn(Size) -> Result<u128, TooLarge> = nqueens::count_unique;
const SOLVE: fn(&Position, Option<u64>) -> Option<Solution> = nqueens::solve;
const READ: fn(Size, &[u8]) -> Result<Position, PositionError> = Position::read;

fn is_a_value<T: Clone + Debug + Eq + Hash + Send + Sync + 'static>(_: &T) {}

fn outliving_its_position() -> Result<impl Iterator<Item = Solution> + Send + Sync, Box<dyn Error>>
{
    Ok(nqueens::solutions(&Position::from_lists(SIZE, "b4,d5", "", "")?)?)
}

#[test]
fn a_program_that_names_its_types_runs() -> Result<(), Box<dyn Error + 'static>> {
    let position =
        Position::new(SIZE, vec![Square::new(4, 1), Square { row: 3, column: 3 }], vec![])?;
    is_a_value(&(position.clone(), SIZE, position.queens()[0]));
    assert_eq!(READ(SIZE, br#"{"queens":["b4",[3,3]]}"#)?, position);
    assert_eq!(
        (position.size().get(), position.blocked(), position.is_empty()),
        (8, &[][..], false)
    );
    assert_eq!(<[u32; 2]>::from(position.queens()[1]), [4, 1]);
    assert_eq!(format!("{SIZE} {}", position.queens()[1]), "8 4:1");

    assert_eq!((COUNT(&position)?, COUNT_UNIQUE(SIZE)?), (2, 12));
    assert_eq!(outliving_its_position()?.next(), Some(vec![4, 0, 7, 3, 1, 6, 2, 5]));
    assert_eq!(SOLVE(&Position::empty(Size::new(4).unwrap()), None), Some(vec![1, 3, 0, 2]));

    let refusal = COUNT(&Position::empty(Size::MAX_COMPLETION)).unwrap_err();
    assert_eq!(
        (refusal.max, refusal.to_string()),
        (Size::MAX_EXHAUSTIVE, "n must be at most 32".into())
    );
    Ok(())
}
