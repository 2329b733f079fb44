//! What the producers' views ask for. Whatever touches the disk is done on another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify_debouncer_full::notify::RecursiveMode;

use super::ProjectView;
use crate::app::error::ActionError;
use crate::app::export::illustrated_page;
use crate::app::job_result::{JobResult, ProjectResult};
use crate::app::jobs::Jobs;
use crate::app::loaded_project::LoadedProject;
use crate::app::message::{ProjectMsg, View};
use crate::app::notices::Notices;
use crate::check::Progress;
use crate::files::{Clip, ClipFile, FileError, NamedError, PROJECT_FILE, disk};
use crate::model::{Name, Remark, ReviewAction, words};
use crate::project::{Gate, GateError, GateLink, Placeholder, Project, ReviewError};

fn read(folder: Option<&Path>) -> Result<Arc<Project>, NamedError> {
    folder.map_or_else(|| Ok(Project::built_in()), Project::open).map(Arc::new)
}

impl ProjectView {
    /// The project that is open, or else the one that was last.
    fn folder_to_read(&self) -> Option<PathBuf> {
        self.folder.clone().or_else(|| self.last_folder.clone().filter(|folder| folder.join(PROJECT_FILE).is_file()))
    }

    pub fn open(&mut self, folder: PathBuf) {
        if self.folder.as_ref() != Some(&folder) {
            let fresh = Self::new(Some(folder.clone()), std::mem::take(&mut self.reviewer));
            let (unsent, saving) = (std::mem::take(&mut self.unsent), self.saving);
            *self = Self { folder: Some(folder), readings: self.readings + 1, unsent, saving, ..fresh };
        }
        self.is_outdated = true;
    }

    pub fn note_changes(&mut self, paths: &[PathBuf]) {
        self.is_outdated |=
            self.folder.as_ref().is_some_and(|folder| paths.iter().any(|path| path.starts_with(folder)));
    }

    /// A project is read only while it is on show, and by one thread at a time.
    pub fn refresh(&mut self, (view, is_on_show): (View, bool), jobs: &mut Jobs) {
        if let Some(panel) = self.review_panel.as_mut().filter(|_| view != View::References) {
            panel.player.sound.stop();
        }
        if !is_on_show || !(self.is_outdated || self.loaded.is_none()) || self.is_reading {
            return;
        }
        self.folder = self.folder_to_read();
        if let (Some(folder), None) = (&self.folder, &self.loaded) {
            jobs.watch(folder.clone(), RecursiveMode::Recursive);
        }
        (self.is_outdated, self.is_reading, self.readings) = (false, true, self.readings + 1);
        let (folder, reading) = (self.folder.clone(), self.readings);
        jobs.spawn(None, move |post, progress| {
            let load = || {
                let project = read(folder.as_deref())?;
                let gate = if view == View::Gate { Some(Gate::assess(project.clone(), None, progress)?) } else { None };
                Ok(Box::new((LoadedProject::new(project), gate)))
            };
            post.send(JobResult::Project(ProjectResult::Read(reading, load())));
        });
    }

    /// The project is read afresh for it, so that the page is never behind the folder.
    pub fn export_report(&self, path: PathBuf, jobs: &mut Jobs) {
        let folder = self.folder_to_read();
        jobs.spawn(Some("Exporting"), move |post, progress| {
            let export = || -> Result<(), GateError> {
                let page = illustrated_page(&Gate::assess(read(folder.as_deref())?, None, progress)?, progress);
                progress.check()?;
                Ok(disk::create(&path, page.as_bytes()).map_err(|error| error.named(&path))?)
            };
            match export() {
                Ok(()) => post.send(JobResult::Done(format!("Exported {}", path.display()))),
                Err(_) if progress.is_cancelled() => {}
                Err(error) => post.send(JobResult::Failed(error.to_string())),
            }
        });
    }

    pub fn placeholder(&self, id: &str) -> Option<Placeholder> {
        Some(self.loaded.as_ref()?.as_ref().ok()?.find(id)?.1?.placeholder.clone())
    }

    pub fn update(&mut self, message: ProjectMsg, jobs: &mut Jobs) -> Result<(), ActionError> {
        let Some(project) = self.project().cloned() else {
            self.is_outdated |= matches!(message, ProjectMsg::Refresh);
            return Ok(());
        };
        let (by, reviewed) = (self.reviewer.clone(), self.status().cloned().ok_or(ActionError::NoReference));
        match message {
            ProjectMsg::Open(id) => self.review(id, jobs),
            ProjectMsg::Follow(GateLink::Reference(id)) => self.review(Some(id), jobs),
            ProjectMsg::Follow(GateLink::File { name, origin, round, .. }) => {
                jobs.spawn(Some("Opening"), move |post, _| {
                    post.send(match origin.document(&project.game) {
                        Ok(document) => JobResult::Linked(name, Box::new(document), round),
                        Err(reason) => JobResult::Failed(FileError::from(reason).named(&name).to_string()),
                    });
                })
            }
            // The Scenarios view shows it.
            ProjectMsg::InContext(_) => {}
            ProjectMsg::Version(hash) => {
                if let Some(panel) = &mut self.review_panel {
                    panel.chosen = Some(hash);
                }
                self.load_clip(jobs);
            }
            ProjectMsg::Refresh => self.is_outdated = true,
            ProjectMsg::Beside(hash) => {
                if let Some(panel) = &mut self.review_panel {
                    panel.beside = Some(hash);
                }
                self.load_clip(jobs);
            }
            ProjectMsg::NoteOnPage(page, remark) => {
                project.takes_reviews(&by)?;
                let note = Some((page.clone(), remark.clone()));
                self.change_project(jobs, "Your note is saved.".to_owned(), note, move |_| {
                    project.note_on_page(&page, &by, remark)
                });
            }
            ProjectMsg::Review(_) if self.saving > 0 => return Err(ActionError::StillSaving),
            ProjectMsg::Browse => {
                let id = reviewed?.reference.id;
                jobs.spawn(None, |post, _| {
                    let extensions = ["gif", "webp", "png", "apng", "mp4", "mov", "webm"];
                    let picked = rfd::FileDialog::new().add_filter("Moving pictures", &extensions).pick_file();
                    post.send(JobResult::ClipPicked(id, picked));
                });
            }
            ProjectMsg::Attach(path) => {
                let (reviewed, name) = (reviewed?, path.file_name().unwrap_or_default().to_string_lossy().into_owned());
                project.takes_reviews(&by)?;
                let post = jobs.post.clone();
                if let Some(panel) = &mut self.review_panel {
                    (panel.chosen, panel.beside) = (None, None);
                }
                self.change_project(jobs, format!("Attached {name}."), None, move |progress| {
                    // Only a clip that decodes in full is let into the project.
                    let file = ClipFile::read(&path).map_err(|error| error.named(&name))?;
                    let clip = decode(&file, progress).map_err(|error| error.named(&name))?;
                    let hash = project.attach(&reviewed, &by, (&name, &file), clip.length, clip.moves())?;
                    post.send(JobResult::Project(ProjectResult::Decoded(hash, Ok(clip))));
                    Ok(())
                });
            }
            ProjectMsg::Review(action) => {
                let reviewed = reviewed?;
                let (done, note) = match &action {
                    ReviewAction::Note(remark) => {
                        ("Your note is saved.", Some((reviewed.reference.id.clone(), remark.clone())))
                    }
                    ReviewAction::RequestChanges(remark) => {
                        ("Your request is saved.", Some((reviewed.reference.id.clone(), remark.clone())))
                    }
                    ReviewAction::Approve { .. } | ReviewAction::Attach(_) => ("Approved.", None),
                };
                project.takes_reviews(&by)?;
                self.change_project(jobs, done.to_owned(), note, move |_| project.review(&reviewed, &by, action));
            }
            ProjectMsg::Owner(id, owner) => {
                self.change_project(jobs, "The owner is saved.".to_owned(), None, move |_| {
                    project.set_owner(&id, &owner)
                });
            }
            ProjectMsg::Remove(id) => {
                let done = format!("{id} is no longer asked for.");
                self.change_project(jobs, done, None, move |_| project.remove_reference(&id));
            }
            ProjectMsg::Add(reference) => {
                if project.references.iter().any(|other| other.reference.id.eq_ignore_ascii_case(&reference.id)) {
                    return Err(ActionError::TakenId);
                }
                self.change_project(jobs, format!("Added {}.", reference.id), None, move |_| {
                    project.add_reference(&reference)
                });
            }
        }
        Ok(())
    }

    /// Opens a reference or, with none, the gallery.
    fn review(&mut self, id: Option<Name>, jobs: &mut Jobs) {
        self.return_to(id);
        self.load_clip(jobs);
    }

    /// Starts decoding each clip that the review panel should show, and lacks.
    fn load_clip(&mut self, jobs: &mut Jobs) {
        let (Some(project), Some(status)) = (self.project().cloned(), self.status().cloned()) else { return };
        for (hash, attachment) in self.review_panel.as_mut().map(|panel| panel.wants(&status)).unwrap_or_default() {
            let project = project.clone();
            jobs.spawn(Some("Reading the clip"), move |post, progress| {
                let clip = project.clip(&attachment, Some(&hash)).and_then(|file| decode(&file, progress));
                let clip = clip.map_err(|error| error.named(&attachment.name));
                post.send(JobResult::Project(ProjectResult::Decoded(hash, clip)));
            });
        }
    }

    pub fn take(&mut self, result: ProjectResult, notices: &mut Notices, jobs: &mut Jobs) {
        match (result, &mut self.review_panel) {
            (ProjectResult::Read(reading, _), _) if reading != self.readings => {}
            (ProjectResult::Read(_, found), _) => {
                (self.loaded, self.gate) = match found {
                    Ok(found) => (Some(Ok(found.0)), found.1),
                    Err(error) => (Some(Err(error)), None),
                };
                (self.is_reading, self.is_behind) = (false, self.is_behind && self.is_outdated);
                self.load_clip(jobs);
            }
            (ProjectResult::Decoded(hash, clip), Some(panel)) => panel.take(hash, clip),
            (ProjectResult::Decoded(..), None) => {}
            (ProjectResult::Changed { status, note }, _) => {
                if let Some((id, remark)) = note {
                    self.unsent.entry(self.draft_key(&id)).or_default().was_saved(&remark);
                }
                (notices.status, self.is_outdated, self.is_behind) = (words::printable(&status), true, true);
                self.saving = self.saving.saturating_sub(1);
            }
            (ProjectResult::Unchanged(reason), _) => {
                if let Some(reason) = reason {
                    notices.complain(format!("Not saved: {reason}."));
                }
                self.saving = self.saving.saturating_sub(1);
            }
        }
    }

    fn change_project(
        &mut self,
        jobs: &mut Jobs,
        status: String,
        note: Option<(Name, Remark)>,
        change: impl FnOnce(&Progress) -> Result<(), ReviewError> + Send + 'static,
    ) {
        self.saving += 1;
        jobs.spawn(Some("Saving"), move |post, progress| {
            post.send(JobResult::Project(match change(progress) {
                Ok(()) => ProjectResult::Changed { status, note },
                Err(error) => ProjectResult::Unchanged((!progress.is_cancelled()).then(|| error.to_string())),
            }));
        });
    }
}

fn decode(file: &ClipFile, progress: &Progress) -> Result<Arc<Clip>, FileError> {
    Clip::decode(file, &|done, all| progress.reach(done, all)).map(Arc::new)
}
