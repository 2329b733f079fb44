//! Checks a path as a person gave it: a file, or a folder and everything of ours in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{Unchecked, Verdict, judge_file};
use crate::files::FileError;
use crate::model::Game;

/// What is looked at in a folder.
pub const EXTENSIONS: [&str; 4] = ["json", "jsonl", "ndjson", "jsonc"];

pub enum Checked {
    File(PathBuf, Verdict),
    /// JSON in a folder that is not something to check, such as a `package.json` or a game file.
    PassedOver,
}

/// Hands over each result as it is ready, in the order of the file names.
pub fn check_path(game: &Arc<Game>, path: &Path, mut each: impl FnMut(Checked)) {
    let unusable = |path: &Path, error: FileError| Checked::File(path.to_owned(), Verdict::unusable(error));
    if !path.is_dir() {
        return each(
            judge_file(game, path)
                .map_or_else(|reason| unusable(path, reason.into()), |verdict| Checked::File(path.to_owned(), verdict)),
        );
    }
    let mut found_any = false;
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_worth_entering) {
        let checked = match entry {
            Ok(entry) if entry.file_type().is_file() && is_json(entry.path()) => match judge_file(game, entry.path()) {
                Ok(verdict) => Checked::File(entry.into_path(), verdict),
                Err(Unchecked::Broken(error)) => unusable(entry.path(), error),
                Err(Unchecked::Game(_) | Unchecked::Unrelated) => Checked::PassedOver,
            },
            // A link that loops, or that leads nowhere and is not named like JSON, hides nothing.
            Err(error)
                if error.loop_ancestor().is_none() && error.path().is_none_or(|at| is_json(at) || at.exists()) =>
            {
                let at = error.path().unwrap_or(path).to_owned();
                unusable(&at, error.into_io_error().map_or_else(|| FileError::new("cannot be read"), FileError::from))
            }
            _ => continue,
        };
        found_any |= matches!(checked, Checked::File(..));
        each(checked);
    }
    if !found_any {
        each(unusable(
            path,
            FileError::new("the folder has no fixture, receipt or trace in a .json, .jsonl, .ndjson or .jsonc file"),
        ));
    }
}

fn is_worth_entering(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
