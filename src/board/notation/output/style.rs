//! Finds how a program prints its boards, by trying every way on the start of its output.

use super::*;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    pub solutions: usize,
    /// The boards with a queen on each row.
    pub whole: usize,
}

pub struct Style {
    /// A fresh assembler for the best way to read each notation. The program's own comes first.
    pub assemblers: [Assembler; 3],
    pub merit: Merit,
    /// The program prints lists, and draws none of its solutions.
    pub has_only_lists: bool,
}

impl Style {
    pub fn of(reader: Reader, sample: &str) -> Self {
        let told = Self::in_cells(reader, sample);
        let cells = reader.cells.is_none().then(|| guess::cells(sample, reader.size)).flatten();
        let found = cells.map(|_| Self::in_cells(Reader { cells, ..reader }, sample));
        found.filter(|found| found.merit >= told.merit && !found.has_only_lists).unwrap_or(told)
    }

    fn in_cells(reader: Reader, sample: &str) -> Self {
        let families = [Family::Drawings, Family::Lists, Family::Squares];
        let mut best = families.map(|family| best_of(family, reader, sample));
        let draws_solutions = best[0].0.solutions > 0;
        best.sort_by_key(|(merit, _)| std::cmp::Reverse(*merit));
        let has_only_lists = best[0].1.family == Family::Lists && !draws_solutions;
        Self { merit: best[0].0, assemblers: best.map(|(_, assembler)| assembler), has_only_lists }
    }
}

/// A tie goes to the first trial, which counts from 0 and ends a board at any gap.
fn best_of(family: Family, reader: Reader, sample: &str) -> (Merit, Assembler) {
    let mut trials = Vec::new();
    for base in reader.base.map_or(vec![Base::Zero, Base::One], |base| vec![base]) {
        let reader = Reader { base: Some(base), ..reader };
        let assemblers = [0, 1, 2, u64::MAX].map(|spacing| Assembler::new(family, reader, spacing));
        trials.extend(assemblers.map(|assembler| (Merit::default(), assembler)));
    }
    for mut run in runs(&reader, Pieces::of(sample)) {
        // Rows of 0 and 1 are not taken for lists here, except at n = 1, whose solution is `[0]`.
        if family == Family::Lists && (matches!(run.kind, Kind::ColumnLabels) || reader.n() == 1) {
            read_as_list(&mut run, reader.n());
        }
        if Family::of(&run, reader.n()) != Some(family) {
            continue;
        }
        for (merit, assembler) in &mut trials {
            assembler.add(&run, &mut |board| {
                let queens = board.queens.unwrap_or_default();
                merit.whole += usize::from(reader.is_whole(&queens));
                merit.solutions += usize::from(reader.is_solution(&queens));
            });
        }
    }
    let (merit, best) = trials.iter().rev().max_by_key(|(merit, _)| merit).expect("there are some");
    (*merit, Assembler::new(family, best.reader, best.spacing))
}
