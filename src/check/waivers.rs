//! A project's waivers: which of them cover a file, and adding one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::verdict::Verdict;
use crate::files::splice::{self, Change};
use crate::files::{
    self, EMPTY_PROJECT, FileError, PROJECT_FILE, Settings, disk, first_records, project_folder, resolved, settings_at,
};
use crate::model::{Name, Rule, Waiver};

pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// A file's project file, and the file's path from there.
fn project_of(file: &Path) -> Option<(PathBuf, PathBuf)> {
    let folder = project_folder(file)?;
    Some((folder.join(PROJECT_FILE), resolved(file).strip_prefix(&folder).ok()?.to_owned()))
}

fn blame(project: &Path, error: &FileError) -> FileError {
    FileError::new(format!("its project file cannot be used: {}", error.named(project)))
}

/// Reads each project file once.
#[derive(Default)]
pub struct ProjectCache(HashMap<PathBuf, Result<Settings, FileError>>);

impl ProjectCache {
    /// The waivers whose scope holds `file`, or a folder that it is in.
    pub fn waivers_for(&mut self, file: &Path) -> Result<Vec<Waiver>, FileError> {
        let Some((project, inner)) = project_of(file) else { return Ok(Vec::new()) };
        let settings = self.0.entry(project.clone()).or_insert_with_key(|path| settings_at(path));
        let waivers = &settings.as_ref().map_err(|error| blame(&project, error))?.waivers;
        Ok(waivers.iter().filter(|(_, scope)| scope.holds(&inner)).map(|(waiver, _)| waiver.clone()).collect())
    }

    /// Waives what the project of `file` waives.
    pub fn apply(&mut self, file: &Path, verdict: &mut Verdict) {
        match self.waivers_for(file) {
            Ok(waivers) if waivers.is_empty() => {}
            Ok(waivers) => verdict.waive(&waivers, today()),
            Err(error) => _ = verdict.error.get_or_insert(error),
        }
    }
}

impl Verdict {
    /// Of several waivers for a finding, the one that lasts longest counts.
    pub fn waive(&mut self, waivers: &[Waiver], today: Date) {
        for found in self.findings.iter_mut().filter(|found| !found.expected) {
            let waiver =
                waivers.iter().filter(|waiver| waiver.is_for(&found.finding)).max_by_key(|waiver| waiver.expires);
            found.is_waived = waiver.is_some_and(|waiver| today <= waiver.expires);
            found.waiver = waiver.cloned().map(Box::new);
        }
    }
}

/// Adds a waiver for one file to its project file, or to a new one beside it, and says which.
pub fn add_waiver(
    file: &Path,
    rule: Rule,
    round_id: Option<Name>,
    reason: &str,
    expires: Date,
) -> Result<PathBuf, FileError> {
    let beside = || (file.with_file_name(PROJECT_FILE), PathBuf::from(file.file_name().unwrap_or_default()));
    let (project, inner) = project_of(file).unwrap_or_else(beside);
    let path = inner.iter().map(|part| globset::escape(&part.to_string_lossy())).collect::<Vec<_>>().join("/");
    let waiver = Waiver { rule, path, round_id, reason: reason.trim().to_owned(), expires };
    let write = || {
        let (text, encoding) =
            if project.is_file() { disk::read(&project)? } else { (EMPTY_PROJECT.to_owned(), Default::default()) };
        files::read_project(&first_records(&text)?)?;
        let text = splice::apply(&text, "/waivers", &Change::Push(splice::text_of(&waiver))).unwrap_or(text);
        files::read_project(&first_records(&text)?)?;
        Ok(disk::save(&project, &encoding.encode(&text))?)
    };
    write().map_err(|error| blame(&project, &error)).map(|()| project)
}
