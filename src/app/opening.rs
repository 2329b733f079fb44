//! Opening, following and saving files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify_debouncer_full::notify::RecursiveMode;

use super::dialogs::{Dialog, Purpose};
use super::draft_writer::DraftWriter;
use super::jobs::{JobResult, Prepared};
use super::viewer::{ShownReceipt, Viewer};
use super::{App, Msg};
use crate::files::{FileError, PROJECT_FILE};
use crate::model::words;
use crate::workspace::{self, CheckError, DeckFile, Document, DraftStore, SampleResponse, SaveError};

pub const NO_DIALOG: &str = "Nothing was chosen. If no dialog appeared, type the path, or drop the file on the window.";

impl App {
    pub(super) fn open(&mut self, paths: Vec<PathBuf>) {
        let paths: Vec<PathBuf> = paths.iter().map(|path| workspace::resolved(path)).collect();
        paths.iter().filter(|path| path.exists()).for_each(|path| self.preferences.visited(path));
        if let Some(folder) = paths.iter().find_map(|path| workspace::project_folder(path)) {
            self.open_project(Some(folder));
        }
        if let Some(file) =
            paths.iter().find_map(|path| workspace::game_file_for(path)).filter(|_| !self.is_game_chosen)
        {
            match workspace::load_game(&file) {
                Ok(game) if game.hash == self.game.hash => {}
                Ok(game) => self.use_game(game, &file),
                Err(error) => self.complain(error.named(&file)),
            }
        }
        if let Some(file) = paths.iter().find_map(|path| workspace::mapping_file_for(path)) {
            match workspace::with_mapping(&self.game, &file) {
                Ok(game) => self.game = game,
                Err(error) => self.complain(error.named(&file)),
            }
        }
        if !paths.is_empty() {
            self.jobs.open(&self.game, paths);
        }
    }

    /// A file with no edits is read afresh, so that it is never shown out of date.
    pub(super) fn select(&mut self, index: usize) {
        match self.library.path_to_read(index) {
            Some(path) => self.jobs.open(&self.game, vec![path]),
            None => {
                self.library.select(index);
                self.watch(Viewer::new(self.library.document()));
            }
        }
    }

    pub(super) fn open_sibling(&mut self, deck_file: &DeckFile) {
        match self.library.find_built_in(deck_file).or_else(|| self.library.find(&deck_file.path())) {
            Some(index) => self.select(index),
            None => self.jobs.open(&self.game, vec![deck_file.path()]),
        }
    }

    /// Shows a document that was made here, or recovered.
    pub(super) fn show_new(&mut self, name: &str, document: Document) {
        self.library.show(name, document);
        self.view = super::View::Scenarios;
        self.watch(Viewer::new(self.library.document()));
    }

    /// Plays the current document from its start.
    pub(super) fn watch(&mut self, mut viewer: Viewer) {
        (viewer.speed, viewer.is_by_hand) = (self.viewer.speed, self.viewer.is_by_hand);
        // Another locale opens on the same page, and a deck that is open lends a trace its pages.
        let document = self.library.document();
        if let (true, ShownReceipt::Receipt(place)) =
            (document.is_mapped() && document.game().mapping().is_some(), viewer.shown_receipt(document))
        {
            self.sample = document.reading().value(&place).map(|(json, _)| SampleResponse::of(document.path(), &json));
        }
        let localised = document.reading().localised();
        if let Some(localised) = localised.filter(|localised| {
            self.last_deck.as_ref() == Some(&localised.deck.id) && self.viewer.trace.events.is_empty()
        }) {
            viewer.page = self
                .viewer
                .page
                .map(|page| localised.layout.page_blocks(page).map_or((localised.deck.tabs[0].id, 1), |_| page));
        }
        self.last_deck = localised.map(|localised| localised.deck.id.clone()).or(self.last_deck.take());
        self.layouts.extend(localised.map(|localised| (localised.deck.id.clone(), localised.layout.clone())));
        let lent = viewer.trace.modal().and_then(|modal| self.layouts.get(modal.deck.as_ref()?));
        viewer.trace.layout = lent.cloned().or(viewer.trace.layout);
        let left = std::mem::replace(&mut self.viewer, viewer);
        std::thread::spawn(move || drop(left));
        // What was typed for one document must not be done to another.
        self.dialog.take_if(|dialog| dialog.is_about_the_document());
    }

    /// Takes what another thread has finished.
    pub(super) fn take(&mut self, loaded: JobResult) {
        match loaded {
            JobResult::File(path, Ok(prepared)) => self.opened(&path, prepared),
            JobResult::File(path, Err(CheckError::Game)) => {
                if let Ok(game) = workspace::load_game(&path) {
                    self.is_game_chosen = true;
                    self.use_game(game, &path);
                }
            }
            JobResult::File(path, Err(reason @ (CheckError::Unrelated | CheckError::Unmapped(_)))) => {
                let cause = if reason == CheckError::Unrelated {
                    FileError::new("its shape is unknown. If it holds your server's responses, it needs a mapping")
                } else {
                    reason.into()
                };
                self.complain(cause.named(&path));
                self.sample = SampleResponse::at(&path).ok().or(self.sample.take());
                self.unmapped = Some(path);
            }
            JobResult::File(path, Err(reason)) => self.complain(FileError::from(reason).named(&path)),
            JobResult::Listed { folder, path, summary } => self.library.listed(&folder, &path, summary),
            JobResult::FolderOpened(folder) => {
                self.library.first_in(&folder).into_iter().for_each(|index| self.select(index));
                if !self.library.folders.contains(&folder) {
                    self.jobs.watch(folder.clone(), RecursiveMode::Recursive);
                    self.library.folders.push(folder);
                }
            }
            JobResult::Changed(paths) => self.changed(paths),
            JobResult::Reread { was, theirs, reloaded } => self.reread(&was, theirs, reloaded),
            JobResult::Picked(paths) if paths.is_empty() => self.status = NO_DIALOG.to_owned(),
            JobResult::Picked(paths) => self.update(Msg::Open(paths)),
            JobResult::PickedForSave(path) => {
                // The system's dialog has already asked about replacing a file.
                if let (Some(path), Some(Dialog::Path { purpose, .. })) = (path, &self.dialog) {
                    self.write(*purpose, &path, true);
                }
            }
            JobResult::Recorded(number, prepared) => self.show_recording(number, prepared),
            JobResult::Explored(found) => self.explorer.finish(found),
            JobResult::Example(name, case) => self.show_case(&name, &case, None),
            JobResult::Simulated(found) => self.maths.show(*found),
            JobResult::Studio(news) => self.take_studio(news),
            JobResult::Done(status) => self.status = words::printable(&status),
            JobResult::Failed(error) => self.complain(error),
        }
    }

    fn use_game(&mut self, game: crate::model::Game, file: &Path) {
        self.game = game.with_wire_format(self.game.wire.clone());
        self.status = words::printable(&format!("Opened files are now checked against {}.", file.display()));
        self.rejudge();
    }

    pub(super) fn complain(&mut self, error: impl ToString) {
        let error = error.to_string();
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    fn opened(&mut self, path: &Path, prepared: Prepared) {
        let (document, viewer) = *prepared;
        let is_current_game = *document.chosen_game() == self.game;
        if self.library.show("", document) {
            self.watch(viewer);
        } else {
            self.watch(Viewer::new(self.library.document()));
            self.status = "This file has unsaved edits, so it was not read again.".to_owned();
        }
        if !is_current_game {
            self.rejudge();
        }
        self.follow(path);
        self.use_mapping().err().into_iter().for_each(|error| self.complain(error.named(&path)));
    }

    /// A file is watched through its folder, since most editors save by replacing it.
    fn follow(&mut self, path: &Path) {
        let folder = path.parent().filter(|_| !self.library.folders.iter().any(|folder| path.starts_with(folder)));
        folder
            .filter(|folder| folder.is_dir())
            .into_iter()
            .for_each(|folder| self.jobs.watch(folder.to_owned(), RecursiveMode::NonRecursive));
    }

    /// The game or a project file has changed.
    pub(super) fn rejudge(&mut self) {
        self.library.rejudge(&self.game).into_iter().for_each(|(name, error)| self.complain(error.named(&name)));
        self.viewer.refresh(self.library.document());
        self.jobs
            .relist(&self.game, self.library.folders.iter().map(|folder| (folder.clone(), folder.clone())).collect());
    }

    fn changed(&mut self, mut paths: Vec<PathBuf>) {
        paths.sort();
        paths.dedup();
        self.project_changed(&paths);
        let own = self.library.document().path();
        let is_of_deck = self.library.document().reading().deck_file.is_some()
            && paths.iter().any(|path| Some(path.as_path()) != own);
        if is_of_deck || paths.iter().any(|path| path.ends_with(PROJECT_FILE)) {
            self.rejudge();
        }
        let mut to_list = Vec::new();
        for path in paths {
            let held: Vec<Document> =
                self.library.under(&path).filter_map(|index| self.library.held(index).cloned()).collect();
            held.into_iter().for_each(|document| self.jobs.reread(document));
            let folder =
                self.library.folders.iter().find(|folder| workspace::is_looked_at(folder, &path)).map(PathBuf::as_path);
            let folder = folder.or(path.parent().filter(|_| self.library.find(&path).is_some()));
            to_list.extend(folder.filter(|folder| *folder != path).map(|folder| (folder.to_owned(), path.clone())));
        }
        if !to_list.is_empty() {
            self.jobs.relist(&self.game, to_list);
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
        match (theirs, reloaded.filter(|_| is_untouched)) {
            (_, Some(prepared)) => {
                let (document, viewer) = *prepared;
                self.library.change_at(index, |held| *held = document);
                if index == self.library.index() {
                    self.viewer.take_over(viewer, self.library.document());
                }
                self.status = format!("{name} changed on disk and was read again. Undo brings back what it was.");
            }
            (Some(theirs), None) => self.library.set_theirs(index, Some(theirs)),
            (None, None) => {
                self.library.change_at(index, |document| document.rebase(None));
                self.status = format!("{name} is gone from the disk. It is kept here, unsaved.");
            }
        }
    }

    /// Opens the store of drafts, and brings back what a window that crashed left in it.
    pub(super) fn recover(&mut self, folder: &Path) {
        let unkept = |error: String| format!("Unsaved edits cannot be kept for recovery after a crash: {error}");
        let (store, drafts) = match DraftStore::open(folder) {
            Ok(opened) => opened,
            Err(error) => return self.complain(unkept(error.to_string())),
        };
        for mut draft in drafts.iter().cloned() {
            // Two windows may have left edits to one file. Both come back, the second with no file.
            if draft.path.take_if(|path| self.library.find(path).is_some()).is_some() {
                draft.base = None;
            }
            let name = draft.name.clone();
            match Document::recover(&self.game, draft) {
                Ok(document) => {
                    document.path().into_iter().for_each(|path| self.follow(path));
                    self.jobs.reread(document.clone());
                    self.show_new(&name, document);
                    self.status = format!("Recovered the unsaved edits of {}.", words::counted(drafts.len(), "file"));
                }
                Err(error) => self.complain(error.named(&name)),
            }
        }
        let post = self.jobs.post.clone();
        self.draft_writer =
            Some(DraftWriter::new(store, drafts, move |error| post.send(JobResult::Failed(unkept(error)))));
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        let folder = || self.preferences.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let path = self
            .library
            .document()
            .path()
            .map_or_else(|| folder().join(&self.library.current().file_name), Path::to_owned);
        let path = match (purpose, purpose.extension()) {
            (Purpose::Project, _) => folder().join("sevens-project"),
            (Purpose::Report, _) => folder().join("gate-report.html"),
            (_, Some(extension)) => path.with_extension(extension),
            (_, None) => path,
        };
        self.dialog = Some(Dialog::path(purpose, &path, None));
    }

    pub(super) fn write(&mut self, purpose: Purpose, path: &Path, overwrite: bool) {
        let path = workspace::resolved(path);
        let is_own_file = self.library.document().path() == Some(&path);
        let result = match purpose {
            Purpose::Save => self.save(&path, overwrite),
            Purpose::Project => {
                self.start_project(&path).map_err(|error| SaveError::Failed(words::capitalised(&error.to_string())))
            }
            _ if path.exists() && !overwrite => Err(SaveError::WouldOverwrite),
            Purpose::Report => {
                self.export_report(path.clone());
                Ok(())
            }
            Purpose::Png | Purpose::Gif => {
                self.export(purpose, path.clone());
                Ok(())
            }
        };
        self.dialog = result.err().map(|error| match error {
            SaveError::WouldOverwrite => Dialog::Overwrite { purpose, path, is_own_file },
            SaveError::Failed(error) => Dialog::path(purpose, &path, Some(format!("Not saved. {error}"))),
        });
    }

    fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        if self.library.find(path).is_some_and(|index| index != self.library.index() && self.library.is_dirty(index)) {
            return Err(SaveError::Failed(
                "That file is open with unsaved edits of its own. Choose another name.".to_owned(),
            ));
        }
        let left = self.library.document().path().map(Path::to_owned);
        self.library.change(|document| document.save(path, overwrite))?;
        self.library.saved_as(path);
        self.status = words::printable(&format!("Saved {}", path.display()));
        if left.as_deref() != Some(path) {
            self.preferences.visited(path);
            self.follow(path);
            // The file that it came from is listed as it is on disk, and the new one may fall under a project.
            self.changed(left.into_iter().collect());
            let game = self.library.document().game().clone();
            let judged = self.library.change(|document| document.rejudge(&game));
            judged.err().into_iter().for_each(|error| self.complain(error.named(&path)));
        }
        Ok(())
    }
}
