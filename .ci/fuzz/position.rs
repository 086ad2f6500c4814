//! The position reader must not panic, and must keep its messages short and on one line.
#![no_main]

use nqueens::{Position, Size};

const SIZES: [u32; 8] = [1, 2, 3, 4, 8, 26, 27, u32::MAX];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, file)) = input.split_first() else { return };
    let size = Size::new(SIZES[usize::from(choice) % SIZES.len()]).expect("none is zero");
    let text = String::from_utf8_lossy(file);
    let mut lists = text.split('&');
    let [queens, columns, blocked] = [(); 3].map(|()| lists.next().unwrap_or_default());

    for outcome in
        [Position::read(size, file), Position::from_lists(size, queens, columns, blocked)]
    {
        if let Err(error) = outcome {
            let message = error.to_string();
            assert!(message.len() < 1_000 && !message.contains(['\n', '\r']), "{message}");
        }
    }
});
