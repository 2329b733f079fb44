//! Reading text from disk, and replacing a file all at once or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytes;
use serde::{Deserialize, Serialize};

use super::unpack::Unpacked;
use super::{FileError, FileProblem, Position};

/// The largest file that is held in memory, in bytes. `check` streams, and has no such limit.
pub const LARGEST: u64 = 256 << 20;

/// Names standard input.
pub const STDIN: &str = "-";

/// A file, or standard input, as a stream of UTF-8: unpacked if it is gzip or zstd, and decoded by its byte order mark.
pub fn stream(path: &Path) -> Result<impl BufRead + Send + use<>, FileError> {
    decoded(open(path)?)
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new(STDIN) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// What [`stream`] makes of a file's bytes.
pub fn decoded<R: Read + Send>(file: R) -> Result<impl BufRead + Send, FileError> {
    Ok(BufReader::with_capacity(64 << 10, DecodeReaderBytes::new(Unpacked::new(file)?)))
}

/// In bytes on the disk, or 0 if that cannot be told.
pub fn length(path: &Path) -> usize {
    path.metadata().map_or(0, |about| about.len() as usize)
}

/// Whether a file has more bytes than this, once it is unpacked.
#[cfg(feature = "window")]
pub fn is_longer_than(path: &Path, most: u64) -> bool {
    if !path.is_file() || !is_packed(path) {
        return length(path) as u64 > most;
    }
    stream(path).is_ok_and(|text| io::copy(&mut text.take(most + 1), &mut io::sink()).is_ok_and(|read| read > most))
}

/// Whether a file is read by unpacking it. Such a file is never written.
pub fn is_packed(path: &Path) -> bool {
    matches!(File::open(path).and_then(Unpacked::new), Ok(Unpacked::Packed { .. }))
}

/// How a file's text was stored, so that saving it changes nothing but the edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => format!("\u{feff}{text}").into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// A whole file, decoded by its byte order mark. Bytes that are not text are refused, since a save would lose them.
pub fn read(path: &Path) -> Result<(String, Encoding), FileError> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > LARGEST
        || Unpacked::new(file)?.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST
    {
        let limit = LARGEST >> 20;
        return Err(FileError::new(format!(
            "over {limit} MiB, too large to open; `reelcheck check` reads logs of any size"
        )));
    }
    let (text, found, has_errors) = UTF_8.decode(&bytes);
    if has_errors {
        let readable = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(FileProblem::NotText.at(Position::START.after(readable)));
    }
    let encoding = match found {
        _ if found == UTF_16LE => Encoding::Utf16Le,
        _ if found == UTF_16BE => Encoding::Utf16Be,
        _ if text.len() < bytes.len() => Encoding::Utf8WithBom,
        _ => Encoding::Utf8,
    };
    Ok((text.into_owned(), encoding))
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

/// Saves, and makes the folders that lead there.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(save(path, bytes)?)
}

pub fn sha256(bytes: &[u8]) -> String {
    use sha2::Digest;
    sha2::Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
