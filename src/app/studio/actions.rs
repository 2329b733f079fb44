//! What the producers' views ask for. Whatever touches the disk is done on another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify_debouncer_full::notify::RecursiveMode;

use super::{LoadedProject, ProjectMsg, ProjectResult, ProjectView, ReviewPanel};
use crate::app::jobs::JobResult;
use crate::app::viewer::Move;
use crate::app::{App, Msg, View, illustrated_page};
use crate::files::{Clip, ClipFile, FileError, PROJECT_FILE, disk};
use crate::model::{ReviewAction, words};
use crate::workspace::{self, Gate, GateLink, Progress, Project, ReferenceStatus};

fn read(folder: Option<&Path>) -> Result<Arc<Project>, String> {
    folder.map_or_else(|| Ok(Project::built_in()), Project::open).map(Arc::new).map_err(|error| error.to_string())
}

impl App {
    pub(in crate::app) fn switch_to(&mut self, view: View) {
        (self.view, self.studio.is_outdated) = (view, true);
        if self.studio.readings == 0 {
            self.open_project(self.project_folder());
        }
        self.refresh_project();
    }

    /// The project that is open, or else the one that was last.
    fn project_folder(&self) -> Option<PathBuf> {
        self.studio
            .folder
            .clone()
            .or_else(|| self.preferences.project.clone().filter(|folder| folder.join(PROJECT_FILE).is_file()))
    }

    pub(in crate::app) fn open_project(&mut self, folder: Option<PathBuf>) {
        if self.studio.folder != folder || self.studio.readings == 0 {
            self.preferences.project.clone_from(&folder);
            self.studio = ProjectView { folder, readings: self.studio.readings + 1, ..ProjectView::default() };
        }
        self.studio.is_outdated = true;
        self.refresh_project();
    }

    pub(in crate::app) fn project_changed(&mut self, paths: &[PathBuf]) {
        self.studio.is_outdated |=
            self.studio.folder.as_ref().is_some_and(|folder| paths.iter().any(|path| path.starts_with(folder)));
        self.refresh_project();
    }

    /// A project is read only while it is on show, and by one thread at a time.
    fn refresh_project(&mut self) {
        let studio = &mut self.studio;
        if !matches!(self.view, View::References | View::Gate) || !studio.is_outdated || studio.is_reading {
            return;
        }
        if let (Some(folder), None) = (&studio.folder, &studio.loaded) {
            self.jobs.watch(folder.clone(), RecursiveMode::Recursive);
        }
        (studio.is_outdated, studio.is_reading, studio.readings) = (false, true, studio.readings + 1);
        let (folder, reading, wants_gate) = (studio.folder.clone(), studio.readings, self.view == View::Gate);

        self.jobs.spawn(None, move |post, progress| {
            let found = read(folder.as_deref()).and_then(|project| {
                let gate = wants_gate
                    .then(|| Gate::assess(project.clone(), None, progress))
                    .transpose()
                    .map_err(|error| error.to_string())?;
                Ok(Box::new((LoadedProject::new(project), gate)))
            });
            post.send(JobResult::Studio(ProjectResult::Read(reading, found)));
        });
    }

    pub(in crate::app) fn start_project(&mut self, folder: &Path) -> Result<(), FileError> {
        workspace::init(folder)?;
        self.view = View::References;
        self.open(vec![folder.to_owned()]);
        Ok(())
    }

    /// The project is read afresh for it, so that the page is never behind the folder.
    pub(in crate::app) fn export_report(&mut self, path: PathBuf) {
        let folder = self.project_folder();
        self.jobs.spawn(Some("Exporting"), move |post, progress| {
            let page = read(folder.as_deref())
                .and_then(|project| Gate::assess(project, None, progress).map_err(|error| error.to_string()))
                .map(|gate| illustrated_page(&gate, progress));
            if !progress.is_cancelled() {
                let saved = page.and_then(|page| {
                    disk::create(&path, page.as_bytes()).map_err(|error| error.named(&path).to_string())
                });
                post.send(
                    saved.map_or_else(JobResult::Failed, |()| JobResult::Done(format!("Exported {}", path.display()))),
                );
            }
        });
    }

    /// In the References view, a file that is dropped is a clip.
    pub(in crate::app) fn dropped(&self, paths: Vec<PathBuf>) -> Msg {
        match &paths[..] {
            [path] if self.view == View::References && !path.is_dir() => Msg::Studio(ProjectMsg::Attach(path.clone())),
            _ => Msg::Open(paths),
        }
    }

    pub(in crate::app) fn ask_studio(&mut self, ask: ProjectMsg) -> Result<(), FileError> {
        let Some(project) = self.studio.project().cloned() else { return Ok(()) };
        let by = self.preferences.name.clone();
        let status =
            self.studio.status().cloned().ok_or_else(|| FileError::new("open the reference that it is for first"));
        match ask {
            ProjectMsg::Open(id) => {
                let ProjectView { review_panel, unsent, .. } = &mut self.studio;
                unsent.extend(review_panel.take().map(|left| (left.id, left.note)));
                *review_panel = id.map(|id| ReviewPanel::new(id.clone(), unsent.remove(&id).unwrap_or_default()));
                self.view = View::References;
                self.load_clip();
            }
            ProjectMsg::InContext(id) => {
                let loaded = self.studio.loaded.iter().flatten().next();
                let Some(placeholder) = loaded.and_then(|loaded| Some(loaded.find(&id)?.1?.placeholder.clone())) else {
                    return Ok(());
                };
                self.show_new("scenario.json", placeholder.scenario);
                self.viewer.measured = Some(placeholder.times);
            }
            ProjectMsg::Version(hash) => {
                self.studio.review_panel.iter_mut().for_each(|review_panel| review_panel.chosen = Some(hash.clone()));
                self.load_clip();
            }
            ProjectMsg::Refresh => self.switch_to(self.view),
            ProjectMsg::Browse => {
                let id = status?.reference.id;
                self.jobs.spawn(None, |post, _| {
                    let dialog = rfd::FileDialog::new()
                        .add_filter("Moving pictures", &["gif", "webp", "png", "apng", "mp4", "mov", "webm"]);
                    post.send(JobResult::Studio(ProjectResult::Picked(id, dialog.pick_file())));
                });
            }
            ProjectMsg::Attach(path) => {
                let (status, name) = (status?, path.file_name().unwrap_or_default().to_string_lossy().into_owned());
                project.takes_reviews(&by)?;
                let post = self.jobs.post.clone();
                self.change_project(format!("Attached {name}."), None, move |progress| {
                    let (hash, clip) = attach(&project, &status, &by, (&name, &path), progress)
                        .map_err(|error| FileError::new(error.named(&name).to_string()))?;
                    post.send(JobResult::Studio(ProjectResult::Decoded(hash, Ok(Arc::new(clip)))));
                    Ok(())
                });
            }
            ProjectMsg::Review(act) => {
                let (status, (done, note)) = (
                    status?,
                    match &act {
                        ReviewAction::Note { text, .. } | ReviewAction::RequestChanges { text } => {
                            ("Your note is saved.", Some(text.clone()))
                        }
                        _ => ("Approved.", None),
                    },
                );
                project.takes_reviews(&by)?;
                self.change_project(done.to_owned(), note, move |_| project.review(&status, &by, act));
            }
            ProjectMsg::Owner(id, owner) => {
                self.change_project("The owner is saved.".to_owned(), None, move |_| project.set_owner(&id, &owner))
            }
            ProjectMsg::Add(reference) => {
                if project.references.iter().any(|other| other.reference.id.eq_ignore_ascii_case(&reference.id)) {
                    return Err(FileError::new("that id is taken"));
                }
                self.dialog = None;
                self.change_project(format!("Added {}.", reference.id), None, move |_| {
                    project.add_reference(&reference)
                });
            }
            ProjectMsg::Follow(GateLink::Reference(id)) => self.ask_studio(ProjectMsg::Open(Some(id)))?,
            ProjectMsg::Follow(GateLink::File { name, origin, round }) => {
                self.jobs.spawn(Some("Opening"), move |post, _| {
                    post.send(match origin.document(&project.game) {
                        Ok(document) => JobResult::Studio(ProjectResult::Linked(name, Box::new(document), round)),
                        Err(reason) => JobResult::Failed(FileError::from(reason).named(&name).to_string()),
                    });
                })
            }
        }
        Ok(())
    }

    fn change_project(
        &mut self,
        status: String,
        note: Option<String>,
        change: impl FnOnce(&Progress) -> Result<(), FileError> + Send + 'static,
    ) {
        self.errors.clear();
        self.jobs.spawn(Some("Saving"), move |post, progress| match change(progress) {
            Ok(()) => post.send(JobResult::Studio(ProjectResult::Changed { status, note })),
            Err(_) if progress.is_cancelled() => {}
            Err(error) => post.send(JobResult::Failed(format!("Not saved: {}.", error.to_string()))),
        });
    }

    /// Starts decoding the clip that the desk should show, unless it has that one.
    fn load_clip(&mut self) {
        let (Some(project), Some(status)) = (self.studio.project().cloned(), self.studio.status().cloned()) else {
            return;
        };
        let Some((hash, attachment)) =
            self.studio.review_panel.as_mut().and_then(|review_panel| review_panel.wants(&status))
        else {
            return;
        };
        self.jobs.spawn(Some("Reading the clip"), move |post, progress| {
            let clip = project
                .clip(&attachment, Some(&hash))
                .and_then(|file| Clip::decode(&file, &|done, all| progress.reach(done, all)));
            post.send(JobResult::Studio(ProjectResult::Decoded(
                hash,
                clip.map(Arc::new).map_err(|error| error.named(&attachment.name).to_string()),
            )));
        });
    }

    pub(in crate::app) fn take_studio(&mut self, news: ProjectResult) {
        let studio = &mut self.studio;
        match news {
            ProjectResult::Read(reading, _) if reading != studio.readings => {}
            ProjectResult::Read(_, found) => {
                (studio.loaded, studio.gate) =
                    found.map_or_else(|error| (Some(Err(error)), None), |found| (Some(Ok(found.0)), found.1));
                studio.is_reading = false;
                self.load_clip();
                self.refresh_project();
            }
            ProjectResult::Decoded(hash, clip) => {
                studio.review_panel.iter_mut().for_each(|review_panel| review_panel.take(&hash, clip.clone()))
            }
            ProjectResult::Picked(id, Some(path)) => [ProjectMsg::Open(Some(id)), ProjectMsg::Attach(path)]
                .into_iter()
                .for_each(|ask| self.update(Msg::Studio(ask))),
            ProjectResult::Picked(_, None) => self.status = crate::app::opening::NO_DIALOG.to_owned(),
            ProjectResult::Changed { status, note } => {
                studio.review_panel.iter_mut().for_each(|review_panel| review_panel.saved(note.as_deref()));
                (self.status, studio.is_outdated) = (words::printable(&status), true);
                self.refresh_project();
            }
            ProjectResult::Linked(name, document, round) => {
                let findings = &document.reading().verdict.findings;
                let failure = findings.iter().position(|found| found.fails() && found.finding.round == Some(round));
                self.show_new(&name, *document);
                self.update(failure.map_or(Msg::Move(Move::Round(round)), Msg::PointAt));
            }
        }
    }
}

/// Only a clip that decodes in full is let into the project.
fn attach(
    project: &Project,
    to: &ReferenceStatus,
    by: &str,
    (name, path): (&str, &Path),
    progress: &Progress,
) -> Result<(String, Clip), FileError> {
    let file = ClipFile::read(path)?;
    let clip = Clip::decode(&file, &|done, all| progress.reach(done, all))?;
    project.attach(to, by, (name, &file), clip.length, clip.moves()).map(|hash| (hash, clip))
}
