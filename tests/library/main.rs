//! The library as another crate sees it, with and without the default features.

mod signatures;

use nqueens::{
    Algorithm, Conflict, Difficulty, Error, Grader, MakePuzzle, MakePuzzles, Mistake, Notation,
    Position, PositionErrorKind, Reason, Runner, Size, Square, Step,
};

fn size(n: u32) -> Size {
    Size::new(n).unwrap()
}

#[test]
fn each_operation_is_a_function() {
    let position: Position = "Q...\n.Q..\n....\n....".parse().unwrap();
    let diagonal = Conflict::Diagonal([Square::new(0, 0), Square::new(1, 1)]);
    assert_eq!(nqueens::check(&position).conflicts, [diagonal]);
    assert_eq!(nqueens::hints(&Position::empty(size(4))).unwrap().squares[0], [0, 1, 1, 0]);
    assert_eq!(nqueens::puzzle(size(6), 1).unwrap().solution, [3, 0, 4, 1, 5, 2]);
    assert_eq!(nqueens::puzzle(size(2), 1), Err(Error::Unsolvable(size(2))));

    assert_eq!(
        nqueens::advice(&position, &[Square::new(1, 1)]).unwrap().reason,
        Reason::Unsolvable
    );
    let like = MakePuzzle::new(size(8), 1).unwrap().difficulty("hard".parse().unwrap());
    let third = MakePuzzles { like: like.clone(), count: 1 }.offset(2);
    let list = Runner::new().answer(&MakePuzzles { like, count: 3 }).unwrap();
    assert_eq!(Runner::new().answer(&third).unwrap().puzzles, list.puzzles[2..]);
    assert_eq!(
        Vec::from_iter(list.puzzles.iter().map(|puzzle| puzzle.difficulty)),
        [Difficulty::Hard; 3]
    );
    let grader = Grader { size: size(4), notation: Notation::default() };
    assert_eq!(grader.judge(&position, "[1,3,0,2]").reason, Some(Mistake::MovedGiven));

    let algorithm: Algorithm = "SWAP".parse().unwrap();
    let steps = nqueens::trace(size(8), algorithm).unwrap();
    assert_eq!(steps.filter(|step| matches!(step, Step::Solution { .. })).count(), 92);
    assert_eq!(algorithm.to_string(), "swap");
}

#[test]
fn a_position_is_built_from_columns_or_queen_by_queen() {
    let solution = nqueens::solve(&Position::empty(size(4)), None).unwrap();
    let whole = Position::from_columns(&solution).unwrap();
    assert!(nqueens::check(&whole).solved);
    let mut queens = [(3, 2), (0, 1), (2, 0), (0, 1), (1, 3)].into_iter();
    let add = |position: Position, (row, column)| position.with_queen(row, column);
    assert_eq!(queens.try_fold(Position::empty(size(4)), add), Ok(whole.clone()));

    let refusals = [
        whole.with_queen(4, 0),
        Position::from_columns(&[2, 4, 1, 3]),
        Position::from_columns(&[]),
    ];
    let kinds = refusals.map(|refusal| refusal.unwrap_err().kind());
    assert_eq!(
        kinds,
        [PositionErrorKind::OffBoard, PositionErrorKind::OffBoard, PositionErrorKind::WrongSize]
    );
}

#[cfg(feature = "serde")]
#[test]
fn what_is_serialised_is_read_back_and_checked() {
    let position = Position::from_lists(size(4), "0:1,1:1", "", "0:1").unwrap();
    let json = serde_json::to_string(&position).unwrap();
    assert_eq!(json, r#"{"n":4,"queens":[[0,1],[1,1]],"blocked":[[0,1]]}"#);
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), position);
    assert_eq!(Position::read(size(4), json.as_bytes()).unwrap(), position);
    for invalid in [r#"{"n":0}"#, r#"{"n":4,"queens":[[0,4]]}"#] {
        assert!(serde_json::from_str::<Position>(invalid).is_err());
    }

    let checked = nqueens::check(&position);
    let json = serde_json::to_string(&checked).unwrap();
    assert_eq!(serde_json::from_str::<nqueens::Checked>(&json).unwrap(), checked);
}
