//! Draws solutions of the empty board with equal chances, without counting them.
//!
//! A round is a backtracking search that follows each move only by a chance, which depends on the
//! depth alone. All solutions lie at one depth, so all are as likely to survive it. To pick one of
//! the survivors would favour those that tend to come alone. Instead a ticket is drawn from a fixed
//! number of them, and if no survivor has it there is another round.
//!
//! The chances are set by a survey of the tree, so that a round follows about one branch. They
//! decide only how fast a draw is, but changing them, or the tree, changes what a seed gives.

use crate::board::Square;
use crate::solver::deduction::Sheet;
use crate::solver::pace::Pacer;
use crate::solver::random::Random;
use crate::solver::simd::{Backend, Kernel, Simd};

/// Up to this size, which has 14,200 solutions, it is quicker to list them all and pick one.
const MOST_LISTED_N: usize = 12;

/// The most boards of one depth that the survey looks at.
const SURVEY_WIDTH: usize = 1_024;

/// A draw is exact as long as no round has more survivors than this. In a million rounds the most
/// were 18 of 81 at n = 18, and 104 of 256 at n = 32.
fn tickets(n: usize) -> usize {
    n * n / 4
}

pub struct UniformSolutions {
    n: usize,
    source: Source,
    backend: Backend,
    boards: [Vec<Sheet>; 2],
    pacer: Pacer,
}

enum Source {
    /// Every solution, one after another.
    List(Vec<u32>),
    /// How a round thins the moves at each depth.
    Rounds(Vec<Sieve>),
}

impl UniformSolutions {
    pub async fn new(n: usize, backend: Backend) -> Self {
        let mut pacer = Pacer::default();
        let source = match n {
            ..=MOST_LISTED_N => Source::List(list(n, &mut pacer).await),
            _ => Source::Rounds(survey(n, &mut pacer).await),
        };
        Self { n, source, backend, boards: Default::default(), pacer }
    }

    /// Each row's column, or `None` for the two sizes that have no solution.
    pub async fn draw(&mut self, random: &mut Random) -> Option<Vec<u32>> {
        match &self.source {
            Source::List(all) if all.is_empty() => None,
            Source::List(all) => {
                all.chunks(self.n).nth(random.below(all.len() / self.n)).map(<[u32]>::to_vec)
            }
            Source::Rounds(sieves) => loop {
                self.pacer.spend(30 * self.n).await;
                let survivors =
                    self.backend.run(Round { sieves, random, boards: &mut self.boards });
                if let Some(winner) = survivors.get(random.below(tickets(self.n))) {
                    return winner.solution();
                }
            },
        }
    }
}

async fn list(n: usize, pacer: &mut Pacer) -> Vec<u32> {
    let (mut stack, mut all) = (vec![Sheet::empty(n)], Vec::new());
    while let Some(board) = stack.pop() {
        all.extend(board.solution().unwrap_or_default());
        stack.extend(moves(&board).map(|queen| board.with(queen)));
        pacer.spend(3 * board.move_cost()).await;
    }
    all
}

/// Goes down the tree with a sample of each depth, to see how much it branches there.
async fn survey(n: usize, pacer: &mut Pacer) -> Vec<Sieve> {
    let (mut boards, mut sieves) = (vec![Sheet::empty(n)], Vec::new());
    for _ in 0..n {
        let move_count = boards.iter().flat_map(moves).count();
        pacer.spend(boards.len() * 8 * n).await;
        sieves.push(Sieve::keeping(boards.len(), move_count));
        let mut children = Vec::new();
        Sieve::keeping(SURVEY_WIDTH, move_count).sift(&boards, 0, &mut children);
        boards = children;
    }
    sieves
}

/// A search through the sieves, of which there is one for each row. It gives the solutions that
/// survive. As a kernel, it is compiled with the CPU's widest vectors.
struct Round<'a, 'b> {
    sieves: &'b [Sieve],
    random: &'b mut Random,
    /// Those of one depth and of the next, kept from round to round for their memory.
    boards: &'a mut [Vec<Sheet>; 2],
}

impl<'a> Kernel for Round<'a, '_> {
    type Output = &'a [Sheet];

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> &'a [Sheet] {
        let [mut boards, mut children] = self.boards.each_mut();
        boards.clear();
        boards.push(Sheet::empty(self.sieves.len()));
        for sieve in self.sieves {
            sieve.sift(boards, self.random.below(sieve.spacing), children);
            (boards, children) = (children, boards);
            if boards.is_empty() {
                break;
            }
        }
        boards
    }
}

/// The branches of the tree below a board.
fn moves(board: &Sheet) -> impl Iterator<Item = Square> {
    board.tightest_row().into_iter().flat_map(|row| board.open_squares_in(row))
}

/// Lays the moves end to end, and keeps those under evenly spaced marks. From a random start each
/// has the same chance, and the number kept varies far less than if each tossed its own coin.
struct Sieve {
    spacing: usize,
}

impl Sieve {
    const MOVE_LENGTH: usize = 256;

    fn keeping(kept: usize, out_of: usize) -> Self {
        Self { spacing: (Self::MOVE_LENGTH * out_of).div_ceil(kept.max(1)).max(Self::MOVE_LENGTH) }
    }

    /// Puts the boards that the kept moves lead to in `children`. The first mark is less than one
    /// spacing in.
    #[inline(always)]
    fn sift(&self, boards: &[Sheet], mut next_mark: usize, children: &mut Vec<Sheet>) {
        children.clear();
        for board in boards {
            let Some(row) = board.tightest_row() else { continue };
            let length = Self::MOVE_LENGTH * board.open_in(row).count_ones() as usize;
            while next_mark < length {
                let queen = board.open_squares_in(row).nth(next_mark / Self::MOVE_LENGTH);
                children.push(board.with(queen.expect("the mark is on a move")));
                next_mark += self.spacing;
            }
            next_mark -= length;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::board::{Position, Size};
    use crate::solver::oracle::{completions, is_solution};
    use crate::solver::pace::finish;

    #[test]
    fn every_solution_is_as_likely_from_the_list_and_from_rounds() {
        const EXPECTED: usize = 50;
        let all = completions(&Position::empty(Size::new(8).unwrap()));
        let rounds = Source::Rounds(finish(survey(8, &mut Pacer::default())));
        let listed = || finish(UniformSolutions::new(8, Backend::fastest()));
        for mut solutions in [listed(), UniformSolutions { source: rounds, ..listed() }] {
            let mut random = Random::new(0);
            let mut tally = BTreeMap::new();
            for _ in 0..EXPECTED * all.len() {
                *tally.entry(finish(solutions.draw(&mut random)).unwrap()).or_insert(0) += 1;
            }
            assert!(tally.keys().eq(&all));
            let squares: usize = tally.values().map(|&times| EXPECTED.abs_diff(times).pow(2)).sum();
            // Chi-square with 91 degrees of freedom is above 139 one time in a thousand.
            assert!(squares / EXPECTED < 139, "{}", squares / EXPECTED);
        }
    }

    #[test]
    fn rounds_leave_most_tickets_unused() {
        let (mut random, mut pacer) = (Random::new(0), Pacer::default());
        for n in [MOST_LISTED_N + 1, 18, 32] {
            let sieves = finish(survey(n, &mut pacer));
            let mut round = |backend: Backend| {
                backend
                    .run(Round {
                        sieves: &sieves,
                        random: &mut random,
                        boards: &mut Default::default(),
                    })
                    .to_vec()
            };
            let rounds = Backend::available().flat_map(|backend| [backend; 2_000]).map(&mut round);
            let most = rounds.max_by_key(Vec::len).unwrap();
            assert!((1..tickets(n) / 4).contains(&most.len()), "n = {n}");
            assert!(most.iter().all(|board| is_solution(&board.solution().unwrap())));
        }
    }
}
