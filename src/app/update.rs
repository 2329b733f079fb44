//! Every change to the window's state.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::commands::Command;
use super::dialogs::Dialog;
use super::findings::plain;
use super::loader::Loaded;
use super::viewer::{Sheet, Viewer};
use super::{App, Msg, Tab};
use crate::files::FileError;
use crate::model::{Place, Press, Rule, Time, words};
use crate::workspace::{Content, Document, SaveError, Unchecked};

const NO_DIALOG: &str = "Nothing was chosen. If no dialog appeared, type the path, or drop the file on the window.";

impl App {
    pub(super) fn update(&mut self, message: Msg) {
        if !matches!(message, Msg::Move(_)) {
            self.status.clear();
        }
        match message {
            Msg::Command(command) => self.command(command),
            Msg::Open(paths) if paths.is_empty() => {}
            Msg::Open(paths) => {
                self.errors.clear();
                self.loader.open(&self.game, paths);
            }
            Msg::Select(index) => self.select(index),
            Msg::Move(change) => self.viewer.apply(self.library.document(), change),
            Msg::PointAt(index) => self.point_at(index),
            Msg::Press(press) => self.press(press),
            Msg::Edit(changes) => _ = self.edit(|document| document.edit(&changes)),
            Msg::Amend(changes) => _ = self.edit(|document| document.amend(&changes)),
            Msg::MakeConsistent(place) => _ = self.edit(|document| document.edit(&document.consistent(&place)?)),
            Msg::Switch(bug, on) => {
                self.ensure_fixture();
                self.edit(|document| document.edit(&document.switching(bug, on)));
            }
            Msg::MakeFixture => {
                self.ensure_fixture();
                self.viewer.seek(Time::ZERO);
            }
            Msg::SaveTo { path, overwrite } => self.save(&path, overwrite),
            Msg::BrowseForSave(suggested) => self.loader.pick_for_save(suggested),
            Msg::Show(dialog) => self.dialog = dialog,
            Msg::QuitUnsaved => {
                self.may_close = true;
                self.command(Command::Quit);
            }
        }
    }

    fn command(&mut self, command: Command) {
        match command {
            Command::Open | Command::OpenFolder => self.loader.pick(command == Command::OpenFolder),
            Command::Save | Command::SaveAs => match self.library.document().path().map(Path::to_owned) {
                Some(path) if command == Command::Save => self.save(&path, false),
                path => {
                    let folder = || {
                        self.library
                            .folders
                            .last()
                            .cloned()
                            .or_else(|| std::env::current_dir().ok())
                            .unwrap_or_default()
                    };
                    let path = path.unwrap_or_else(|| folder().join(&self.library.current().file_name));
                    self.dialog = Some(Dialog::SaveAs { typed: path.to_string_lossy().into_owned(), error: None });
                }
            },
            Command::Quit => self.ctx.send_viewport_cmd(egui::ViewportCommand::Close),
            Command::Undo | Command::Redo => {
                self.library.change(if command == Command::Undo { Document::undo } else { Document::redo });
                self.viewer.refresh(self.library.document());
            }
            Command::PlayPause => self.viewer.toggle(),
            Command::Restart => self.viewer.seek(Time::ZERO),
            Command::PreviousEvent | Command::NextEvent => self.viewer.step(command == Command::NextEvent),
            Command::NextFinding => {
                let count = self.library.document().reading().verdict.findings.len();
                self.point_at(self.viewer.pointed.map_or(0, |index| (index + 1) % count.max(1)));
            }
            Command::Fit => self.viewer.fit(),
            Command::Rules => self.dialog = Some(Dialog::Rules(Rule::ALL[0])),
        }
    }

    /// Takes what the loader has finished.
    pub(super) fn take(&mut self, loaded: Loaded) {
        match loaded {
            Loaded::File(path, Ok(mut document)) => {
                if *document.game() != self.game {
                    document.set_game(&self.game);
                }
                if !self.library.opened(&path, *document) {
                    self.status = "This file has unsaved edits, so it was not read again.".to_owned();
                }
                self.watch();
            }
            Loaded::File(path, Err(Unchecked::Game(game))) => {
                self.game = Arc::from(game);
                self.status = words::printable(&format!("Opened files are now checked against {}.", path.display()));
                self.library.set_game(&self.game);
                self.viewer.refresh(self.library.document());
                self.loader.open(&self.game, self.library.folders.clone());
            }
            Loaded::File(path, Err(reason)) => {
                self.errors.push(FileError::from(reason).naming(&path.to_string_lossy()))
            }
            Loaded::Listed { folder, path, title, outcome } => self.library.listed(&folder, &path, title, outcome),
            Loaded::FolderDone(folder) if self.library.folders.contains(&folder) => {}
            Loaded::FolderDone(folder) => {
                self.library.first_in(&folder).into_iter().for_each(|index| self.load(index));
                self.library.folders.push(folder);
            }
            Loaded::Picked(paths) if paths.is_empty() => self.status = NO_DIALOG.to_owned(),
            Loaded::Picked(paths) => self.update(Msg::Open(paths)),
            // The system's dialog has already asked about replacing a file.
            Loaded::PickedForSave(Some(path)) if matches!(self.dialog, Some(Dialog::SaveAs { .. })) => {
                self.save(&path, true)
            }
            Loaded::PickedForSave(_) => {}
        }
    }

    fn select(&mut self, index: usize) {
        self.errors.clear();
        self.load(index);
    }

    /// A file with no edits is read afresh, so that it is never shown out of date.
    fn load(&mut self, index: usize) {
        match self.library.path_to_read(index) {
            Some(path) => self.loader.open(&self.game, vec![path]),
            None => {
                self.library.select(index);
                self.watch();
            }
        }
    }

    /// Plays the current document from its start.
    fn watch(&mut self) {
        let speed = self.viewer.speed;
        self.viewer = Viewer::new(self.library.document());
        self.viewer.speed = speed;
        // A path that was typed for one document must not save another.
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::SaveAs { .. } | Dialog::Overwrite { .. }));
    }

    fn point_at(&mut self, index: usize) {
        let document = self.library.document();
        self.viewer.point_at(document, index);
        let is_about = |outer: &Place| {
            self.viewer.pointed(document).is_some_and(|found| found.places().any(|at| at.is_within(outer)))
        };
        if matches!(self.viewer.sheet(document), Sheet::Receipt(place) if is_about(&place)) {
            self.tab = Tab::Receipt;
        } else if is_about(&Place::new(0, "/script")) {
            self.tab = Tab::Script;
        }
    }

    /// An edit stops playback, so that the form does not move on to another round under the user's hands.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Document) -> Result<T, FileError>) -> Option<T> {
        let result = self.library.change(change);
        self.viewer.refresh(self.library.document());
        self.viewer.is_playing = false;
        result.map_err(|error| self.status = format!("Not done: {}", plain(&error.cause))).ok()
    }

    fn press(&mut self, press: Press) {
        let plays_on = self.viewer.is_playing || self.viewer.is_at_end();
        self.ensure_fixture();
        // Scripts are easier to read in whole milliseconds.
        let t = self.viewer.playhead.share(1);
        if let Some(lost) = self.edit(|document| document.press(press, t)) {
            let added = self.library.document().reading().played().and_then(|played| played.fixture.script.last());
            self.status = plain(&match lost.as_slice() {
                [] => format!("Added to the script: {}.", added.map(ToString::to_string).unwrap_or_default()),
                lost => format!(
                    "Took out of the script what can no longer happen: {}. Undo restores it.",
                    words::list(lost)
                ),
            });
        }
        self.viewer.is_playing = plays_on;
    }

    /// Only a fixture has a script and bugs. A receipt is left as it is, and a new fixture is made around it.
    fn ensure_fixture(&mut self) {
        let document = self.library.document();
        let (Content::Receipts | Content::Trace, Sheet::Receipt(place)) =
            (&document.reading().content, self.viewer.sheet(document))
        else {
            return;
        };
        match document.receipt_as_fixture(&place) {
            Ok(fixture) => {
                let playhead = self.viewer.playhead;
                self.library.add_unsaved(fixture);
                self.watch();
                self.viewer.seek(playhead);
            }
            Err(error) => self.status = format!("Not done: {}", plain(&error.cause)),
        }
    }

    fn save(&mut self, path: &Path, overwrite: bool) {
        let path: PathBuf = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let is_own_file = self.library.document().path() == Some(&path);
        let result = match self.library.has_unsaved_elsewhere(&path) {
            true => Err(SaveError::Failed(
                "That file is open with unsaved edits of its own. Choose another name.".to_owned(),
            )),
            false => self.library.change(|document| document.save(&path, overwrite)),
        };
        self.dialog = match result {
            Ok(()) => {
                self.library.saved_as(&path);
                self.status = words::printable(&format!("Saved {}", path.display()));
                None
            }
            Err(SaveError::WouldOverwrite) => Some(Dialog::Overwrite { path, is_own_file }),
            Err(SaveError::Failed(error)) => Some(Dialog::SaveAs {
                typed: path.to_string_lossy().into_owned(),
                error: Some(format!("Not saved. {error}")),
            }),
        };
    }
}
