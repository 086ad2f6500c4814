//! The readers and the grader must not panic, and must keep their messages short and on one line.
#![no_main]

use nqueens::{Base, Cells, Compare, Extract, Grader, Notation, Position, Size};

const SIZES: [u32; 8] = [1, 2, 3, 4, 8, 26, 27, u32::MAX];
const BASES: [Option<Base>; 4] = [None, None, Some(Base::Zero), Some(Base::One)];

/// Half are none, and the rest take over characters that otherwise mean something else.
const CELLS: [&str; 8] = ["", "", "", "", "*.#", "Q+/", "2a:", "-=…"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, file)) = input.split_first() else { return };
    let choice = usize::from(choice);
    let size = Size::new(SIZES[choice % 8]).expect("none is zero");
    let notation = Notation { base: BASES[choice / 8 % 4], cells: CELLS[choice / 32].parse().ok() };
    let text = String::from_utf8_lossy(file);
    let mut lists = text.split('&');
    let [queens, columns, blocked] = [(); 3].map(|()| lists.next().unwrap_or_default());

    let refusals = [
        notation.read(size, file).err(),
        notation.read_lists(size, queens, columns, blocked).err(),
        text.parse::<Cells>().err(),
    ];
    let grader = Grader { size, notation };
    let verdicts = [Extract::Strict, Extract::Last]
        .map(|extract| grader.extract(extract).judge(&Position::empty(size), &text).detail);
    let graded =
        grader.judge_all(file).map(|it| it.map_or_else(|error| error.to_string(), |it| it.detail));
    let compared = Compare::new(size, notation).ok().and_then(|empty| empty.read(file).err());
    let graded = graded.chain(compared.map(|error| error.to_string()));
    let messages = refusals.iter().flatten().map(ToString::to_string);
    for message in messages.chain(verdicts).chain(graded) {
        assert!(!message.is_empty() && message.len() < 1_000, "{message}");
        assert!(!message.contains(['\n', '\r']), "{message}");
    }
});
