//! Choosing, starting and editing a game, and starting a round of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document_viewer::Viewer;
use super::error::ActionError;
use super::explore::SearchChoices;
use super::job_result::JobResult;
use super::message::{Edit, View};
use super::pending_edit::DocumentChange;
use super::window::App;
use crate::check::{Content, Progress};
use crate::document::{Document, GameEdit, SaveError, blank_round};
use crate::files::symbol_art::{keep_art, pictures_in, symbol_named_by};
use crate::files::{Clip, ClipFile, FileError, is_built_in, load_game, project_folder};
use crate::model::{Game, Name, words};
use crate::project::init_own_game;

const MOST_PICTURES: usize = 200;

impl App {
    pub fn search_choices(&self) -> SearchChoices<'_> {
        SearchChoices {
            library: &self.library,
            game: &self.games.latest,
            game_with_bonus: self.game_with_bonus().clone(),
            last_deck: self.scenarios.last_deck(),
        }
    }

    /// The one that what is on show is judged by.
    pub fn game_on_show(&self) -> Option<Arc<Game>> {
        match self.view {
            View::Start | View::Game => None,
            View::Scenarios if self.library.document().judged().observed_game().is_some() => None,
            View::Scenarios => Some(self.library.document().game().clone()),
            View::Results => self.results.game.clone(),
            View::Explore => Some(self.explore.game_on_show(&self.search_choices())),
            View::References | View::Gate => self.project.project().map(|project| project.game.clone()),
            View::Maths => Some(self.game_with_bonus().clone()),
        }
    }

    /// Why that cannot be changed, if it cannot.
    pub fn why_game_is_fixed(&self) -> Option<&'static str> {
        match self.view {
            View::References | View::Gate => Some("A project's references and gate go by its own game."),
            View::Scenarios if self.library.current().is_built_in() => Some("A built-in example goes by its own game."),
            View::Scenarios if self.is_editing_game() => Some("This is the game's own file."),
            _ => None,
        }
    }

    pub fn is_editing_game(&self) -> bool {
        self.view == View::Scenarios && self.library.document().judged().content == Content::GameFile
    }

    pub fn choose_game(&mut self, name: &Path) -> Result<(), ActionError> {
        let game = Arc::new(load_game(name).map_err(|error| error.named(name))?);
        let document = self.library.document();
        let folder = match self.view {
            View::Scenarios => document.path().and_then(Path::parent),
            View::Results => self.results.folder.as_deref(),
            _ => None,
        };
        if let Some(folder) = folder.map(|folder| project_folder(folder).unwrap_or_else(|| folder.to_owned())) {
            self.notices.status =
                words::printable(&format!("The files in {} are now judged by {}.", folder.display(), game.id));
            self.games.choose(Some(folder), game);
            self.rejudge();
            return Ok(());
        }
        if self.view == View::Scenarios {
            // A new round that has not been touched is dealt again.
            let is_blank = |is_fixture: &bool| {
                blank_round(document.game(), *is_fixture).is_ok_and(|text| *text == **document.text())
            };
            let blank = [true, false]
                .into_iter()
                .find(is_blank)
                .map(|is_fixture| blank_round(&game, is_fixture))
                .transpose()?;
            self.change_shown(DocumentChange::Rejudge(game.clone()));
            if let Some(text) = blank {
                self.edit(Edit::Text(text), false)?;
            }
        }
        self.explore.forget_results();
        self.games.set_latest(game);
        Ok(())
    }

    pub fn start_game(&mut self, folder: &Path) -> Result<(), SaveError> {
        let file = init_own_game(folder).map_err(SaveError::NoProject)?;
        self.preferences.visited(folder);
        self.project.open(folder.to_owned());
        if let Err(error) = self.edit_game(&file) {
            self.notices.complain(error);
        }
        Ok(())
    }

    pub fn edit_game(&mut self, file: &Path) -> Result<(), ActionError> {
        let game = Arc::new(load_game(file).map_err(|error| error.named(file))?);
        let file = game.file.as_deref().unwrap_or(file);
        let document = Document::open_to_edit(&game, file, &Progress::default())
            .map_err(|reason| FileError::from(reason).named(file))?;
        self.library.show("", document);
        self.watch(Viewer::new(self.library.document()));
        self.follow(file);
        self.games.set_latest(game.clone());
        self.view = View::Scenarios;
        Ok(())
    }

    /// It is of the game on show, unless that is only a built-in example and the user has one of their own.
    pub fn start_round(&mut self, is_fixture: bool) -> Result<(), ActionError> {
        if self.is_editing_game() && self.library.document().is_dirty() {
            let file = self.saved_path()?.to_owned();
            self.save(&file, false)?;
        }
        let is_example =
            self.view == View::Scenarios && self.library.current().is_built_in() && !is_built_in(&self.games.latest);
        let game = self.game_on_show().filter(|_| !is_example).unwrap_or_else(|| self.games.latest.clone());
        let game = self.games.renewed(&game).with_wire_format(None);
        let name = if is_fixture { "fixture.json" } else { "receipt.json" };
        self.show_new(name, Document::unsaved(&game, blank_round(&game, is_fixture)?)?);
        self.scenarios.begin_crafting();
        Ok(())
    }

    pub fn add_art(&mut self, paths: Vec<PathBuf>, symbol: Option<Name>) -> Result<(), ActionError> {
        let game_file =
            self.saved_path().ok().filter(|_| self.is_editing_game()).ok_or(ActionError::NoGameOpen)?.to_owned();
        self.jobs.spawn(Some("Copying pictures"), move |post, progress| {
            let (mut pictures, mut kept) = (Vec::new(), Vec::new());
            for path in &paths {
                pictures.extend(if path.is_dir() { pictures_in(path) } else { vec![path.clone()] });
            }
            if !(1..=MOST_PICTURES).contains(&pictures.len()) {
                return post.send(JobResult::Failed(format!(
                    "Choose 1 to {MOST_PICTURES} pictures, as PNG, WebP or GIF. That has {}.",
                    pictures.len()
                )));
            }
            for (index, picture) in pictures.iter().enumerate() {
                if progress.reach(index, pictures.len()).is_err() {
                    break;
                }
                let name = symbol.clone().unwrap_or_else(|| symbol_named_by(picture));
                match read_picture(picture).and_then(|file| keep_art(&game_file, &name, &file)) {
                    Ok(()) => kept.push(name),
                    Err(error) => post.send(JobResult::Failed(error.named(picture).to_string())),
                }
            }
            post.send(JobResult::ArtKept(game_file, kept));
        });
        Ok(())
    }

    pub fn art_kept(&mut self, game_file: &Path, symbols: Vec<Name>) {
        self.notices.status = format!("Copied {} beside the game file.", words::counted(symbols.len(), "picture"));
        if let Some(index) = self.library.find(game_file) {
            self.change_document(
                index,
                DocumentChange::Edit { edit: Edit::Game(GameEdit::AddSymbols(symbols)), is_amendment: false },
            );
        }
        self.reload_game(game_file);
    }

    /// The picture is copied and not moved, so that undoing the new name finds it too.
    pub fn carry_art_over(&mut self, old: &str, new: &str) -> Result<(), ActionError> {
        let game = self.library.document().game();
        if let (Some(file), Some(art), None) = (game.file.clone(), game.art_of(old), game.art_of(new)) {
            keep_art(&file, new, &ClipFile::read(&art.path)?)?;
            self.reload_game(&file);
        }
        Ok(())
    }

    pub fn reload_game(&mut self, file: &Path) {
        match self.games.reload(file) {
            Ok(true) => self.rejudge(),
            Ok(false) => {}
            Err(error) => self.notices.complain(error),
        }
    }
}

/// Only a picture that decodes is kept.
fn read_picture(path: &Path) -> Result<ClipFile, FileError> {
    std::fs::metadata(path)?;
    let file = ClipFile::read(path).ok().filter(|file| !file.format.is_video());
    let file =
        file.ok_or_else(|| FileError::new("a symbol's picture must be a PNG, WebP or GIF of at most 100 MiB"))?;
    Clip::decode(&file, &|_, _| Ok(())).map(|_| file)
}
