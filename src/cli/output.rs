//! Unbuffered output. Unlike `println!`, it does not panic on a closed pipe or a full disk.

use std::io::{self, Write};

use super::{Failure, Outcome};

pub fn print(bytes: &[u8]) -> Outcome {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Other(format!("cannot print the answer: {error}")),
    })
}

/// Ends the line, unless what was printed last has ended it.
pub fn end_line(last_byte: Option<u8>) -> Outcome {
    if last_byte.is_none_or(|byte| byte == b'\n') { Ok(()) } else { print(b"\n") }
}
