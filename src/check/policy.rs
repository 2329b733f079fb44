//! What a project says of a file's findings: its waivers and its rules' levels. Also changes its waivers.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::verdict::Verdict;
use crate::files::splice::{self, Change};
use crate::files::{
    self, EMPTY_PROJECT, FileError, PROJECT_FILE, Settings, disk, first_records, project_folder, resolved, settings_at,
};
use crate::model::{Rule, RuleLevel, Severity, Waiver};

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

/// What holds for one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProjectPolicy {
    pub waivers: Vec<Waiver>,
    pub levels: BTreeMap<Rule, RuleLevel>,
}

/// Reads each project file once.
#[derive(Default)]
pub struct ProjectCache(HashMap<PathBuf, Result<Settings, FileError>>);

impl ProjectCache {
    /// The settings of a file's project, and the file's path from there.
    fn settings_for(&mut self, file: &Path) -> Result<Option<(&Settings, PathBuf)>, FileError> {
        let Some((project, inner)) = project_of(file) else { return Ok(None) };
        let settings = self.0.entry(project.clone()).or_insert_with_key(|path| settings_at(path));
        Ok(Some((settings.as_ref().map_err(|error| blame(&project, error))?, inner)))
    }

    /// It has the waivers whose scope holds `file`, or a folder that it is in.
    pub fn policy_for(&mut self, file: &Path) -> Result<ProjectPolicy, FileError> {
        let Some((settings, inner)) = self.settings_for(file)? else { return Ok(ProjectPolicy::default()) };
        let waivers =
            settings.waivers.iter().filter(|(_, scope)| scope.holds(&inner)).map(|(waiver, _)| waiver.clone());
        Ok(ProjectPolicy { waivers: waivers.collect(), levels: settings.levels.clone() })
    }

    pub fn is_backends(&mut self, file: &Path) -> bool {
        matches!(self.settings_for(file), Ok(Some((settings, inner))) if settings.reserves_for_backend(&inner))
    }

    /// Applies what the project of `file` says.
    pub fn apply(&mut self, file: &Path, verdict: &mut Verdict) {
        match self.policy_for(file) {
            Ok(policy) => policy.apply(verdict),
            Err(error) => _ = verdict.error.get_or_insert(error),
        }
    }
}

impl ProjectPolicy {
    /// It can be applied again, as a verdict grows.
    pub fn apply(&self, verdict: &mut Verdict) {
        if !self.levels.is_empty() {
            verdict.set_levels(&self.levels);
        }
        if !self.waivers.is_empty() {
            verdict.waive(&self.waivers, today());
        }
    }
}

impl Verdict {
    fn set_levels(&mut self, levels: &BTreeMap<Rule, RuleLevel>) {
        self.levels.clone_from(levels);
        self.findings.retain_mut(|found| {
            match levels.get(&found.finding.rule).filter(|_| !found.expected) {
                Some(RuleLevel::Error) => found.severity = Severity::Error,
                Some(RuleLevel::Warning) => found.severity = Severity::Warning,
                Some(RuleLevel::Off) => {
                    *self.turned_off.entry(found.finding.rule).or_default() += 1;
                    return false;
                }
                None => {}
            }
            true
        });
    }

    /// Of several waivers for a finding, the one that lasts longest counts.
    pub fn waive(&mut self, waivers: &[Waiver], today: Date) {
        for found in self.findings.iter_mut().filter(|found| !found.expected) {
            let waiver =
                waivers.iter().filter(|waiver| waiver.is_for(&found.finding)).max_by_key(|waiver| waiver.expires);
            found.is_waived = !found.finding.rule.is_absolute() && waiver.is_some_and(|waiver| today <= waiver.expires);
            found.waiver = waiver.cloned().map(Box::new);
        }
    }
}

/// A path as a waiver has it, from its project's folder.
pub fn waiver_path(project: &Path, path: &Path) -> String {
    let inner = path.strip_prefix(project).unwrap_or(path);
    let parts: Vec<String> = inner.iter().map(|part| globset::escape(&part.to_string_lossy())).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

/// Adds, replaces or removes a waiver in the project file of this folder, which is made if there is none.
pub fn change_waiver(folder: &Path, old: Option<&Waiver>, new: Option<&Waiver>) -> Result<(), FileError> {
    if let Some(rule) = new.map(|new| new.rule).filter(|rule| rule.is_absolute()) {
        return Err(FileError::new(format!("`{rule}` cannot be waived, since it says that nothing was judged")));
    }
    let project = folder.join(PROJECT_FILE);
    let write = || {
        let (text, encoding) =
            if project.is_file() { disk::read(&project)? } else { (EMPTY_PROJECT.to_owned(), Default::default()) };
        let waivers = files::read_project(&first_records(&text)?)?.waivers;
        let (pointer, change) = match (old, new.map(splice::text_of)) {
            (None, None) => return Ok(()),
            (None, Some(new)) => ("/waivers".to_owned(), Change::Push(new)),
            (Some(old), new) => {
                let index = waivers.iter().position(|(waiver, _)| waiver == old);
                let index = index.ok_or_else(|| FileError::new("somebody else has changed or removed that waiver"))?;
                (format!("/waivers/{index}"), new.map_or(Change::Remove, Change::Set))
            }
        };
        let text = splice::apply(&text, &pointer, &change).unwrap_or(text);
        files::read_project(&first_records(&text)?)?;
        Ok(disk::save(&project, &encoding.encode(&text))?)
    };
    write().map_err(|error: FileError| FileError::new(error.named(&project)))
}
