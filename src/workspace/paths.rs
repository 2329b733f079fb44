//! Checks a path as a person gave it: a file, or a folder and everything of ours in it.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::DeckFile;
use super::logs::FindingSink;
use super::project::ProjectCache;
use super::{CheckError, Progress, Verdict, judge_file};
use crate::clients::OutsideClient;
use crate::files::{DeckLocation, FileError};
use crate::model::Game;

/// What is looked at in a folder.
pub const EXTENSIONS: [&str; 4] = ["json", "jsonl", "ndjson", "jsonc"];

/// What may follow those.
pub const PACKED: [&str; 2] = ["gz", "zst"];

pub enum PathResult<'a> {
    /// A long file's verdict so far, whose findings may be reported and taken out of it.
    Part(&'a Path, &'a mut Verdict),
    File(PathBuf, Box<Verdict>),
    /// JSON in a folder that is not something to check, such as a `package.json` or a game file.
    PassedOver,
}

/// Hands over each result as it is ready, in the order of the file names.
pub fn check_path(
    game: &Arc<Game>,
    path: &Path,
    client: Option<&OutsideClient>,
    progress: &Progress,
    mut each: impl FnMut(PathResult) + Send,
) {
    let (shared, mut done) = (RefCell::new((ProjectCache::default(), &mut each)), HashSet::new());
    let check = |file: &Path| {
        let (projects, each) = &mut *shared.borrow_mut();
        check_file(game, file, client, projects, progress, &mut |verdict| each(PathResult::Part(file, verdict)))
    };
    visit(path, progress, "fixture, receipt, trace or deck", check, |file, result| {
        let (projects, each) = &mut *shared.borrow_mut();
        let Some(result) = result else { return each(PathResult::PassedOver) };
        let (verdict, deck_file) = result.unwrap_or_else(|error| (Verdict::unusable(error), None));
        // A deck brings its locale files, wherever they are, and each is reported once.
        let locales = deck_file
            .iter()
            .filter(|deck_file| deck_file.locale.is_none())
            .flat_map(|deck_file| DeckFile::locales(&deck_file.home));
        if deck_file.is_none() || done.insert(resolved(file)) {
            each(PathResult::File(file.to_owned(), Box::new(verdict)));
        }
        for (file, deck_file) in locales.filter(|(file, _)| done.insert(resolved(file))) {
            let verdict = check_help(game, &file, &deck_file, projects);
            each(PathResult::File(file, Box::new(verdict)));
        }
    });
}

/// Reads a file, or each JSON file in a folder. `each` gets `None` for one that is passed over, and
/// an error for a folder that holds nothing that is `wanted`.
pub(super) fn visit<T>(
    path: &Path,
    progress: &Progress,
    wanted: &str,
    mut read: impl FnMut(&Path) -> Result<T, CheckError>,
    mut each: impl FnMut(&Path, Option<Result<T, FileError>>),
) {
    if !path.is_dir() {
        return each(path, Some(read(path).map_err(FileError::from)));
    }
    let (files, mut found_any) = (files_in(path), false);
    for (index, (file, error)) in files.iter().enumerate() {
        let result = error.clone().map_or_else(|| in_folder(read(file)), |error| Some(Err(error)));
        if progress.reach(index + 1, files.len()).is_err() {
            return;
        }
        found_any |= result.is_some();
        each(file, result);
    }
    if !found_any {
        let cause = format!("the folder has no {wanted} in a .json, .jsonl, .ndjson or .jsonc file");
        each(path, Some(Err(FileError::new(cause))));
    }
}

/// A file that nobody named is passed over if it is of another kind.
fn in_folder<T>(result: Result<T, CheckError>) -> Option<Result<T, FileError>> {
    match result {
        Ok(value) => Some(Ok(value)),
        Err(CheckError::Broken(error)) => Some(Err(error)),
        Err(_) => None,
    }
}

fn check_file(
    game: &Arc<Game>,
    path: &Path,
    client: Option<&OutsideClient>,
    projects: &mut ProjectCache,
    progress: &Progress,
    sink: FindingSink,
) -> Result<(Verdict, Option<DeckFile>), CheckError> {
    let owner = projects.1.owning(path);
    let mut waive_and_report = |verdict: &mut Verdict| {
        projects.apply(path, verdict);
        sink(verdict);
    };
    let deck_file = match owner.ok_or_else(|| judge_file(game, path, client, progress, &mut waive_and_report)) {
        Ok(deck_file) => deck_file,
        Err(Err(CheckError::Deck)) => DeckFile::deck(DeckLocation::Disk(path.to_owned())),
        Err(judged) => {
            let mut verdict = judged?;
            projects.apply(path, &mut verdict);
            return Ok((verdict, None));
        }
    };
    Ok((check_help(game, path, &deck_file, projects), Some(deck_file)))
}

fn check_help(game: &Arc<Game>, path: &Path, deck_file: &DeckFile, projects: &mut ProjectCache) -> Verdict {
    let judged = deck_file.home.text(path).and_then(|text| deck_file.judge(game, &text));
    let mut verdict = judged.map_or_else(Verdict::unusable, |(_, verdict)| verdict);
    projects.apply(path, &mut verdict);
    verdict
}

/// The verdict on a file that was found in a folder, or `None` if it is not something to check.
pub fn check_found(game: &Arc<Game>, path: &Path, projects: &mut ProjectCache, progress: &Progress) -> Option<Verdict> {
    in_folder(check_file(game, path, None, projects, progress, &mut |_| ()))
        .map(|result| result.map_or_else(Verdict::unusable, |(verdict, _)| verdict))
}

/// The JSON files under a folder, and whatever in it could not be looked into.
pub(super) fn files_in(folder: &Path) -> Vec<(PathBuf, Option<FileError>)> {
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

pub(super) fn is_json(path: &Path) -> bool {
    let is_packed = path.extension().is_some_and(|found| PACKED.iter().any(|known| found.eq_ignore_ascii_case(known)));
    let path = path.file_stem().filter(|_| is_packed).map_or(path, Path::new);
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
