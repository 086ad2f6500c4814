use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::board::Size;
use crate::solver::Difficulty::{Easy, Hard, Medium};
use crate::solver::deduction::oracle::{Player, attacks};
use crate::solver::oracle::completions;
use crate::solver::pace::finish;
use crate::solver::random::Random;
use crate::solver::{Wanted, construct, puzzle};

#[derive(Clone, Debug)]
struct Game {
    n: usize,
    givens: Vec<Square>,
    played: Vec<Square>,
    blocked: Vec<Square>,
}

impl Game {
    /// In half of these the player is careful never to attack a queen.
    fn random(n: usize, random: &mut Random) -> Self {
        let mut squares = |most: usize| -> Vec<_> {
            let cells = random.permutation(n * n).into_iter().take(random.below(most + 1));
            cells.map(|cell| Square::new(cell / n as u32, cell % n as u32)).collect()
        };
        let mut game = Self { n, givens: squares(2), played: Vec::new(), blocked: squares(n) };
        let moves = squares(3 * n);
        let is_careful = random.below(2) == 0;
        for square in moves {
            if !(game.givens.contains(&square) || is_careful && game.is_in_conflict(square)) {
                game.played.push(square);
            }
        }
        game
    }

    fn queens(&self) -> Vec<Square> {
        [&self.givens[..], &self.played].concat()
    }

    fn position_with(&self, queens: Vec<Square>) -> Position {
        Position::new(Size::new(self.n as u32).unwrap(), queens, self.blocked.clone()).unwrap()
    }

    fn is_in_conflict(&self, queen: Square) -> bool {
        self.blocked.contains(&queen)
            || self.queens().iter().any(|&other| other != queen && attacks(other, queen))
    }

    fn advice(&self) -> Advice {
        finish(advise(&self.position_with(self.played.clone()), &self.givens))
    }

    /// Checks one piece of advice against the rules and follows it. Returns whether there is more.
    fn follow(&mut self, advice: Advice) -> bool {
        let player = Player::new(self.n, &self.queens(), &self.blocked);
        match advice {
            Advice::Solved | Advice::Unsolvable => return false,
            Advice::RemoveConflict(queen) => {
                assert!(self.is_in_conflict(queen), "{self:?}");
                self.played.retain(|&other| other != queen);
            }
            Advice::RemoveDeadEnd(queen) => {
                assert!(!self.played.iter().any(|&any| self.is_in_conflict(any)), "{self:?}");
                self.played.retain(|&other| other != queen);
            }
            Advice::PlaceOnlySquare { square, line } => {
                assert_eq!(player.rule_one()[0], (square, line), "{self:?}");
                self.played.push(square);
            }
            Advice::RuleOut { square, line } => {
                assert!(player.rule_one().is_empty(), "{self:?}");
                assert_eq!(player.rule_two()[0], (square, line), "{self:?}");
                self.blocked.push(square);
            }
            Advice::PlaceBySearch(square) => {
                assert!(player.rule_one().is_empty() && player.rule_two().is_empty(), "{self:?}");
                self.played.push(square);
            }
        }
        true
    }

    /// Follows advice to the end, and returns all of it.
    fn play(&mut self) -> Vec<Advice> {
        let mut history = vec![self.advice()];
        while self.follow(history[history.len() - 1]) {
            assert!(history.len() <= 2 * self.n * self.n, "{self:?}");
            history.push(self.advice());
        }
        history
    }
}

fn is_removal(advice: &&Advice) -> bool {
    matches!(advice, Advice::RemoveConflict(_) | Advice::RemoveDeadEnd(_))
}

fn lacking(queens: &[Square], solution: &[u32]) -> usize {
    queens.iter().filter(|queen| solution[queen.row as usize] != queen.column).count()
}

#[test]
fn following_advice_ends_the_game_and_takes_back_the_fewest_queens() {
    let mut random = Random::new(0);
    let mut kinds = HashSet::new();
    for n in 1..=10 {
        let solutions = completions(&Position::empty(Size::new(n as u32).unwrap()));
        for _ in 0..100 {
            let start = Game::random(n, &mut random);
            let allowed = solutions.iter().filter(|solution| {
                lacking(&start.givens, solution) == 0
                    && lacking(&start.blocked, solution) == start.blocked.len()
            });
            let fewest = allowed.clone().map(|solution| lacking(&start.played, solution)).min();

            let mut game = start.clone();
            let history = game.play();
            kinds.extend(history.iter().map(discriminant));
            let Some(fewest) = fewest else {
                assert_eq!(history, [Advice::Unsolvable], "{start:?}");
                continue;
            };
            assert_eq!(history.last(), Some(&Advice::Solved), "{start:?}");
            assert_eq!(history.iter().filter(is_removal).count(), fewest, "{start:?}");
            assert_eq!(history.iter().take_while(is_removal).count(), fewest, "{start:?}");
            assert_eq!(game.queens().len(), n);
            assert!(allowed.into_iter().any(|solution| lacking(&game.queens(), solution) == 0));
        }
    }
    assert_eq!(kinds.len(), 7, "every kind of advice is met");
}

#[test]
fn a_given_counts_once_however_often_it_is_named() {
    let given = Square::new(0, 1);
    let position = Position::new(Size::new(4).unwrap(), vec![given], Vec::new()).unwrap();
    let expected = Advice::PlaceOnlySquare { square: Square::new(1, 3), line: Line::Row(1) };
    assert_eq!(finish(advise(&position, &[given, given])), expected);
}

#[test]
fn a_given_off_the_board_has_no_completion() {
    let position = Position::empty(Size::new(8).unwrap());
    for given in [Square::new(8, 0), Square::new(0, u32::MAX)] {
        assert_eq!(finish(advise(&position, &[given])), Advice::Unsolvable);
    }
}

#[test]
fn names_the_culprit_on_the_largest_board() {
    let solution = construct(32).unwrap();
    let queens = (0..32).map(|row| Square::new(row, solution[row as usize]));
    let stray = Square::new(31, 31);
    let played = queens.chain([stray]).collect();
    let mut game = Game { n: 32, givens: Vec::new(), played, blocked: Vec::new() };
    assert_eq!(game.play(), [Advice::RemoveConflict(stray), Advice::Solved]);
}

#[test]
fn clears_a_board_that_is_full_of_queens() {
    let played = (0..64).map(|cell| Square::new(cell / 8, cell % 8)).collect();
    let history = Game { n: 8, givens: Vec::new(), played, blocked: Vec::new() }.play();
    assert_eq!((history.iter().filter(is_removal).count(), history.len()), (56, 57));
}

#[test]
fn a_puzzle_needs_the_advice_that_its_rating_says() {
    for difficulty in [Easy, Medium, Hard] {
        let wanted = Wanted { difficulty: Some(difficulty), givens: None };
        let givens = finish(puzzle(12, 0, wanted)).unwrap().queens;
        let history = Game { n: 12, givens, played: Vec::new(), blocked: Vec::new() }.play();
        let needs = history.iter().map(|advice| match advice {
            Advice::RuleOut { .. } => Medium,
            Advice::PlaceBySearch(_) => Hard,
            _ => Easy,
        });
        assert_eq!(needs.max(), Some(difficulty));
    }
}

#[test]
fn a_search_can_be_shared_between_threads() {
    fn assert_shareable(_: impl Send + Sync) {}
    assert_shareable(advise(&Position::empty(Size::new(1).unwrap()), &[]));
}
