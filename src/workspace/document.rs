//! An open file. The text is the document: every edit is a splice, and all else is read from it again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::judge::{Content, judge};
use super::play::{Played, play};
use super::{Unchecked, Verdict};
use crate::files::splice::{self, Change};
use crate::files::{self, Chunk, FileError, Json, Records, disk};
use crate::model::{Answer, Fixture, Game, Place, Press, Time, Timed, words};
use crate::runner;

/// Undo keeps whole texts, up to this many bytes of them.
const UNDO_BYTES: usize = 256 << 20;

/// Everything that follows from a document's text.
#[derive(Clone, Debug)]
pub struct Reading {
    pub chunks: Vec<Chunk>,
    pub content: Content,
    pub verdict: Verdict,
    /// A trace's events, each with its record.
    pub recorded: Vec<(usize, Timed)>,
}

impl Reading {
    fn of(game: &Arc<Game>, text: &str) -> Result<Self, Unchecked> {
        let chunks: Vec<Chunk> = Records::new(text.as_bytes()).collect::<Result<_, _>>()?;
        let mut recorded = Vec::new();
        let (content, verdict) =
            judge(game, chunks.iter().cloned().map(Ok), |record, timed| recorded.push((record, timed)))?;
        Ok(Self { chunks, content, verdict, recorded })
    }

    pub fn played(&self) -> Option<&Played> {
        match &self.content {
            Content::Fixture(played) => Some(played),
            Content::Receipts | Content::Trace => None,
        }
    }

    /// The value at a place, and the text that its spans refer to.
    pub fn value(&self, place: &Place) -> Option<(Json, &str)> {
        let chunk = self.chunks.get(place.record)?;
        Some((chunk.parse().ok()?.at(&place.pointer)?.clone(), &chunk.text))
    }
}

#[derive(Debug)]
pub enum SaveError {
    /// Saving would overwrite something that this document has never held.
    WouldOverwrite,
    Failed(String),
}

/// The file that a document came from or was last saved to, as it was then.
#[derive(Clone, Debug)]
struct Home {
    path: PathBuf,
    bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Document {
    game: Arc<Game>,
    text: String,
    reading: Reading,
    home: Option<Home>,
    /// The text that needs no saving, if there is one.
    clean: Option<String>,
    undo: Vec<String>,
    redo: Vec<String>,
}

impl Document {
    /// A document with no file.
    pub fn new(game: &Arc<Game>, text: String) -> Result<Self, Unchecked> {
        let reading = Reading::of(game, &text)?;
        Ok(Self {
            game: game.clone(),
            clean: Some(text.clone()),
            text,
            reading,
            home: None,
            undo: Vec::new(),
            redo: Vec::new(),
        })
    }

    pub fn open(game: &Arc<Game>, path: &Path) -> Result<Self, Unchecked> {
        let bytes = disk::read(path)?;
        Ok(Self {
            home: Some(Home { path: path.to_owned(), bytes: bytes.clone() }),
            ..Self::new(game, disk::decode(&bytes)?)?
        })
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    #[cfg(test)]
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    pub fn path(&self) -> Option<&Path> {
        self.home.as_ref().map(|home| home.path.as_path())
    }

    pub fn is_dirty(&self) -> bool {
        self.clean.as_ref() != Some(&self.text)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// The game decides a file's findings, never whether it can be read.
    pub fn set_game(&mut self, game: &Arc<Game>) {
        if let Ok(reading) = Reading::of(game, &self.text) {
            (self.reading, self.game) = (reading, game.clone());
        }
    }

    /// Makes the changes as one step of undo, or none of them.
    pub fn edit(&mut self, changes: &[(Place, Change)]) -> Result<(), FileError> {
        let mut text = self.text.clone();
        for (place, change) in changes {
            let nowhere = || FileError::new(format!("there is no `{}` to change", place.pointer));
            let chunk = Records::new(text.as_bytes()).nth(place.record).ok_or_else(nowhere)??;
            let changed = splice::apply(&chunk.text, &place.pointer, change).ok_or_else(nowhere)?;
            text.replace_range(chunk.offset..chunk.offset + chunk.text.len(), &changed);
        }
        if text != self.text {
            let before = self.replace(text)?;
            self.undo.push(before);
            self.redo.clear();
            let kept = (UNDO_BYTES / self.text.len().max(1)).max(2);
            self.undo.drain(..self.undo.len().saturating_sub(kept));
        }
        Ok(())
    }

    /// As [`Self::edit`], but joined to the step before, as the keys of one typed value are.
    pub fn amend(&mut self, changes: &[(Place, Change)]) -> Result<(), FileError> {
        let steps = self.undo.len().max(1);
        self.edit(changes)?;
        self.undo.truncate(steps);
        Ok(())
    }

    pub fn undo(&mut self) {
        let undone = self.undo.pop().and_then(|text| self.replace(text).ok());
        self.redo.extend(undone);
    }

    pub fn redo(&mut self) {
        let redone = self.redo.pop().and_then(|text| self.replace(text).ok());
        self.undo.extend(redone);
    }

    /// Returns the old text. A text that cannot be read replaces nothing.
    fn replace(&mut self, text: String) -> Result<String, FileError> {
        self.reading = Reading::of(&self.game, &text)?;
        Ok(std::mem::replace(&mut self.text, text))
    }

    /// Adds a press at time `t` of the run to a fixture's script. The press changes what follows, so
    /// steps that can then no longer be played are taken out; the result names them.
    pub fn press(&mut self, press: Press, t: Time) -> Result<Vec<String>, FileError> {
        let unplayed = |document: &Self| -> Vec<usize> {
            document
                .reading
                .played()
                .into_iter()
                .flat_map(|played| &played.run.unplayed)
                .map(|error| error.step)
                .collect()
        };
        let played = self.reading.played().ok_or_else(|| FileError::new("only a fixture has a script"))?;
        let step = runner::step_at(&played.run.events, t, press).map_err(FileError::new)?;
        let (script, broken_before) = (played.fixture.script.clone(), unplayed(self));
        self.edit(&[(Place::new(0, "/script"), Change::Push(files::step_text(&step)))])?;

        let lost: Vec<usize> = unplayed(self)
            .into_iter()
            .filter(|index| *index < script.len() && !broken_before.contains(index))
            .collect();
        let removals: Vec<_> =
            lost.iter().rev().map(|index| (Place::new(0, format!("/script/{index}")), Change::Remove)).collect();
        self.amend(&removals)?;
        Ok(lost.into_iter().map(|index| script[index].to_string()).collect())
    }

    /// A new, unsaved fixture around one of this document's receipts.
    pub fn receipt_as_fixture(&self, place: &Place) -> Result<Self, FileError> {
        let (json, text) = self.reading.value(place).ok_or_else(|| FileError::new("there is no receipt here"))?;
        let id = json.get("roundId").and_then(|id| id.string().ok());
        let title = id.map_or_else(|| "New fixture".to_owned(), |id| format!("Round {}", words::brief(&id)));
        Ok(Self { clean: None, ..Self::new(&self.game, files::fixture_around(&title, &text[json.span]))? })
    }

    /// The reference presenter's run of a receipt that is not in a fixture.
    pub fn preview(&self, place: &Place) -> Option<Played> {
        let receipt = Arc::new(files::read_receipt(&self.game, &self.reading.value(place)?.0));
        Some(play(
            &self.game,
            Fixture { rounds: vec![Answer::Settled { receipt, correction: None }], ..Fixture::default() },
        ))
    }

    /// An unedited document is saved as the very bytes that were read; an edited one, as UTF-8.
    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        let home = self.home.as_ref();
        let is_as_left = |home: &Home| home.path == path && disk::read(path).is_ok_and(|bytes| bytes == home.bytes);
        if !overwrite && path.is_file() && !home.is_some_and(is_as_left) {
            return Err(SaveError::WouldOverwrite);
        }
        let bytes = home.filter(|_| !self.is_dirty()).map_or(self.text.as_bytes(), |home| &home.bytes).to_vec();
        disk::save(path, &bytes)
            .map_err(|error| SaveError::Failed(FileError::from(error).naming(&path.to_string_lossy())))?;
        (self.home, self.clean) = (Some(Home { path: path.to_owned(), bytes }), Some(self.text.clone()));
        Ok(())
    }
}
