//! What comes back after a restart: what was open, unsaved edits, and what had been typed into forms.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::dialog_state::{Dialog, WaiverForm};
use super::draft_writer::DraftWriter;
use super::job_result::JobResult;
use super::message::View;
use super::preferences::LastSession;
use super::project::NoteDraft;
use super::window::App;
use crate::check::Content;
use crate::document::{Document, Draft, DraftStore};
use crate::files::load_game;
use crate::model::words;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct TypedForms {
    waiver: Option<WaiverForm>,
    notes: BTreeMap<String, NoteDraft>,
}

impl App {
    pub fn session(&self) -> LastSession {
        let (entry, mut folders) = (self.library.current(), self.library.folders.clone());
        folders.sort_by_key(|folder| Some(folder) == self.results.folder.as_ref());
        LastSession {
            view: self.view,
            // More would only make each start slower.
            folders: folders.split_off(folders.len().saturating_sub(3)),
            file: entry.path().map(Path::to_owned),
            scenario: entry.is_built_in().then(|| entry.label().to_owned()),
            reference: self.project.under_review().map(ToString::to_string),
            games: self.games.choices(),
        }
    }

    /// What is no longer there is left out.
    pub fn restore_games(&mut self) {
        for chosen in self.preferences.session.iter().flat_map(|session| &session.games) {
            if let Ok(game) = load_game(&chosen.game) {
                self.games.choose(chosen.folder.clone(), game.into());
            }
        }
        for path in self.preferences.recent.iter().rev().filter(|path| path.exists()) {
            if let Ok(game) = self.games.try_for(path) {
                self.games.set_latest(game);
            }
        }
    }

    /// Unsaved edits that have been recovered stay on show.
    pub fn restore_session(&mut self) {
        let Some(session) = self.preferences.session.clone() else { return };
        for folder in session.folders.into_iter().filter(|folder| folder.is_dir()) {
            self.results.show(folder.clone(), &self.games);
            self.jobs.list_folder(&self.games, folder);
        }
        self.project.return_to(session.reference.map(Into::into));
        if self.library.unsaved().next().is_some() {
            return;
        }
        if let Some(file) = session.file.filter(|file| file.is_file()) {
            if !self.games.own().any(|game| game.file.as_ref() == Some(&file)) || self.edit_game(&file).is_err() {
                self.jobs.open(&self.games, vec![file]);
            }
        } else if let Some(index) =
            self.library.find_example(|_, entry| Some(entry.label()) == session.scenario.as_deref())
        {
            self.select(index);
        }
        (self.view, self.project.is_outdated) = (session.view, true);
    }

    fn typed_forms(&self) -> Option<Draft> {
        let waiver = if let Some(Dialog::Waive(form)) = &self.dialog { Some(form.clone()) } else { None };
        let notes = self.project.unsent_notes();
        let text = (waiver.is_some() || !notes.is_empty())
            .then(|| serde_json::to_string(&TypedForms { waiver, notes }).ok())??;
        Some(Draft::of_forms(text.into()))
    }

    /// With `has_documents` off, unsaved edits are given up. Says whether anything is kept.
    pub fn keep_drafts(&mut self, has_documents: bool) -> bool {
        let unsaved =
            self.library.unsaved().filter(|_| has_documents).map(|(entry, document)| document.draft(&entry.file_name));
        let drafts: Vec<Draft> = unsaved.chain(self.typed_forms()).collect();
        let has_any = !drafts.is_empty();
        if let Some(writer) = &mut self.draft_writer {
            writer.keep(drafts);
        }
        has_any
    }

    /// Opens the store of drafts, and brings back what an earlier window left in it.
    pub fn recover(&mut self, folder: &Path) {
        let unkept = |error: String| format!("Unsaved edits cannot be kept for recovery after a crash: {error}");
        let (store, drafts) = match DraftStore::open(folder) {
            Ok(opened) => opened,
            Err(error) => return self.notices.complain(unkept(error.to_string())),
        };
        let (of_forms, of_documents): (Vec<&Draft>, Vec<&Draft>) = drafts.iter().partition(|draft| draft.is_of_forms);
        for &draft in &of_documents {
            self.recover_document(draft.clone());
            self.notices.status =
                format!("Recovered the unsaved edits of {}.", words::counted(of_documents.len(), "file"));
        }
        for forms in of_forms.iter().flat_map(|draft| serde_json::from_str::<TypedForms>(&draft.text)) {
            self.dialog = forms.waiver.map(Dialog::Waive).or(self.dialog.take());
            self.project.take_back_notes(forms.notes);
        }
        let post = self.jobs.post.clone();
        self.draft_writer =
            Some(DraftWriter::new(store, drafts, move |error| post.send(JobResult::Failed(unkept(error)))));
    }

    fn recover_document(&mut self, mut draft: Draft) {
        // Two windows may have left edits to one file. Both come back, the second with no file.
        if draft.path.take_if(|path| self.library.find(path).is_some()).is_some() {
            draft.base = None;
        }
        let name = draft.name.clone();
        let game = match draft.game.as_deref().and_then(|file| load_game(file).ok()) {
            Some(own) => own.into(),
            None => draft.path.as_deref().map_or_else(|| self.games.latest.clone(), self.games.by_folder()),
        };
        match Document::recover(&game, draft) {
            Ok(document) => {
                if let Some(path) = document.path() {
                    self.follow(path);
                }
                if document.path().is_none() || document.judged().content == Content::GameFile {
                    self.games.set_latest(game);
                }
                self.jobs.reread(document.clone());
                self.show_new(&name, document);
                self.view = View::Scenarios;
            }
            Err(error) => self.notices.complain(error.named(&name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_of_the_typed_forms_opens_whole() {
        let sample = include_str!("../../tests/samples/v1/forms.draft.json");
        let forms: TypedForms = serde_json::from_str(sample).unwrap();
        assert_eq!(serde_json::to_string(&forms).unwrap(), sample.trim());
    }
}
