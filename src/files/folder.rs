//! Which files in a folder are looked at.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::error::FileError;
use super::unpack::ARCHIVE_ADVICE;

/// What is looked at in a folder.
pub const EXTENSIONS: [&str; 4] = ["json", "jsonl", "ndjson", "jsonc"];

/// A file with one of these is read too, in case it is a log of ours.
pub const LOG_EXTENSIONS: [&str; 4] = ["log", "har", "txt", "out"];
/// What may follow any of those.
pub const PACKED: [&str; 2] = ["gz", "zst"];
const ARCHIVES: [&str; 7] = ["zip", "7z", "rar", "tar", "tgz", "bz2", "xz"];
const FOR_PEOPLE: [&str; 11] = ["md", "html", "pdf", "png", "jpg", "jpeg", "gif", "webp", "mp4", "mov", "webm"];

/// What a file's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileName {
    /// `.json` or `.jsonc`, which many programs use.
    Json,
    JsonLines,
    /// One of [`LOG_EXTENSIONS`]. A number or a date may follow, as when a log is rotated.
    Log,
    Archive,
    /// A note, a picture or a clip.
    ForPeople,
    /// A file or a whole folder.
    Hidden,
    Other,
}

impl FileName {
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_suffix = |part: &&str| PACKED.contains(part) || part.starts_with(|first: char| first.is_ascii_digit());
        let last = name.split('.').skip(1).filter(|part| !is_suffix(part)).last().unwrap_or_default();
        // Logrotate puts a date straight after the extension, as in `server.log-20261201`.
        let extension = match last.split_once(['-', '_']) {
            Some((extension, date)) if is_suffix(&date) => extension,
            _ => last,
        };
        match extension {
            "json" | "jsonc" if is_json(path) => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            _ if name.starts_with("readme") => Self::ForPeople,
            extension if extension == "json" || LOG_EXTENSIONS.contains(&extension) => Self::Log,
            extension if ARCHIVES.contains(&extension) => Self::Archive,
            extension if FOR_PEOPLE.contains(&extension) => Self::ForPeople,
            _ => Self::Other,
        }
    }

    /// Why such a file is not read when it is found in a folder, if it is not.
    pub fn why_unread(self) -> Option<String> {
        match self {
            Self::Json | Self::JsonLines | Self::Log => None,
            Self::Archive => Some(format!("it is an archive; {ARCHIVE_ADVICE}")),
            Self::Hidden => Some("hidden files and node_modules are left out".to_owned()),
            Self::ForPeople | Self::Other => Some("it is not named like JSON or a log".to_owned()),
        }
    }
}

/// Every file under a folder, each hidden folder, and whatever could not be looked into.
pub fn entries_in(folder: &Path) -> Vec<(PathBuf, Result<FileName, FileError>)> {
    let (mut entries, mut found) =
        (WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter(), Vec::new());
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.depth() > 0 && is_hidden(entry.file_name()) => {
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
                found.push((entry.into_path(), Ok(FileName::Hidden)));
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => {
                // Reading a pipe or a device could wait for ever.
                let name = if entry.file_type().is_file() { FileName::of(entry.path()) } else { FileName::Other };
                found.push((entry.into_path(), Ok(name)));
            }
            Err(error) => {
                // A link that loops, or that leads nowhere and is not named like JSON, hides nothing.
                let at = error.path().unwrap_or(folder).to_owned();
                let cause = error.into_io_error().filter(|_| is_json(&at) || at.exists());
                found.push((at, cause.map_or(Ok(FileName::Other), |cause| Err(cause.into()))));
            }
        }
    }
    found
}

/// The JSON files among those.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, Option<FileError>)> {
    let mut entries = entries_in(folder);
    entries.retain(|(_, name)| matches!(name, Ok(FileName::Json | FileName::JsonLines) | Err(_)));
    entries.into_iter().map(|(path, name)| (path, name.err())).collect()
}

/// Whether a change at `path` can matter to an open file or folder.
pub fn is_of_interest(path: &Path) -> bool {
    !path.file_name().is_some_and(is_hidden)
}

/// Whether a check of `folder` looks at `path`, or may have before it went.
pub fn is_looked_at(folder: &Path, path: &Path) -> bool {
    path.strip_prefix(folder).is_ok_and(|inner| !inner.iter().any(is_hidden))
        && (FileName::of(path).why_unread().is_none() || !path.is_file())
}

/// One spelling for a place, however it was reached. A link to a file keeps its own name.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through_folder = || Some(dunce::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    if path.is_dir() { dunce::canonicalize(&path).ok() } else { through_folder() }.unwrap_or(path)
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

pub fn is_json(path: &Path) -> bool {
    let is_packed = path.extension().is_some_and(|found| PACKED.iter().any(|known| found.eq_ignore_ascii_case(known)));
    let path = if is_packed { path.file_stem().map_or(path, Path::new) } else { path };
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rotated_log_is_known_by_the_extension_before_its_number_or_date() {
        for (name, kind) in [
            ("a.log.1", FileName::Log),
            ("a.log.2026-12-01.gz", FileName::Log),
            ("a.log-20261201", FileName::Log),
            ("a.log-2026-12-01.zst", FileName::Log),
            ("a.log_20261201", FileName::Log),
            ("a.jsonl-20261201.gz", FileName::JsonLines),
            ("a.json-20261201", FileName::Log),
            ("a.log-old", FileName::Other),
        ] {
            assert!(FileName::of(Path::new(name)) == kind, "{name}");
        }
    }
}
