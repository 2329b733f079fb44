//! Opening, following and saving files, and taking what other threads have finished.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify_debouncer_full::notify::RecursiveMode;

use super::dialog_state::{Dialog, Purpose};
use super::document_viewer::{Move, Viewer};
use super::job_result::{JobResult, Prepared};
use super::message::{Msg, ProjectMsg, View};
use super::pending_edit::{Deferred, DocumentChange};
use super::serve::recording_name;
use super::window::App;
use crate::check::{Case, CheckError, Content, LocatedFinding};
use crate::decks::DeckFile;
use crate::document::{Document, SampleResponse, SaveError};
use crate::files::mapping::MappingError;
use crate::files::{FileError, PROJECT_FILE, is_looked_at, project_folder, resolved};
use crate::model::{Game, Rule, words};
use crate::project::init_project;

pub const NO_DIALOG: &str = "Nothing was chosen. If no dialog appeared, type the path, or drop the file on the window.";

impl App {
    pub fn open(&mut self, paths: Vec<PathBuf>) {
        let paths: Vec<PathBuf> = paths.iter().map(|path| resolved(path)).collect();
        for path in paths.iter().filter(|path| path.exists()) {
            self.preferences.visited(path);
            match self.games.try_for(path) {
                Ok(game) => self.games.set_latest(game),
                Err(error) => self.notices.complain(error),
            }
        }
        if let Some(folder) = paths.iter().find_map(|path| project_folder(path)) {
            self.project.open(folder);
        }
        if let Some(folder) = paths.iter().rfind(|path| path.is_dir()) {
            self.results.show(folder.clone(), &self.games);
        }
        if !paths.is_empty() {
            self.jobs.open(&self.games, paths);
        }
    }

    /// A file with no edits is read afresh, so that it is never shown out of date.
    pub fn select(&mut self, index: usize) {
        match self.library.path_to_read(index) {
            Some(path) => self.jobs.open(&self.games, vec![path]),
            None => {
                self.library.select(index);
                self.watch(Viewer::new(self.library.document()));
            }
        }
    }

    pub fn open_sibling(&mut self, deck_file: &DeckFile) {
        match self.library.find_built_in(deck_file).or_else(|| self.library.find(&deck_file.path())) {
            Some(index) => self.select(index),
            None => self.jobs.open(&self.games, vec![deck_file.path()]),
        }
    }

    /// Shows a document that was made here, or recovered.
    pub fn show_new(&mut self, name: &str, document: Document) {
        self.library.show(name, document);
        self.view = View::Scenarios;
        self.watch(Viewer::new(self.library.document()));
    }

    /// Plays the current document from its start.
    pub fn watch(&mut self, viewer: Viewer) {
        self.scenarios.watch(self.library.document(), viewer);
        // What was typed for one document must not be done to another.
        self.dialog.take_if(|dialog| dialog.is_about_the_document());
    }

    /// An outside client's run opens as its trace, since the window plays fixtures on the reference presenter.
    pub fn show_case(&mut self, name: &str, game: &Arc<Game>, case: &Case, rule: Option<Rule>) {
        let (name, text) = match &case.trace {
            Some(trace) => (format!("{name}.jsonl"), trace),
            None => (format!("{name}.json"), &case.fixture),
        };
        match Document::new(game, text.clone()) {
            Ok(document) => self.show_at_finding(&name, document, |found| {
                rule.map_or(found.fails(), |rule| found.finding.rule == rule)
            }),
            Err(reason) => return self.notices.complain(FileError::from(reason).named(&name)),
        }
        self.notices.status = words::plain(&case.sentence());
    }

    pub fn show_at_finding(&mut self, name: &str, document: Document, is_wanted: impl Fn(&LocatedFinding) -> bool) {
        let wanted = document.judged().verdict.findings.iter().position(is_wanted);
        self.show_new(name, document);
        if let Some(index) = wanted {
            self.scenarios.point_at(self.library.document(), index);
        }
    }

    fn show_recording(&mut self, name: &str, document: Document, viewer: Viewer) {
        let Some(index) = self.library.find_unsaved(name) else {
            self.library.show(name, document);
            self.watch(viewer);
            return self.scenarios.viewer.seek(self.scenarios.viewer.trace.end());
        };
        // A tester who has gone back to look at something is left there.
        let is_following =
            index != self.library.index() || self.scenarios.viewer.is_playing || self.scenarios.viewer.is_at_end();
        self.library.change_at(index, |held| *held = document);
        self.library.select(index);
        self.scenarios.viewer.take_over(viewer, self.library.document());
        if is_following {
            self.scenarios.viewer.seek(self.scenarios.viewer.trace.end());
        }
    }

    /// Takes what another thread has finished.
    pub fn take(&mut self, loaded: JobResult) {
        if let Some(pending) = self.pending_edit.as_mut().filter(|_| !matches!(loaded, JobResult::Edited(_))) {
            return pending.waiting.push_back(Deferred::Result(loaded));
        }
        match loaded {
            JobResult::Edited(edited) => self.take_edit(*edited),
            JobResult::Found(path, prepared, finding) => {
                self.opened(&path, prepared);
                self.scenarios.point_at(self.library.document(), finding);
                self.view = View::Scenarios;
            }
            JobResult::FoundInCut(name, document, finding) => {
                self.show_new(&name, *document);
                self.scenarios.point_at(self.library.document(), finding);
            }
            JobResult::LongLog(path, game) => self.open_long_log(path, game),
            JobResult::RoundsListed(path) => self.rounds_listed(&path),
            JobResult::LoggedRound(path, index, prepared) => self.show_logged_round(&path, index, prepared),
            JobResult::TicketSaved(folder) => self.notices.ticket = Some(folder),
            JobResult::GamePicked(Some(path)) => self.update(Msg::ChooseGame(path)),
            JobResult::ArtPicked(paths, symbol) if !paths.is_empty() => self.update(Msg::AddArt(paths, symbol)),
            JobResult::GamePicked(None) | JobResult::ArtPicked(..) => self.notices.status = NO_DIALOG.to_owned(),
            JobResult::ArtKept(game_file, symbols) => self.art_kept(&game_file, symbols),
            JobResult::File(path, Ok(prepared)) => self.opened(&path, prepared),
            JobResult::Game(path, game) => {
                self.games.open_game(&path, *game);
                let files = if project_folder(&path).is_some() {
                    "Its project, and files that are in none,"
                } else {
                    "Files that are in no project"
                };
                self.notices.status = words::printable(&format!("{files} are now judged by {}.", path.display()));
                self.rejudge();
            }
            JobResult::File(path, Err(reason @ (CheckError::Unrelated | CheckError::Unmapped(_)))) => {
                let cause = if reason == CheckError::Unrelated {
                    FileError::new("its shape is unknown. If it holds your server's responses, it needs a mapping")
                } else {
                    reason.into()
                };
                self.notices.complain(cause.named(&path));
                self.scenarios.sample = SampleResponse::at(&path).ok().or(self.scenarios.sample.take());
                self.notices.unmapped = Some(path);
            }
            JobResult::File(path, Err(reason)) => self.notices.complain(FileError::from(reason).named(&path)),
            JobResult::Listed { folder, path, summary } => self.library.listed(&folder, &path, summary),
            JobResult::FolderOpened(folder, shows_first) => {
                if let Some(index) = self.library.first_in(&folder).filter(|_| shows_first) {
                    self.select(index);
                }
                if !self.library.folders.contains(&folder) {
                    self.jobs.watch(folder.clone(), RecursiveMode::Recursive);
                    self.library.folders.push(folder);
                }
            }
            JobResult::Changed(paths) => self.changed(paths),
            JobResult::Reread { was, theirs, reloaded } => self.reread(&was, theirs, reloaded),
            JobResult::Picked(paths) if paths.is_empty() => self.notices.status = NO_DIALOG.to_owned(),
            JobResult::Picked(paths) => self.update(Msg::Open(paths)),
            JobResult::PickedForSave(path) => {
                // The system's dialog has already asked about replacing a file.
                if let (Some(path), Some(Dialog::Path { purpose, .. })) = (path, &self.dialog) {
                    self.write(*purpose, &path, true);
                }
            }
            JobResult::Recorded(number, prepared) => {
                self.serve.recording_judged();
                if let Some((document, viewer)) = prepared.map(|prepared| *prepared) {
                    self.show_recording(&recording_name(number), document, viewer);
                }
            }
            JobResult::OfGameView(news) => self.game.take(news),
            JobResult::SearchOutcome(found) => self.explore.finish(found),
            JobResult::Example(name, game, case) => self.show_case(&name, &game, &case, None),
            JobResult::Simulated(found) => self.maths.show(*found),
            JobResult::Project(result) => self.project.take(result, &mut self.notices, &mut self.jobs),
            JobResult::ClipPicked(_, None) => self.notices.status = NO_DIALOG.to_owned(),
            JobResult::ClipPicked(id, Some(path)) => {
                self.update(Msg::Project(ProjectMsg::Open(Some(id))));
                self.update(Msg::Project(ProjectMsg::Attach(path)));
            }
            JobResult::Linked(name, document, round) => {
                self.show_at_finding(&name, *document, |found| found.fails() && found.finding.round == Some(round));
                if self.scenarios.viewer.pointed.is_none() {
                    self.update(Msg::Move(Move::Round(round)));
                }
            }
            JobResult::Done(status) => self.notices.status = words::printable(&status),
            JobResult::Failed(error) => self.notices.complain(error),
        }
    }

    /// If a mapping is on show, the files of `file`'s project are read through it from now on.
    pub fn use_mapping(&mut self, file: Option<&Path>) -> Result<(), MappingError> {
        let Content::Mapping(mapping) = &self.library.document().judged().content else { return Ok(()) };
        self.games.open_mapping(file, mapping.clone())?;
        self.notices.status = "Opened files are now read through this mapping.".to_owned();
        self.rejudge();
        Ok(())
    }

    fn opened(&mut self, path: &Path, prepared: Prepared) {
        let (document, viewer) = *prepared;
        let is_current_game = *document.chosen_game() == self.games.for_file(path);
        if self.library.show("", document) {
            self.watch(viewer);
        } else {
            self.watch(Viewer::new(self.library.document()));
            self.notices.status = "This file has unsaved edits, so it was not read again.".to_owned();
        }
        if !is_current_game {
            self.rejudge();
        }
        self.follow(path);
        if let Err(error) = self.use_mapping(Some(path)) {
            self.notices.complain(FileError::new(error).named(path));
        }
    }

    /// A file is watched through its folder, since most editors save by replacing it.
    pub fn follow(&mut self, path: &Path) {
        let is_watched = self.library.folders.iter().any(|folder| path.starts_with(folder));
        if let Some(folder) = path.parent()
            && !is_watched
            && folder.is_dir()
        {
            self.jobs.watch(folder.to_owned(), RecursiveMode::NonRecursive);
        }
    }

    /// The game or a project file has changed.
    pub fn rejudge(&mut self) {
        for (index, game) in self.library.with_games(&self.games) {
            self.change_document(index, DocumentChange::Rejudge(game));
        }
        if let Some(folder) = self.results.folder.clone() {
            self.results.show(folder, &self.games);
        }
        self.project.is_outdated = true;
        self.jobs
            .relist(&self.games, self.library.folders.iter().map(|folder| (folder.clone(), folder.clone())).collect());
    }

    fn changed(&mut self, mut paths: Vec<PathBuf>) {
        paths.sort();
        paths.dedup();
        self.project.note_changes(&paths);
        let own = self.library.document().path();
        let is_of_deck = self.library.document().judged().deck_file.is_some()
            && paths.iter().any(|path| Some(path.as_path()) != own);
        if is_of_deck || paths.iter().any(|path| path.ends_with(PROJECT_FILE)) {
            self.rejudge();
        }
        let mut to_list = Vec::new();
        for path in paths {
            self.reload_game(&path);
            let held: Vec<Document> =
                self.library.under(&path).filter_map(|index| self.library.held(index).cloned()).collect();
            for document in held {
                self.jobs.reread(document);
            }
            let folder = self.library.folders.iter().find(|folder| is_looked_at(folder, &path)).map(PathBuf::as_path);
            let folder = if self.library.find(&path).is_some() { folder.or(path.parent()) } else { folder };
            to_list.extend(folder.filter(|folder| *folder != path).map(|folder| (folder.to_owned(), path.clone())));
        }
        if !to_list.is_empty() {
            self.jobs.relist(&self.games, to_list);
        }
    }

    /// A change on disk replaces a document that has no edits, and otherwise waits for the user.
    fn reread(&mut self, was: &Document, theirs: Option<Arc<str>>, reloaded: Option<Prepared>) {
        let Some(index) = was.path().and_then(|path| self.library.find(path)) else { return };
        // After a save in the meantime, this news is old, and the save has brought its own.
        let Some(now) =
            self.library.held(index).filter(|now| now.base().map(Arc::as_ptr) == was.base().map(Arc::as_ptr))
        else {
            return;
        };
        let (is_untouched, name) =
            (Arc::ptr_eq(now.text(), was.text()), words::printable(&self.library.entry(index).file_name));
        match (theirs, reloaded) {
            (_, Some(prepared)) if is_untouched => {
                let (document, viewer) = *prepared;
                self.library.change_at(index, |held| *held = document);
                if index == self.library.index() {
                    self.scenarios.viewer.take_over(viewer, self.library.document());
                }
                self.notices.status =
                    format!("{name} changed on disk and was read again. Undo brings back what it was.");
            }
            (Some(theirs), _) => self.library.set_theirs(index, Some(theirs)),
            (None, _) => {
                self.library.change_at(index, |document| document.rebase(None));
                self.notices.status = format!("{name} is gone from the disk. It is kept here, unsaved.");
            }
        }
    }

    pub fn ask_for_path(&mut self, purpose: Purpose) {
        let folder = || self.preferences.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        // A fixture of the user's own game belongs in that game's project.
        let of_game = self.library.document().game().file.as_deref().and_then(project_folder);
        let of_game =
            of_game.map(|project| Some(project.join("fixtures")).filter(|inner| inner.is_dir()).unwrap_or(project));
        let suggested = || of_game.clone().unwrap_or_else(folder).join(&self.library.current().file_name);
        // No project goes inside another.
        let outside =
            || project_folder(&folder()).and_then(|project| Some(project.parent()?.to_owned())).unwrap_or_else(folder);
        let path = self.library.document().path().map_or_else(suggested, Path::to_owned);
        let path = match (purpose, purpose.extension()) {
            (Purpose::Project, _) => outside().join("sevens-project"),
            (Purpose::Game, _) => outside().join("my-game"),
            (Purpose::Tickets, _) => self.preferences.ticket_folder(),
            (Purpose::Report, _) => folder().join("gate-report.html"),

            (_, Some(extension)) => path.with_extension(extension),
            (_, None) => path,
        };
        self.dialog = Some(Dialog::path(purpose, &path, None));
    }

    pub fn write(&mut self, purpose: Purpose, path: &Path, overwrite: bool) {
        let path = resolved(path);
        let is_own_file = self.library.document().path() == Some(&path);
        let result = match purpose {
            Purpose::Save => self.save(&path, overwrite),
            Purpose::Project => {
                init_project(&path, &crate::files::built_in_game()).map_err(SaveError::NoProject).map(|()| {
                    self.view = View::References;
                    self.open(vec![path.clone()]);
                })
            }
            Purpose::Game => self.start_game(&path),
            Purpose::Tickets => {
                self.preferences.tickets = Some(path.clone());
                Ok(())
            }
            _ if path.exists() && !overwrite => Err(SaveError::WouldOverwrite),
            Purpose::Report => {
                self.project.export_report(path.clone(), &mut self.jobs);
                Ok(())
            }

            Purpose::Png | Purpose::Gif => {
                self.export(purpose, path.clone());
                Ok(())
            }
        };
        self.dialog = result.err().map(|error| match error {
            SaveError::WouldOverwrite => Dialog::Overwrite { purpose, path, is_own_file },
            error => Dialog::path(purpose, &path, Some(format!("Not saved. {error}"))),
        });
    }

    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        if self.library.find(path).is_some_and(|index| index != self.library.index() && self.library.is_dirty(index)) {
            return Err(SaveError::OpenWithEdits);
        }
        let left = self.library.document().path().map(Path::to_owned);
        let mut document = self.library.document().clone();
        let retitling = document.retitling(path);
        // A text that does not parse is saved as it is.
        if !retitling.is_empty() && document.problem().is_none() {
            document.edit(&retitling).map_err(|error| FileError::new(error).named(path))?;
        }
        document.save(path, overwrite)?;
        self.library.change(|shown| *shown = document);
        self.library.saved_as(path);
        self.notices.status = words::printable(&format!("Saved {}", path.display()));
        self.reload_game(path);
        if left.as_deref() != Some(path) {
            self.preferences.visited(path);
            self.games.keep_for(path.parent().unwrap_or(path), self.library.document().game());
            self.follow(path);
            // The file that it came from is listed as it is on disk, and the new one may fall under a project.
            self.changed(left.into_iter().collect());
            let game = self.library.document().game().clone();
            self.change_shown(DocumentChange::Rejudge(game));
        }
        Ok(())
    }
}
