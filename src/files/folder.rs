//! Which files in a folder are looked at.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::error::FileError;

/// What is looked at in a folder.
pub const EXTENSIONS: [&str; 4] = ["json", "jsonl", "ndjson", "jsonc"];

/// What may follow those.
pub const PACKED: [&str; 2] = ["gz", "zst"];

/// The JSON files under a folder, and whatever in it could not be looked into.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, Option<FileError>)> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let found =
        entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name())).filter_map(
            |entry| match entry {
                Ok(entry) => (entry.file_type().is_file() && is_json(entry.path())).then(|| (entry.into_path(), None)),
                Err(error) => {
                    // A link that loops, or that leads nowhere and is not named like JSON, hides nothing.
                    let at = error.path().unwrap_or(folder).to_owned();
                    let error = if is_json(&at) || at.exists() { error.into_io_error()? } else { return None };
                    Some((at, Some(error.into())))
                }
            },
        );
    found.collect()
}

/// Whether a change at `path` can matter to an open file or folder.
pub fn is_of_interest(path: &Path) -> bool {
    !path.file_name().is_some_and(is_hidden)
}

/// Whether a check of `folder` looks at `path`, or may have before it went.
pub fn is_looked_at(folder: &Path, path: &Path) -> bool {
    path.strip_prefix(folder).is_ok_and(|inner| !inner.iter().any(is_hidden)) && (is_json(path) || !path.is_file())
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
