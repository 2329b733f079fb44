//! Reading text from disk, and replacing a file all at once or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use encoding_rs_io::DecodeReaderBytes;

use super::{FileError, Position};

pub(super) const NOT_TEXT: &str = "this is not UTF-8 text; if the file is JSON, save it as UTF-8";
/// The largest file that is held in memory, in bytes. `check` streams, and has no such limit.
const LARGEST: u64 = 256 << 20;

/// A file as a stream of UTF-8, decoded by its byte order mark.
pub fn stream(path: &Path) -> Result<impl BufRead + use<>, FileError> {
    Ok(BufReader::with_capacity(64 << 10, DecodeReaderBytes::new(File::open(path)?)))
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > LARGEST || file.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
        let limit = LARGEST >> 20;
        return Err(FileError::new(format!(
            "over {limit} MiB, too large to open; `reelcheck check` reads logs of any size"
        )));
    }
    Ok(bytes)
}

/// Bytes as text, decoded by their byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, FileError> {
    let mut text = Vec::new();
    DecodeReaderBytes::new(bytes).read_to_end(&mut text)?;
    String::from_utf8(text).map_err(|error| {
        let readable = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        FileError::at(Position::START.after(&readable), NOT_TEXT)
    })
}

/// Writes a new file beside the old one and renames it into place. A symbolic link is followed,
/// and a read-only file is left alone, though the rename could replace either.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|found| found.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}
