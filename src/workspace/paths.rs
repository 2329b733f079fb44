//! Checks a path as a person gave it: a file, or a folder and everything of ours in it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::project::{Projects, today};
use super::{Progress, Unchecked, Verdict, judge_file};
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
pub fn check_path(game: &Arc<Game>, path: &Path, progress: &Progress, mut each: impl FnMut(Checked)) {
    let mut projects = Projects::default();
    if !path.is_dir() {
        let verdict =
            check_file(game, path, &mut projects, progress).unwrap_or_else(|reason| Verdict::unusable(reason.into()));
        return each(Checked::File(path.to_owned(), verdict));
    }
    let (files, mut found_any) = (files_in(path), false);
    for (index, (file, error)) in files.iter().enumerate() {
        let checked = error
            .clone()
            .map_or_else(|| check_found(game, file, &mut projects, progress), |error| Some(Verdict::unusable(error)));
        if progress.reach(index + 1, files.len()).is_err() {
            return;
        }
        found_any |= checked.is_some();
        each(checked.map_or(Checked::PassedOver, |verdict| Checked::File(file.clone(), verdict)));
    }
    if !found_any {
        let error =
            FileError::new("the folder has no fixture, receipt or trace in a .json, .jsonl, .ndjson or .jsonc file");
        each(Checked::File(path.to_owned(), Verdict::unusable(error)));
    }
}

fn check_file(
    game: &Arc<Game>,
    path: &Path,
    projects: &mut Projects,
    progress: &Progress,
) -> Result<Verdict, Unchecked> {
    let mut verdict = judge_file(game, path, progress)?;
    match projects.waivers_for(path) {
        Ok(waivers) if waivers.is_empty() => {}
        Ok(waivers) => verdict.waive(&waivers, today()),
        Err(error) => _ = verdict.error.get_or_insert(error),
    }
    Ok(verdict)
}

/// The verdict on a file that was found in a folder, or `None` if it is not something to check.
pub fn check_found(game: &Arc<Game>, path: &Path, projects: &mut Projects, progress: &Progress) -> Option<Verdict> {
    match check_file(game, path, projects, progress) {
        Ok(verdict) => Some(verdict),
        Err(Unchecked::Broken(error)) => Some(Verdict::unusable(error)),
        Err(Unchecked::Game(_) | Unchecked::Project | Unchecked::Unrelated) => None,
    }
}

/// The JSON files under a folder, and whatever in it could not be looked into.
fn files_in(folder: &Path) -> Vec<(PathBuf, Option<FileError>)> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let found =
        entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name())).filter_map(
            |entry| match entry {
                Ok(entry) => (entry.file_type().is_file() && is_json(entry.path())).then(|| (entry.into_path(), None)),
                Err(error) => {
                    // A link that loops, or that leads nowhere and is not named like JSON, hides nothing.
                    let at = error.path().unwrap_or(folder).to_owned();
                    let error = error.into_io_error().filter(|_| is_json(&at) || at.exists())?;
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

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
