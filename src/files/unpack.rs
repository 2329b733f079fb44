//! gzip and zstd, with a limit on how far they may swell.

use std::io::{self, BufReader, Read};

use deko::bufread::AnyDecoder;

/// A log packs to about a twentieth. One that repeats itself exactly can pack to far less.
const MOST_SWELLING: u64 = 500;
/// Up to this many bytes, any swelling will do.
const ALWAYS: u64 = 64 << 20;

/// Bytes as they were before they were packed, if they were.
pub struct Unpacked<R: Read> {
    /// `Take` counts the packed bytes, down from `u64::MAX`.
    decoder: AnyDecoder<BufReader<io::Take<R>>>,
    given: u64,
}

impl<R: Read> Unpacked<R> {
    pub fn new(file: R) -> Self {
        Self { decoder: AnyDecoder::new(BufReader::new(file.take(u64::MAX))), given: 0 }
    }

    pub fn is_packed(&mut self) -> bool {
        self.decoder.kind().is_ok_and(|kind| kind != deko::Format::Verbatim)
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer)?;
        self.given += length as u64;
        let packed = u64::MAX - self.decoder.get_ref().get_ref().limit();
        if self.given > ALWAYS && self.given / MOST_SWELLING > packed {
            let limit = format!("it unpacks to over {} MiB and over {MOST_SWELLING} times its size", ALWAYS >> 20);
            return Err(io::Error::other(format!("{limit}, which is the limit; if it is a log, unpack it first")));
        }
        Ok(length)
    }
}
