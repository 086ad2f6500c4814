//! gzip as a search like any other, so that it takes its turn on the solver threads.
//!
//! tower-http's layer would compress on the async threads, which a few long listings would starve.
//! The header and the trailer are written here, because the compressor between them is large and
//! must be droppable in mid-stream.

use std::io::Write;

use axum::body::Bytes;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use crate::solver::pace::pause;

/// A body that fits one packet gains nothing.
pub const MIN_BYTES: usize = 1400;

pub const MAGIC: [u8; 2] = [0x1f, 0x8b];

/// RFC 1952: deflate, no flags, no time, an unknown system.
const HEADER: [u8; 10] = [MAGIC[0], MAGIC[1], 8, 0, 0, 0, 0, 0, 0, 255];

const PIECE: usize = 32 << 10;

#[derive(Default)]
pub struct Gzip {
    has_begun: bool,
    checksum: Crc,
    compressor: Option<DeflateEncoder<Vec<u8>>>,
}

impl Gzip {
    /// Compresses the next part. Each ends on a whole byte, where a new compressor can take over.
    pub async fn compress(mut self, plain: Bytes, is_last: bool) -> (Self, Vec<u8>) {
        const INFALLIBLE: &str = "a vector takes any write";
        let fresh = || DeflateEncoder::new(Vec::new(), Compression::fast());
        let compressor = self.compressor.get_or_insert_with(fresh);
        if !std::mem::replace(&mut self.has_begun, true) {
            compressor.get_mut().extend(HEADER);
        }
        for piece in plain.chunks(PIECE) {
            compressor.write_all(piece).expect(INFALLIBLE);
            self.checksum.update(piece);
            pause().await;
        }
        if is_last {
            compressor.try_finish().expect(INFALLIBLE);
            let trailer = [self.checksum.sum(), self.checksum.amount()].map(u32::to_le_bytes);
            compressor.get_mut().extend(trailer.as_flattened());
        } else {
            compressor.flush().expect(INFALLIBLE);
        }
        let gzipped = std::mem::take(compressor.get_mut());
        (self, gzipped)
    }

    /// Frees the compressor's memory until the next part.
    pub fn rest(&mut self) {
        self.compressor = None;
    }
}
