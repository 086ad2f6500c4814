//! Standard output.

use std::io::{self, Write};

use super::{Failure, Outcome};

/// Standard output, unbuffered. Unlike `println!`, it does not panic on a closed pipe or a full disk.
#[derive(Default)]
pub struct Output {
    pub written: usize,
    is_in_mid_line: bool,
}

impl Output {
    pub fn write(&mut self, bytes: &[u8]) -> Outcome {
        self.written += bytes.len();
        self.is_in_mid_line = bytes.last().map_or(self.is_in_mid_line, |&last| last != b'\n');
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Other(format!("cannot print the answer: {error}")),
        })
    }

    /// Prints a verdict, and fails unless it is a pass, even if nobody reads it.
    pub fn print_verdict(mut self, verdict: &[u8], has_passed: bool) -> Outcome {
        match self.write(verdict).and_then(|()| self.end_line()) {
            Ok(()) | Err(Failure::ClosedPipe) if !has_passed => Err(Failure::Reported),
            printed => printed,
        }
    }

    pub fn end_line(&mut self) -> Outcome {
        if self.is_in_mid_line { self.write(b"\n") } else { Ok(()) }
    }
}
